#include "embedded/world.h"

void tbWakeBody(tbEmbeddedWorld* world, int index) {
  tbBody* bodies = world->bodies.items;
  if (bodies[index].type != tb_dynamicBody) return;
  bodies[index].motion.stillTime = 0.0f;
  for (int i = index; !isAwake(world, i); i = bodies[i].nextSleeper) {
    markAwake(world, i, true);
    bodies[i].motion.stillTime = 0.0f;
  }
}

// Appends the dynamic bodies whose bounds overlap this one's.
static void findNearby(tbEmbeddedWorld* world, int body, tbIndexArray* found) {
  int first = found->count;
  tbTree_Refresh(&world->dynamicTree);
  for (int i = world->bodies.items[body].firstShape; i != TB_NONE; i = world->shapes.items[i].nextShape) {
    const tbShape* shape = &world->shapes.items[i];
    tbTree_Query(&world->dynamicTree, &shape->looseBounds, shape->filter.mask, found);
  }
  for (int i = first; i < found->count; i++) found->items[i] = world->shapes.items[found->items[i]].body;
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
    markAwake(world, bodies[i], false);
    tbResetShapes(world, bodies[i], tb_moved);
  }
}

// Claims an awake dynamic body for the island being gathered, by clearing its bit.
static void claim(tbEmbeddedWorld* world, int body, tbIndexArray* island) {
  if (!isAwake(world, body) || world->bodies.items[body].type != tb_dynamicBody) return;
  markAwake(world, body, false);
  *tbAppend(*island) = body;
}

static bool isCurrent(const tbEmbeddedWorld* world, const tbPair* pair) {
  const uint8_t* changes = world->shapeChanges.items;
  return pair->manifold != TB_NONE && changes[pair->shapeA] != tb_replaced && changes[pair->shapeB] != tb_replaced;
}

static bool touches(const tbEmbeddedWorld* world, int bodyA, int bodyB) {
  for (int a = world->bodies.items[bodyA].firstShape; a != TB_NONE; a = world->shapes.items[a].nextShape) {
    for (int b = world->bodies.items[bodyB].firstShape; b != TB_NONE; b = world->shapes.items[b].nextShape) {
      const tbPair* pair = tbFindPair(world, a < b ? a : b, a < b ? b : a);
      if (pair != NULL && isCurrent(world, pair)) return true;
    }
  }
  return false;
}

void tbPutBodyToSleep(tbEmbeddedWorld* world, int index) {
  tbIndexArray island = {0}, neighbours = {0};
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
  tbPutIslandToSleep(world, island.items, island.count);
  tbFree(island.items);
  tbFree(neighbours.items);
}

void tbListAwakeBodies(tbEmbeddedWorld* world) {
  world->steppedBodies.count = 0;
  for (int word = 0; word < world->awakeBits.count; word++) {
    for (uint64_t bits = world->awakeBits.items[word]; bits != 0; bits &= bits - 1) {
      *tbAppend(world->steppedBodies) = 64 * word + __builtin_ctzll(bits);
    }
  }
}
