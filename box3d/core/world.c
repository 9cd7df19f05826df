#include "core/world.h"

#include "query/hooks.h"

static const tbEngine* const engines[TB_MAX_ENGINES] = {
#ifdef TB_WITH_BOX3D
    &tb_officialEngine,
#endif
    &tb_embeddedEngine,
};

const tbEngine* tbGetEngine(int index) {
  return index >= 0 && index < TB_MAX_ENGINES ? engines[index] : NULL;
}

tbEngineInfo tbEngine_GetInfo(const tbEngine* engine) {
  return engine->getInfo();
}

size_t tbGetAllocatedBytes(void) {
  size_t total = tbGetHeldBytes();
  for (int e = 0; e < TB_MAX_ENGINES; e++) {
    if (engines[e] != NULL && engines[e]->getAllocatedBytes != NULL) total += engines[e]->getAllocatedBytes();
  }
  return total;
}

tbWorld* tbCreateWorld(const tbEngine* engine, int simdLevel, const tbWorldSettings* settings) {
  tbBackendWorld* backend = engine->createWorld(simdLevel, settings);
  if (backend == NULL) return NULL;

  tbWorld* world = tbAllocateZeroed(sizeof(tbWorld));
  world->engine = engine;
  world->backend = backend;
  world->settings = *settings;
  return world;
}

void tbDestroyWorld(tbWorld* world) {
  tbQueries_Destroy(world);
  world->engine->destroyWorld(world->backend);
  tbForEachBit(body, &world->bodyIds.live) tbReleaseShapes(&world->bodies.items[body]);
  tbIdPool_Destroy(&world->bodyIds);
  tbIdPool_Destroy(&world->jointIds);
  tbFree(world->bodies.items);
  tbFree(world->joints.items);
  tbFree(world->sensors.items);
  tbFree(world->breakableJoints.items);
  tbFree(world->stepped.items);
  tbFree(world->moved.items);
  tbSparseBits_Destroy(&world->stale);
  tbDestroyEvents(&world->events);
  tbFree(world);
}

void tbWorld_SetSettings(tbWorld* world, const tbWorldSettings* settings) {
  bool hadContactEvents = world->settings.enableContactEvents;
  world->settings = *settings;
  world->engine->setSettings(world->backend, settings);
  if (hadContactEvents != settings->enableContactEvents) tbResetContactEvents(world);
}

int tbWorld_GetAwakeDynamicCount(const tbWorld* world) {
  return world->engine->getAwakeDynamicCount(world->backend);
}

int64_t tbWorld_GetTick(const tbWorld* world) {
  return world->tick;
}

int tbWorld_GetBodyIndexLimit(const tbWorld* world) {
  return world->bodies.count;
}

void tbWorld_ReadSteppedStates(const tbWorld* world, tbBodyState* states) {
  tbForEachBit(body, &world->stepped) states[body] = world->engine->getState(world->backend, body);
}

void tbWorld_ReadAllStates(const tbWorld* world, tbBodyState* states) {
  tbForEachBit(body, &world->bodyIds.live) states[body] = world->engine->getState(world->backend, body);
}

int tbWorld_TakeMovedBodies(tbWorld* world, int32_t* indices) {
  int count = 0;
  tbForEachBit(body, &world->moved) indices[count++] = body;
  tbBits_Clear(&world->moved);
  return count;
}
