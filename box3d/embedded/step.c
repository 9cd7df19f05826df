#include "embedded/team.h"

#define TIME_TO_SLEEP 0.5f

// With fewer bodies than this, a world or an island is not worth sharing among threads.
#define MANY_BODIES 256
typedef struct Scratch {
  tbArray(Worker) workers;
  tbArray(tbEmbeddedWorld*) smallWorlds;
} Scratch;

static bool hasBeenStill(const tbEmbeddedWorld* world, const int* bodies, int count) {
  for (int i = 0; i < count; i++) {
    if (world->bodies.items[bodies[i]].motion.stillTime < TIME_TO_SLEEP) return false;
  }
  return true;
}

static bool hasRunningMotor(const tbEmbeddedWorld* world, const tbLink* links, int count) {
  for (int i = 0; i < count; i++) {
    if (links[i].pointCount == 0 && tbIsMotorRunning(&world->joints.items[links[i].index].motion)) return true;
  }
  return false;
}

// Takes them off the list.
static void putStillIslandsToSleep(tbEmbeddedWorld* world, tbIslands* islands) {
  int keptCount = 0;
  for (int i = 0; i < islands->list.count; i++) {
    tbIsland island = islands->list.items[i];
    const int* bodies = &islands->bodies.items[island.firstBody];
    if (hasBeenStill(world, bodies, island.bodyCount) &&
        !hasRunningMotor(world, islands->links.items + island.firstLink, island.linkCount)) {
      tbPutIslandToSleep(world, bodies, island.bodyCount);
    } else {
      islands->list.items[keptCount++] = island;
    }
  }
  islands->list.count = keptCount;
}

static bool isShared(const Team* team, tbIsland island) {
  return team->pool != NULL && island.bodyCount >= MANY_BODIES;
}

// Small islands of a lone thread stay in its packer, to share lanes with those of its next world.
static void solveIslandPart(void* context, int part, int thread) {
  const Team* team = context;
  const tbIslands* islands = &team->workers->islands;
  tbPacker* packer = &team->workers[thread].packer;
  tbRange range = rangeOfPart(team, islands->list.count, part);
  tbPacker_BeginWorld(packer, team->world);
  for (int i = range.first; i < range.end; i++) {
    if (isShared(team, islands->list.items[i])) continue;
    tbPacker_AddIsland(packer, team->world, islands, islands->list.items[i]);
    if (tbPacker_IsFull(packer)) tbPacker_Flush(packer, NULL);
  }
  if (team->pool != NULL) tbPacker_Flush(packer, NULL);
}

// Leaves the last of the work in the leader's packer.
static void stepWorld(Team* team) {
  tbEmbeddedWorld* world = team->world;
  tbDetectContacts(team);
  if (world->steppedBodies.count == 0) return;

  tbIslands* islands = &team->workers->islands;
  tbFindIslands(islands, world);
  if (world->settings.enableSleep) putStillIslandsToSleep(world, islands);
  runParts(team, solveIslandPart);

  // Helpers may have taken every part, and then the leader's packer has not yet seen this world.
  tbPacker* packer = &team->workers->packer;
  if (team->pool != NULL) tbPacker_BeginWorld(packer, world);
  for (int i = 0; team->pool != NULL && i < islands->list.count; i++) {
    if (!isShared(team, islands->list.items[i])) continue;
    tbPacker_AddIsland(packer, world, islands, islands->list.items[i]);
    tbPacker_Flush(packer, team->pool);
  }
  // Kinematic bodies move last, when every island has read where they started.
  for (int i = 0; i < world->steppedBodies.count; i++) {
    if (!isDynamic(world, world->steppedBodies.items[i]))
      tbPacker_AddBody(packer, world, world->steppedBodies.items[i]);
  }
}

static void undoTunnellingPart(void* context, int part, int thread) {
  (void)thread;
  const Team* team = context;
  tbUndoTunnelling(team->world, rangeOfPart(team, team->world->steppedBodies.count, part));
}

// Once all its bodies have been solved.
static void finishWorld(Team* team) {
  runParts(team, undoTunnellingPart);
}

typedef struct SmallWorlds {
  Scratch* scratch;
  int partCount;
} SmallWorlds;

// A small world's turn is over before the processor has learnt where its parts lie, so they are asked for ahead. Each
// level of pointers needs the one above it to have arrived.
static inline __attribute__((always_inline)) void prefetchWorlds(tbEmbeddedWorld* const* coming, int count) {
  if (count > 3) prefetch(coming[3], sizeof(tbEmbeddedWorld));
  if (count > 2 && coming[2]->bodies.count < MANY_BODIES) {
    const tbEmbeddedWorld* world = coming[2];
    prefetch(world->bodies.items, (size_t)world->bodies.count * sizeof(tbBody));
    prefetch(world->pairs.items, (size_t)world->pairs.count * sizeof(tbPair));
    prefetch(world->awake.items, 1);
    prefetch(world->steppedBodies.items, 1);
  }
  if (count > 1 && coming[1]->bodies.count < MANY_BODIES) {
    const tbEmbeddedWorld* world = coming[1];
    tbForEachBit(body, &world->awake) prefetch(world->bodies.items[body].shapes, sizeof(tbShape));
    prefetch(world->manifolds.items, (size_t)world->manifolds.count * sizeof(tbManifold));
    for (int i = 0; i < world->joints.count; i++) prefetch(&world->joints.items[i], TB_HOT_JOINT_SIZE);
  }
}

static void stepSmallWorldPart(void* context, int part, int thread) {
  const SmallWorlds* job = context;
  Worker* worker = &job->scratch->workers.items[thread];
  tbEmbeddedWorld* const* worlds = job->scratch->smallWorlds.items;
  tbRange range = tbPartOf(job->scratch->smallWorlds.count, part, job->partCount);
  int unfinished = range.first;
  for (int i = range.first; i < range.end; i++) {
    prefetchWorlds(worlds + i, range.end - i);
    unsigned flushCount = worker->packer.flushCount;
    stepWorld(&(Team){worlds[i], worker, NULL});
    // A flush has solved the earlier worlds, which are still in the cache.
    while (worker->packer.flushCount != flushCount && unfinished < i)
      finishWorld(&(Team){worlds[unfinished++], worker, NULL});
  }
  tbPacker_Flush(&worker->packer, NULL);
  while (unfinished < range.end) finishWorld(&(Team){worlds[unfinished++], worker, NULL});
}

void tbEmbedded_Step(void** memory, tbThreadPool* pool, tbBackendWorld* const* worlds, int count) {
  if (*memory == NULL) *memory = tbAllocateZeroed(sizeof(Scratch));
  Scratch* scratch = *memory;
  tbInclude(scratch->workers, tbThreadCount(pool) - 1);
  scratch->smallWorlds.count = 0;
  for (int i = 0; i < count; i++) {
    tbEmbeddedWorld* world = (tbEmbeddedWorld*)worlds[i];
    if (pool == NULL || world->bodies.count < MANY_BODIES) {
      *tbAppend(scratch->smallWorlds) = world;
    } else {
      Team team = {world, scratch->workers.items, pool};
      stepWorld(&team);
      tbPacker_Flush(&team.workers->packer, NULL);
      finishWorld(&team);
    }
  }
  SmallWorlds job = {scratch, partCountOf(pool)};
  if (scratch->smallWorlds.count > 0) tbRunTasks(pool, job.partCount, stepSmallWorldPart, &job);
}

void tbEmbedded_DestroyScratch(void* memory) {
  Scratch* scratch = memory;
  for (int i = 0; i < scratch->workers.count; i++) {
    Worker* worker = &scratch->workers.items[i];
    tbFree(worker->swept.items);
    tbFree(worker->active.items);
    tbFree(worker->escaped.items);
    tbDestroyPairScratch(&worker->pairs);
    tbDestroyContactScratch(&worker->contacts);
    tbDestroyIslands(&worker->islands);
    tbPacker_Destroy(&worker->packer);
  }
  tbFree(scratch->workers.items);
  tbFree(scratch->smallWorlds.items);
  tbFree(scratch);
}
