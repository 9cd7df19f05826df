#include <stdatomic.h>

#include "official/adapter.h"

// Box3D keeps its worlds in one unguarded table for the whole process, which worker threads share.
// The lock is held for microseconds, and C17 has no mutex that every platform ships.
static atomic_flag worldTableLock = ATOMIC_FLAG_INIT;

static void lockWorldTable(void) {
  while (atomic_flag_test_and_set_explicit(&worldTableLock, memory_order_acquire)) continue;
}

static void unlockWorldTable(void) {
  atomic_flag_clear_explicit(&worldTableLock, memory_order_release);
}

static tbEngineInfo getInfo(void) {
  b3Version version = b3GetVersion();
  return (tbEngineInfo){"box3d", {version.major, version.minor, version.revision}, 0};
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

  if (old.sleepLinearSpeed != settings->sleepLinearSpeed || old.sleepAngularSpeed != settings->sleepAngularSpeed) {
    for (int i = 0; i < world->bodies.count; i++) {
      const tbOfficialBody* body = &world->bodies.items[i];
      if (B3_IS_NULL(body->id)) continue;
      b3Body_SetSleepThreshold(body->id, sleepThresholdOf(settings, b3Body_GetType(body->id), body->radius));
    }
  }
  if (old.jointHertz != settings->jointHertz || old.jointDampingRatio != settings->jointDampingRatio) {
    for (int i = 0; i < world->joints.count; i++) {
      b3JointId joint = world->joints.items[i];
      if (B3_IS_NON_NULL(joint)) b3Joint_SetConstraintTuning(joint, settings->jointHertz, settings->jointDampingRatio);
    }
  }
}

static tbBackendWorld* createWorld(int simdLevel, const tbWorldSettings* settings) {
  (void)simdLevel;
  b3WorldDef def = b3DefaultWorldDef();
  b3WorldId id = b3_nullWorldId;
  lockWorldTable();
  // Asking first spares the message that Box3D prints when it is full.
  if (b3GetWorldCount() < B3_MAX_WORLDS) id = b3CreateWorld(&def);
  unlockWorldTable();
  if (B3_IS_NULL(id)) return NULL;

  tbOfficialWorld* world = tbAllocateZeroed(sizeof(tbOfficialWorld));
  world->id = id;
  setSettings((tbBackendWorld*)world, settings);
  return (tbBackendWorld*)world;
}

static void destroyWorld(tbBackendWorld* backend) {
  tbOfficialWorld* world = (tbOfficialWorld*)backend;
  lockWorldTable();
  b3DestroyWorld(world->id);
  unlockWorldTable();
  for (int i = 0; i < world->bodies.count; i++) tbFree(world->bodies.items[i].shapes);
  tbFree(world->bodies.items);
  tbFree(world->joints.items);
  tbFree(world);
}

// Box3D's own count includes kinematic bodies.
static int getAwakeDynamicCount(const tbBackendWorld* backend) {
  const tbOfficialWorld* world = (const tbOfficialWorld*)backend;
  int count = 0;
  for (int i = 0; i < world->bodies.count; i++) {
    b3BodyId body = world->bodies.items[i].id;
    count += B3_IS_NON_NULL(body) && b3Body_IsAwake(body) && b3Body_GetType(body) == b3_dynamicBody;
  }
  return count;
}

static void step(void** scratch, tbBackendWorld* const* worlds, int count) {
  (void)scratch;
  for (int i = 0; i < count; i++) {
    const tbOfficialWorld* world = (const tbOfficialWorld*)worlds[i];
    b3World_Step(world->id, world->settings.timeStep, world->settings.substepCount);
  }
}

static void readMovedStates(const tbBackendWorld* backend, tbBodyState* states) {
  b3BodyEvents events = b3World_GetBodyEvents(((const tbOfficialWorld*)backend)->id);
  for (int i = 0; i < events.moveCount; i++) {
    // The event's own transform will not do: in v0.1.0 it is from before continuous collision.
    int body = (int)(intptr_t)events.moveEvents[i].userData;
    states[body] = tbOfficial_GetState(backend, body);
  }
}

const tbEngine tb_officialEngine = {
    .getInfo = getInfo,
    .createWorld = createWorld,
    .destroyWorld = destroyWorld,
    .setSettings = setSettings,
    .getAwakeDynamicCount = getAwakeDynamicCount,
    .step = step,
    .readMovedStates = readMovedStates,
    .createBody = tbOfficial_CreateBody,
    .destroyBody = tbOfficial_DestroyBody,
    .getState = tbOfficial_GetState,
    .isAwake = tbOfficial_IsAwake,
    .setAwake = tbOfficial_SetAwake,
    .setProperties = tbOfficial_SetProperties,
    .setFilter = tbOfficial_SetFilter,
    .setTransform = tbOfficial_SetTransform,
    .setVelocity = tbOfficial_SetVelocity,
    .applyImpulse = tbOfficial_ApplyImpulse,
    .applyForce = tbOfficial_ApplyForce,
    .createJoint = tbOfficial_CreateJoint,
    .destroyJoint = tbOfficial_DestroyJoint,
};
