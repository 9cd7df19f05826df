#include "core/threads.h"
#include "core/workspace.h"
#include "core/world.h"
#include "query/hooks.h"

tbWorkspace* tbCreateWorkspace(void) {
  return tbAllocateZeroed(sizeof(tbWorkspace));
}

void tbDestroyWorkspace(tbWorkspace* workspace) {
  for (int e = 0; e < TB_MAX_ENGINES; e++) {
    if (workspace->scratch[e] != NULL) tbGetEngine(e)->destroyScratch(workspace->scratch[e]);
  }
  if (workspace->pool != NULL) tbDestroyThreadPool(workspace->pool);
  tbFree(workspace->batch.items);
  tbFree(workspace->savedState.bytes);
  tbFree(workspace->savedBodies.items);
  tbFree(workspace);
}

// Returns NULL if the worlds want one thread.
static tbThreadPool* wakePool(tbWorkspace* workspace, tbWorld* const* worlds, int count) {
  int threadCount = 1;
  for (int i = 0; i < count; i++) {
    if (worlds[i]->settings.threadCount > threadCount) threadCount = worlds[i]->settings.threadCount;
  }
  if (threadCount == 1) return NULL;
  if (workspace->pool == NULL) workspace->pool = tbCreateThreadPool();
  tbThreadPool_Wake(workspace->pool, threadCount);
  return workspace->pool;
}

static void finishStep(void* worlds, int index, int thread) {
  (void)thread;
  tbWorld* world = ((tbWorld**)worlds)[index];
  world->tick++;
  tbBits_Clear(&world->stepped);
  world->engine->markStepped(world->backend, &world->stepped);
  tbBits_AddAll(&world->moved, &world->stepped);
  tbSparseBits_AddAll(&world->stale, &world->stepped);
  tbQueries_AdvanceHistory(world);
  tbFindEvents(world);
}

void tbStepWorlds(tbWorkspace* workspace, tbWorld* const* worlds, int count) {
  tbThreadPool* pool = wakePool(workspace, worlds, count);
  for (int i = 0; i < count; i++) tbQueries_RecordHistory(worlds[i]);
  const tbEngine* engine;
  for (int e = 0; (engine = tbGetEngine(e)) != NULL; e++) {
    workspace->batch.count = 0;
    for (int i = 0; i < count; i++) {
      if (worlds[i]->engine == engine) *tbAppend(workspace->batch) = worlds[i]->backend;
    }
    if (workspace->batch.count > 0) {
      engine->step(&workspace->scratch[e], pool, workspace->batch.items, workspace->batch.count);
    }
  }
  tbRunTasks(pool, count, finishStep, (void*)worlds);
  if (pool != NULL) tbThreadPool_Park(pool);
}
