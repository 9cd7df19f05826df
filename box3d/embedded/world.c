#include "embedded/world.h"

static tbEngineInfo getInfo(void) {
  uint32_t capabilities = tb_wideCones | tb_infinitePlanes | tb_angularSpeedLimit | tb_unlimitedWorlds |
                          tb_selectableSimd | tb_ellipticalCones | tb_exactRestore | tb_hiddenSeams | tb_trueSprings |
                          tb_steadyJoints | tb_wakefulMotors | tb_wholeStepLoads | tb_exactLocks | tb_roundCylinders |
                          tb_exactContacts | tb_sixAxisJoints;
  return (tbEngineInfo){"embedded", {0, 1, 0}, capabilities};
}

static tbBackendWorld* createWorld(int simdLevel, const tbWorldSettings* settings) {
  tbEmbeddedWorld* world = tbAllocateZeroed(sizeof(tbEmbeddedWorld));
  world->settings = *settings;
  world->solve = tbGetSolver(simdLevel);
  return (tbBackendWorld*)world;
}

static void destroyWorld(tbBackendWorld* backend) {
  tbEmbeddedWorld* world = (tbEmbeddedWorld*)backend;
  for (int i = 0; i < world->bodies.count; i++) tbFree(world->bodies.items[i].shapes);
  tbFree(world->bodies.items);
  tbFree(world->awake.items);
  tbFree(world->steppedBodies.items);
  tbFree(world->joints.items);
  tbFree(world->changes.items);
  tbFree(world->changedBodies.items);
  tbTree_Destroy(&world->sceneryTree);
  tbTree_Destroy(&world->dynamicTree);
  tbFree(world->pairs.items);
  tbFree(world->manifolds.items);
  tbFree(world->spareManifolds.items);
  tbFree(world);
}

static void setSettings(tbBackendWorld* backend, const tbWorldSettings* settings) {
  tbEmbeddedWorld* world = (tbEmbeddedWorld*)backend;
  if (world->settings.enableSleep && !settings->enableSleep) {
    for (int i = 0; i < world->bodies.count; i++) tbWakeBody(world, i);
  }
  world->settings = *settings;
}

static int getAwakeDynamicCount(const tbBackendWorld* backend) {
  const tbEmbeddedWorld* world = (const tbEmbeddedWorld*)backend;
  int count = 0;
  tbForEachBit(body, &world->awake) count += isDynamic(world, body);
  return count;
}

static void markStepped(const tbBackendWorld* backend, tbBits* bodies) {
  const tbEmbeddedWorld* world = (const tbEmbeddedWorld*)backend;
  for (int i = 0; i < world->steppedBodies.count; i++) tbBits_Add(bodies, world->steppedBodies.items[i]);
}

const tbEngine tb_embeddedEngine = {
    .getInfo = getInfo,
    .createWorld = createWorld,
    .destroyWorld = destroyWorld,
    .setSettings = setSettings,
    .getAwakeDynamicCount = getAwakeDynamicCount,
    .step = tbEmbedded_Step,
    .destroyScratch = tbEmbedded_DestroyScratch,
    .markStepped = markStepped,
    .listContacts = tbEmbedded_ListContacts,
    .createBody = tbEmbedded_CreateBody,
    .destroyBody = tbEmbedded_DestroyBody,
    .getState = tbEmbedded_GetState,
    .isAwake = tbEmbedded_IsAwake,
    .setAwake = tbEmbedded_SetAwake,
    .setProperties = tbEmbedded_SetProperties,
    .setFilters = tbEmbedded_SetFilters,
    .setTransform = tbEmbedded_SetTransform,
    .setVelocity = tbEmbedded_SetVelocity,
    .applyImpulse = tbEmbedded_ApplyImpulse,
    .applyForce = tbEmbedded_ApplyForce,
    .createJoint = tbEmbedded_CreateJoint,
    .destroyJoint = tbEmbedded_DestroyJoint,
    .tuneJoint = tbEmbedded_TuneJoint,
    .getJointLoad = tbEmbedded_GetJointLoad,
    .saveBody = tbEmbedded_SaveBody,
    .restoreBodies = tbEmbedded_RestoreBodies,
    .saveExtras = tbEmbedded_SaveExtras,
    .checkExtras = tbEmbedded_CheckExtras,
    .restoreExtras = tbEmbedded_RestoreExtras,
};
