#include <stdatomic.h>

#include "official/adapter.h"

// The lock is held briefly, and C17 has no mutex that every platform ships.
static atomic_flag lock = ATOMIC_FLAG_INIT;

void tbOfficial_Lock(void) {
  while (atomic_flag_test_and_set_explicit(&lock, memory_order_acquire)) b3Yield();
}

void tbOfficial_Unlock(void) {
  atomic_flag_clear_explicit(&lock, memory_order_release);
}

static tbEngineInfo getInfo(void) {
  b3Version version = b3GetVersion();
  return (tbEngineInfo){"box3d", {version.major, version.minor, version.revision}, 0};
}

static size_t getAllocatedBytes(void) {
  return (uint32_t)b3GetByteCount();
}

static void setSettings(tbBackendWorld* backend, const tbWorldSettings* settings) {
  tbOfficialWorld* world = (tbOfficialWorld*)backend;
  tbWorldSettings old = world->settings;
  world->settings = *settings;

  b3World_SetGravity(world->id, toB3Vec3(settings->gravity));
  b3World_SetMaximumLinearSpeed(world->id, settings->maxLinearSpeed);
  b3World_SetRestitutionThreshold(world->id, settings->restitutionThreshold);
  b3World_EnableSleeping(world->id, settings->enableSleep);
  b3World_EnableContinuous(world->id, settings->enableContinuous);
  b3World_SetWorkerCount(world->id, b3MinInt(settings->threadCount, world->threadLimit));

  if (old.sleepLinearSpeed != settings->sleepLinearSpeed || old.sleepAngularSpeed != settings->sleepAngularSpeed) {
    for (int i = 0; i < world->bodies.count; i++) {
      const tbOfficialBody* body = &world->bodies.items[i];
      if (B3_IS_NULL(body->id)) continue;
      b3Body_SetSleepThreshold(body->id, sleepThresholdOf(settings, body->type, body->mass.radius));
    }
  }
  if (old.jointHertz != settings->jointHertz || old.jointDampingRatio != settings->jointDampingRatio) {
    for (int i = 0; i < world->joints.count; i++) {
      b3JointId joint = world->joints.items[i].id;
      if (B3_IS_NON_NULL(joint)) b3Joint_SetConstraintTuning(joint, settings->jointHertz, settings->jointDampingRatio);
    }
  }
}

// Box3D would print to standard output, which belongs to the program.
static void ignoreMessage(const char* message) {
  (void)message;
}

static tbBackendWorld* createWorld(int simdLevel, const tbWorldSettings* settings) {
  (void)simdLevel;
  b3WorldDef def = b3DefaultWorldDef();
  // Box3D starts a world's threads now or never.
  int threadLimit = b3MinInt(settings->threadCount, B3_MAX_WORKERS);
  def.workerCount = (uint32_t)threadLimit;
  b3WorldId id = b3_nullWorldId;
  tbOfficial_Lock();
  if (b3GetMaxWorldCount() == 0) b3SetLogFcn(ignoreMessage);
  if (b3GetWorldCount() < B3_MAX_WORLDS) id = b3CreateWorld(&def);
  tbOfficial_Unlock();
  if (B3_IS_NULL(id)) return NULL;

  tbOfficialWorld* world = tbAllocateZeroed(sizeof(tbOfficialWorld));
  world->id = id;
  world->threadLimit = threadLimit;
  world->scratch = tbAllocateZeroed(sizeof(tbBuffer));
  setSettings((tbBackendWorld*)world, settings);
  return (tbBackendWorld*)world;
}

static void destroyWorld(tbBackendWorld* backend) {
  tbOfficialWorld* world = (tbOfficialWorld*)backend;
  tbOfficial_Lock();
  b3DestroyWorld(world->id);
  tbOfficial_Unlock();
  for (int i = 0; i < world->bodies.count; i++) tbFree(world->bodies.items[i].shapes);
  tbFree(world->bodies.items);
  tbFree(world->joints.items);
  tbFree(world->pushed.items);
  tbFree(world->scratch->bytes);
  tbFree(world->scratch);
  tbFree(world);
}

// Box3D's own count includes kinematic bodies.
static int getAwakeDynamicCount(const tbBackendWorld* backend) {
  const tbOfficialWorld* world = (const tbOfficialWorld*)backend;
  int count = 0;
  for (int i = 0; i < world->bodies.count; i++) {
    const tbOfficialBody* body = &world->bodies.items[i];
    count += body->type == tb_dynamicBody && b3Body_IsAwake(body->id);
  }
  return count;
}

static void destroyScratch(void* scratch) {
  (void)scratch;
}

const tbEngine tb_officialEngine = {
    .getInfo = getInfo,
    .getAllocatedBytes = getAllocatedBytes,
    .createWorld = createWorld,
    .destroyWorld = destroyWorld,
    .setSettings = setSettings,
    .getAwakeDynamicCount = getAwakeDynamicCount,
    .destroyScratch = destroyScratch,
    .step = tbOfficial_Step,
    .markStepped = tbOfficial_MarkStepped,
    .listContacts = tbOfficial_ListContacts,
    .createBody = tbOfficial_CreateBody,
    .destroyBody = tbOfficial_DestroyBody,
    .getState = tbOfficial_GetState,
    .isAwake = tbOfficial_IsAwake,
    .setAwake = tbOfficial_SetAwake,
    .setProperties = tbOfficial_SetProperties,
    .setFilters = tbOfficial_SetFilters,
    .setTransform = tbOfficial_SetTransform,
    .setVelocity = tbOfficial_SetVelocity,
    .applyImpulse = tbOfficial_ApplyImpulse,
    .applyForce = tbOfficial_ApplyForce,
    .createJoint = tbOfficial_CreateJoint,
    .destroyJoint = tbOfficial_DestroyJoint,
    .tuneJoint = tbOfficial_TuneJoint,
    .getJointLoad = tbOfficial_GetJointLoad,
    .saveBody = tbOfficial_SaveBody,
    .restoreBodies = tbOfficial_RestoreBodies,
};
