#include "embedded/world.h"

static tbEngineInfo getInfo(void) {
  uint32_t capabilities =
      tb_wideCones | tb_infinitePlanes | tb_angularSpeedLimit | tb_unlimitedWorlds | tb_selectableSimd;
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
  tbFree(world->bodies.items);
  tbFree(world->awakeBits.items);
  tbFree(world->steppedBodies.items);
  tbFree(world->joints.items);
  tbFree(world->shapes.items);
  tbFree(world->spareShapes.items);
  tbFree(world->shapeChanges.items);
  tbFree(world->changedShapes.items);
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
  for (int i = 0; i < world->bodies.count; i++)
    count += isAwake(world, i) && world->bodies.items[i].type == tb_dynamicBody;
  return count;
}

static void readMovedStates(const tbBackendWorld* backend, tbBodyState* states) {
  const tbEmbeddedWorld* world = (const tbEmbeddedWorld*)backend;
  for (int i = 0; i < world->steppedBodies.count; i++) {
    int body = world->steppedBodies.items[i];
    states[body] = stateOf(&world->bodies.items[body]);
  }
}

const tbEngine tb_embeddedEngine = {
    .getInfo = getInfo,
    .createWorld = createWorld,
    .destroyWorld = destroyWorld,
    .setSettings = setSettings,
    .getAwakeDynamicCount = getAwakeDynamicCount,
    .step = tbEmbedded_Step,
    .destroyScratch = tbEmbedded_DestroyScratch,
    .readMovedStates = readMovedStates,
    .createBody = tbEmbedded_CreateBody,
    .destroyBody = tbEmbedded_DestroyBody,
    .getState = tbEmbedded_GetState,
    .isAwake = tbEmbedded_IsAwake,
    .setAwake = tbEmbedded_SetAwake,
    .setProperties = tbEmbedded_SetProperties,
    .setFilter = tbEmbedded_SetFilter,
    .setTransform = tbEmbedded_SetTransform,
    .setVelocity = tbEmbedded_SetVelocity,
    .applyImpulse = tbEmbedded_ApplyImpulse,
    .applyForce = tbEmbedded_ApplyForce,
    .createJoint = tbEmbedded_CreateJoint,
    .destroyJoint = tbEmbedded_DestroyJoint,
};
