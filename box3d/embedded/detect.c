// Collision detection: the stages of a step that come before the islands.
#include "embedded/team.h"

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
  const Team* team = context;
  tbRange bodies = rangeOfPart(team, team->world->bodies.count, part);
  tbSweepShapes(team->world, &team->workers->active, bodies, &team->workers[thread].escaped);
}

static void sweepActiveBodies(Team* team) {
  runParts(team, sweepPart);
  for (int i = 0; i < tbThreadCount(team->pool); i++) {
    tbIndexArray* escaped = &team->workers[i].escaped;
    for (int k = 0; k < escaped->count; k++) tbMoveLeaves(team->world, escaped->items[k], tb_moved);
    escaped->count = 0;
  }
}

static void findPairPart(void* context, int part, int thread) {
  const Team* team = context;
  tbFindPairs(team->world, rangeOfPart(team, team->world->changedBodies.count, part), &team->workers[thread].pairs);
}

static void updatePairs(Team* team) {
  if (team->world->changedBodies.count == 0) return;
  tbRefreshTrees(team->world);
  runParts(team, findPairPart);
  for (int i = 1; i < tbThreadCount(team->pool); i++)
    tbMergePairScratch(team->world, &team->workers[i].pairs, &team->workers->pairs);
  tbCommitPairs(team->world, &team->workers->pairs);
}

static void updateContactPart(void* context, int part, int thread) {
  const Team* team = context;
  tbUpdateContacts(team->world, &team->workers->active, part, partCountOf(team->pool), &team->workers[thread].contacts);
}

// A woken island brings contacts of its own, which may wake another.
void tbDetectContacts(Team* team) {
  tbEmbeddedWorld* world = team->world;
  Worker* leader = team->workers;
  tbResize(leader->swept, world->awake.count);
  tbResize(leader->active, world->awake.count);
  tbBits_Clear(&leader->swept);
  while (activateWoken(world, leader)) {
    sweepActiveBodies(team);
    updatePairs(team);
    runParts(team, updateContactPart);
    for (int i = 0; i < tbThreadCount(team->pool); i++) tbCommitContacts(world, &team->workers[i].contacts);
    wakeThroughJoints(world);
  }
  updatePairs(team);
  world->steppedBodies.count = 0;
  tbForEachBit(body, &world->awake) *tbAppend(world->steppedBodies) = body;
  world->areShapesBehind = true;
}
