#include <stdlib.h>

#include "embedded/world.h"

void tbWakeBody(tbEmbeddedWorld* world, int index) {
  tbBody* bodies = world->bodies.items;
  if (bodies[index].type != tb_dynamicBody) return;
  bodies[index].motion.stillTime = 0.0f;
  for (int i = index; !isAwake(world, i); i = bodies[i].nextSleeper) {
    tbBits_Add(&world->awake, i);
    bodies[i].motion.stillTime = 0.0f;
  }
}

// Appends the dynamic bodies that are near enough to be touching this one.
static void findNearby(tbEmbeddedWorld* world, int index, tbIndexArray* found) {
  if (world->dynamicCategories == 0) return;
  tbCatchUpShapes(world);
  tbTree_Refresh(&world->dynamicTree);
  const tbBody* body = &world->bodies.items[index];
  for (int place = 0; place < body->shapeCount; place++) {
    tbBounds bounds = inflate(body->shapes[place].bounds, TB_CONTACT_MARGIN);
    int keptCount = found->count;
    tbTree_Query(&world->dynamicTree, &bounds, body->shapes[place].filter.mask, found);
    for (int i = keptCount; i < found->count; i++) {
      int shape = found->items[i];
      if (overlaps(&shapeAt(world, shape)->bounds, &bounds)) found->items[keptCount++] = bodyOfShape(shape);
    }
    found->count = keptCount;
  }
}

static void findJointed(const tbEmbeddedWorld* world, int body, tbIndexArray* found) {
  for (int end = world->bodies.items[body].firstJointEnd; end != TB_NONE;) {
    const tbJoint* joint = &world->joints.items[end / 2];
    if (joint->isActive) *tbAppend(*found) = joint->bodies[1 - end % 2];
    end = joint->nextEnds[end % 2];
  }
}

void tbWakeAround(tbEmbeddedWorld* world, int index) {
  // Whatever touches an awake body is awake too. Sleepers may have been put side by side without ever meeting.
  bool isAlreadyDone = isAwake(world, index) && world->bodies.items[index].type == tb_dynamicBody;
  tbWakeBody(world, index);
  if (isAlreadyDone) return;
  tbIndexArray neighbours = {0};
  findJointed(world, index, &neighbours);
  findNearby(world, index, &neighbours);
  for (int i = 0; i < neighbours.count; i++) tbWakeBody(world, neighbours.items[i]);
  tbFree(neighbours.items);
}

void tbPutIslandToSleep(tbEmbeddedWorld* world, const int* bodies, int count) {
  for (int i = 0; i < count; i++) {
    tbBody* body = &world->bodies.items[bodies[i]];
    body->nextSleeper = bodies[(i + 1) % count];
    body->motion.linearVelocity = body->motion.angularVelocity = zeroVec3();
    body->motion.force = body->motion.torque = zeroVec3();
    tbBits_Remove(&world->awake, bodies[i]);
    tbResetShapes(world, bodies[i], tb_moved);
  }
}

// Claims an awake dynamic body for the island being gathered, by clearing its bit.
static void claim(tbEmbeddedWorld* world, int body, tbIndexArray* island) {
  if (!isAwake(world, body) || world->bodies.items[body].type != tb_dynamicBody) return;
  tbBits_Remove(&world->awake, body);
  *tbAppend(*island) = body;
}

static bool touches(const tbEmbeddedWorld* world, int body, int other) {
  int a = body < other ? body : other, b = body < other ? other : body;
  const tbPair* pairs = world->pairs.items;
  for (int i = tbFirstPairFrom(world, b); i < world->pairs.count && bodyOfShape(pairs[i].shapeB) == b; i++) {
    if (bodyOfShape(pairs[i].shapeA) == a && isInContact(world, &pairs[i])) return true;
  }
  return false;
}

static int compareIndices(const void* a, const void* b) {
  return *(const int*)a - *(const int*)b;
}

void tbPutBodyToSleep(tbEmbeddedWorld* world, int index) {
  tbIndexArray island = {0}, neighbours = {0};
  tbCatchUpShapes(world);
  if (world->settings.enableSleep) claim(world, index, &island);
  for (int i = 0; i < island.count; i++) {
    int body = island.items[i];
    neighbours.count = 0;
    findJointed(world, body, &neighbours);
    int jointedCount = neighbours.count;
    findNearby(world, body, &neighbours);
    for (int n = 0; n < neighbours.count; n++) {
      if (n < jointedCount || touches(world, body, neighbours.items[n])) claim(world, neighbours.items[n], &island);
    }
  }
  // The order of finding depends on the tree, and the ring is saved.
  if (island.count > 0) qsort(island.items, (size_t)island.count, sizeof(int), compareIndices);
  tbPutIslandToSleep(world, island.items, island.count);
  tbFree(island.items);
  tbFree(neighbours.items);
}
