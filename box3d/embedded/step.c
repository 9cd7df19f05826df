#include "embedded/contacts.h"
#include "embedded/packer.h"

#define TIME_TO_SLEEP 0.5f

// With fewer bodies than this, a world or an island is not worth sharing among threads.
#define MANY_BODIES 256
// More parts than threads even out the work.
#define PARTS_PER_THREAD 4

// What one thread needs to step worlds, or to help with one.
typedef struct Worker {
  tbBits swept, active;
  tbPairScratch pairs;
  tbContactScratch contacts;
  tbIslands islands;
  tbPacker packer;
} Worker;

typedef struct Scratch {
  tbArray(Worker) workers;
  tbArray(tbEmbeddedWorld*) smallWorlds;
} Scratch;

// The threads that work on a world. The first worker leads.
typedef struct Crew {
  tbEmbeddedWorld* world;
  Worker* workers;
  tbThreadPool* pool;
} Crew;

static int partCountOf(const tbThreadPool* pool) {
  return pool == NULL ? 1 : PARTS_PER_THREAD * tbThreadCount(pool);
}

// Makes the bodies that are awake but not yet swept the active ones. Returns whether there are any.
static bool activateWoken(const tbEmbeddedWorld* world, Worker* leader) {
  uint64_t any = 0;
  for (int word = 0; word < world->awake.count; word++) {
    any |= leader->active.items[word] = world->awake.items[word] & ~leader->swept.items[word];
    leader->swept.items[word] = world->awake.items[word];
  }
  return any != 0;
}

static void wakeThroughJoints(tbEmbeddedWorld* world) {
  for (int i = 0; i < world->joints.count; i++) {
    const tbJoint* joint = &world->joints.items[i];
    for (int side = 0; joint->isActive && side < 2; side++) {
      if (disturbs(world, joint->bodies[side], joint->bodies[1 - side])) tbWakeBody(world, joint->bodies[1 - side]);
    }
  }
}

static void updateContactPart(void* context, int part, int thread) {
  const Crew* crew = context;
  tbUpdateContacts(crew->world, &crew->workers->active, part, partCountOf(crew->pool), &crew->workers[thread].contacts);
}

// A woken island brings contacts of its own, which may wake another.
static void findContacts(Crew* crew) {
  tbEmbeddedWorld* world = crew->world;
  Worker* leader = crew->workers;
  tbResize(leader->swept, world->awake.count);
  tbResize(leader->active, world->awake.count);
  tbBits_Clear(&leader->swept);
  while (activateWoken(world, leader)) {
    tbSweepShapes(world, &leader->active);
    tbUpdatePairs(world, &leader->pairs);
    tbRunTasks(crew->pool, partCountOf(crew->pool), updateContactPart, crew);
    for (int i = 0; i < tbThreadCount(crew->pool); i++) tbCommitContacts(world, &crew->workers[i].contacts);
    wakeThroughJoints(world);
  }
  tbUpdatePairs(world, &leader->pairs);
  world->steppedBodies.count = 0;
  tbForEachBit(body, &world->awake) *tbAppend(world->steppedBodies) = body;
  world->areShapesBehind = true;
}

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

static bool isShared(const Crew* crew, tbIsland island) {
  return crew->pool != NULL && island.bodyCount >= MANY_BODIES;
}

// Small islands of a lone thread stay in its packer, to share lanes with those of its next world.
static void solveIslandPart(void* context, int part, int thread) {
  const Crew* crew = context;
  const tbIslands* islands = &crew->workers->islands;
  tbPacker* packer = &crew->workers[thread].packer;
  int partCount = partCountOf(crew->pool), end = tbPartStart(islands->list.count, part + 1, partCount);
  tbPacker_BeginWorld(packer, crew->world);
  for (int i = tbPartStart(islands->list.count, part, partCount); i < end; i++) {
    if (isShared(crew, islands->list.items[i])) continue;
    tbPacker_AddIsland(packer, crew->world, islands, islands->list.items[i]);
    if (tbPacker_IsFull(packer)) tbPacker_Flush(packer, NULL);
  }
  if (crew->pool != NULL) tbPacker_Flush(packer, NULL);
}

// Leaves the last of the work in the leader's packer.
static void stepWorld(Crew* crew) {
  tbEmbeddedWorld* world = crew->world;
  findContacts(crew);
  if (world->steppedBodies.count == 0) return;

  tbIslands* islands = &crew->workers->islands;
  tbFindIslands(islands, world);
  if (world->settings.enableSleep) putStillIslandsToSleep(world, islands);
  tbRunTasks(crew->pool, partCountOf(crew->pool), solveIslandPart, crew);

  tbPacker* packer = &crew->workers->packer;
  for (int i = 0; crew->pool != NULL && i < islands->list.count; i++) {
    if (!isShared(crew, islands->list.items[i])) continue;
    tbPacker_AddIsland(packer, world, islands, islands->list.items[i]);
    tbPacker_Flush(packer, crew->pool);
  }
  // Kinematic bodies move last, when every island has read where they started.
  for (int i = 0; i < world->steppedBodies.count; i++) {
    if (!isDynamic(world, world->steppedBodies.items[i]))
      tbPacker_AddBody(packer, world, world->steppedBodies.items[i]);
  }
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
    for (int i = 0; i < world->joints.count; i++) prefetch(&world->joints.items[i], TB_HOT_JOINT_SIZE);
  }
}

static void stepSmallWorldPart(void* context, int part, int thread) {
  const SmallWorlds* job = context;
  Worker* worker = &job->scratch->workers.items[thread];
  tbEmbeddedWorld* const* worlds = job->scratch->smallWorlds.items;
  int count = job->scratch->smallWorlds.count, end = tbPartStart(count, part + 1, job->partCount);
  int unfinished = tbPartStart(count, part, job->partCount);
  for (int i = unfinished; i < end; i++) {
    prefetchWorlds(worlds + i, end - i);
    unsigned flushCount = worker->packer.flushCount;
    stepWorld(&(Crew){worlds[i], worker, NULL});
    // A flush has solved the earlier worlds, which are still in the cache.
    while (worker->packer.flushCount != flushCount && unfinished < i) tbHoldBackTunnellers(worlds[unfinished++]);
  }
  tbPacker_Flush(&worker->packer, NULL);
  while (unfinished < end) tbHoldBackTunnellers(worlds[unfinished++]);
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
      stepWorld(&(Crew){world, scratch->workers.items, pool});
      tbPacker_Flush(&scratch->workers.items->packer, NULL);
      tbHoldBackTunnellers(world);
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
    tbDestroyPairScratch(&worker->pairs);
    tbDestroyContactScratch(&worker->contacts);
    tbDestroyIslands(&worker->islands);
    tbPacker_Destroy(&worker->packer);
  }
  tbFree(scratch->workers.items);
  tbFree(scratch->smallWorlds.items);
  tbFree(scratch);
}
