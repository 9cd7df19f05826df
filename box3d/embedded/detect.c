// Collision detection: the stages of a step that come before the islands.
#include "embedded/crew.h"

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

static void sweepPart(void* context, int part, int thread) {
  const Crew* crew = context;
  tbRange bodies = rangeOfPart(crew, crew->world->bodies.count, part);
  tbSweepShapes(crew->world, &crew->workers->active, bodies, &crew->workers[thread].strays);
}

static void sweepActiveBodies(Crew* crew) {
  runParts(crew, sweepPart);
  for (int i = 0; i < tbThreadCount(crew->pool); i++) {
    tbIndexArray* strays = &crew->workers[i].strays;
    for (int stray = 0; stray < strays->count; stray++) tbMoveLeaves(crew->world, strays->items[stray], tb_moved);
    strays->count = 0;
  }
}

static void findPairPart(void* context, int part, int thread) {
  const Crew* crew = context;
  tbFindPairs(crew->world, rangeOfPart(crew, crew->world->changedBodies.count, part), &crew->workers[thread].pairs);
}

static void updatePairs(Crew* crew) {
  if (crew->world->changedBodies.count == 0) return;
  tbRefreshTrees(crew->world);
  runParts(crew, findPairPart);
  for (int i = 1; i < tbThreadCount(crew->pool); i++) tbHandOverPairs(&crew->workers[i].pairs, &crew->workers->pairs);
  tbCommitPairs(crew->world, &crew->workers->pairs);
}

static void updateContactPart(void* context, int part, int thread) {
  const Crew* crew = context;
  tbUpdateContacts(crew->world, &crew->workers->active, part, partCountOf(crew->pool), &crew->workers[thread].contacts);
}

// A woken island brings contacts of its own, which may wake another.
void tbDetectContacts(Crew* crew) {
  tbEmbeddedWorld* world = crew->world;
  Worker* leader = crew->workers;
  tbResize(leader->swept, world->awake.count);
  tbResize(leader->active, world->awake.count);
  tbBits_Clear(&leader->swept);
  while (activateWoken(world, leader)) {
    sweepActiveBodies(crew);
    updatePairs(crew);
    runParts(crew, updateContactPart);
    for (int i = 0; i < tbThreadCount(crew->pool); i++) tbCommitContacts(world, &crew->workers[i].contacts);
    wakeThroughJoints(world);
  }
  updatePairs(crew);
  world->steppedBodies.count = 0;
  tbForEachBit(body, &world->awake) *tbAppend(world->steppedBodies) = body;
  world->areShapesBehind = true;
}
