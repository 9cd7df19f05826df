#include "core/world.h"

static const tbEngine* const engines[TB_MAX_ENGINES + 1] = {
#ifdef TB_WITH_BOX3D
    &tb_officialEngine,
#endif
    &tb_embeddedEngine,
};

struct tbWorkspace {
  void* scratch[TB_MAX_ENGINES];
  tbArray(tbBackendWorld*) batch;
};

const tbEngine* tbGetEngine(int index) {
  return index >= 0 && index < TB_MAX_ENGINES ? engines[index] : NULL;
}

tbEngineInfo tbEngine_GetInfo(const tbEngine* engine) {
  return engine->getInfo();
}

tbWorld* tbCreateWorld(const tbEngine* engine, int simdLevel, const tbWorldSettings* settings) {
  tbBackendWorld* backend = engine->createWorld(simdLevel, settings);
  if (backend == NULL) return NULL;

  tbWorld* world = tbAllocateZeroed(sizeof(tbWorld));
  world->engine = engine;
  world->backend = backend;
  world->timeStep = settings->timeStep;
  return world;
}

void tbDestroyWorld(tbWorld* world) {
  world->engine->destroyWorld(world->backend);
  tbFree(world->bodies.items);
  tbFree(world->joints.items);
  tbFree(world->spareBodies.items);
  tbFree(world->spareJoints.items);
  tbFree(world);
}

void tbWorld_SetSettings(tbWorld* world, const tbWorldSettings* settings) {
  world->timeStep = settings->timeStep;
  world->engine->setSettings(world->backend, settings);
}

int tbWorld_GetAwakeDynamicCount(const tbWorld* world) {
  return world->engine->getAwakeDynamicCount(world->backend);
}

int tbWorld_GetBodyIndexLimit(const tbWorld* world) {
  return world->bodies.count;
}

void tbWorld_ReadMovedStates(const tbWorld* world, tbBodyState* states) {
  world->engine->readMovedStates(world->backend, states);
}

void tbWorld_ReadAllStates(const tbWorld* world, tbBodyState* states) {
  for (int i = 0; i < world->bodies.count; i++) {
    if (world->bodies.items[i].generation != 0) states[i] = world->engine->getState(world->backend, i);
  }
}

tbWorkspace* tbCreateWorkspace(void) {
  return tbAllocateZeroed(sizeof(tbWorkspace));
}

void tbDestroyWorkspace(tbWorkspace* workspace) {
  for (int e = 0; engines[e] != NULL; e++) {
    if (workspace->scratch[e] != NULL) engines[e]->destroyScratch(workspace->scratch[e]);
  }
  tbFree(workspace->batch.items);
  tbFree(workspace);
}

void tbStepWorlds(tbWorkspace* workspace, tbWorld* const* worlds, int count) {
  for (int e = 0; engines[e] != NULL; e++) {
    workspace->batch.count = 0;
    for (int i = 0; i < count; i++) {
      if (worlds[i]->engine == engines[e]) *tbAppend(workspace->batch) = worlds[i]->backend;
    }
    if (workspace->batch.count > 0) {
      engines[e]->step(&workspace->scratch[e], workspace->batch.items, workspace->batch.count);
    }
  }
}
