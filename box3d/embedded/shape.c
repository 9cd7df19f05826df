#include "embedded/world.h"

// Loose bounds leave this much room, and this many more steps of travel.
#define SLACK 0.05f
#define STEPS_OF_SLACK 2.0f

// No part of a calm body moves further in a step, and its contacts are found afresh once in this many. So they are
// never more out of date than a third of the margin.
#define CALM_TRAVEL 0.0008f
#define CALM_TURN 0.004f // radians, which is what binds a small body
#define CALM_PERIOD 8

static tbTree* treeOf(tbEmbeddedWorld* world, const tbBody* body) {
  return body->type == tb_dynamicBody ? &world->dynamicTree : &world->sceneryTree;
}

void tbMarkChanged(tbEmbeddedWorld* world, int body, tbChange change) {
  uint8_t* mark = &world->changes.items[body];
  if (*mark == tb_unchanged) *tbAppend(world->changedBodies) = body;
  if (*mark < change) *mark = (uint8_t)change;
}

// A radius does not count: turning a sphere about its centre moves nothing.
static float armLengthOf(const tbGeometry* g, Vec3 center) {
  switch (g->type) {
    case tb_sphere:
      return length(sub(g->sphere.center, center));
    case tb_capsule:
      return maximum(length(sub(g->capsule.centerA, center)), length(sub(g->capsule.centerB, center)));
    case tb_box:
      return length(sub(g->box.frame.position, center)) + length(g->box.halfExtents);
    default:
      return tbFarthestFrom(center, g);
  }
}

// Scenery carries the limbs' wide margin, so that limbs do not pair up with each other needlessly.
static inline void placeShape(tbShape* shape, const tbBody* body) {
  tbPlaceSolid(&shape->solid, &shape->geometry, transformOf(body));
  shape->calm = body->type == tb_staticBody ? tb_calmScenery : tb_restless;
  float margin = isScenery(body, shape) ? TB_LIMB_MARGIN : 0.5f * TB_CONTACT_MARGIN;
  shape->bounds = sweep(inflate(tbSolidBounds(&shape->solid), margin + body->turn * shape->armLength), body->travel);
}

static void loosenBounds(tbEmbeddedWorld* world, tbShape* shape, const tbBody* body) {
  shape->looseBounds = sweep(inflate(shape->bounds, SLACK), scale(STEPS_OF_SLACK, body->travel));
  if (body->type == tb_dynamicBody) world->dynamicCategories |= shape->filter.category;
}

void tbCreateShapes(tbEmbeddedWorld* world, int index, const tbBodyDef* def) {
  tbBody* body = &world->bodies.items[index];
  body->shapeCount = def->shapeCount;
  body->shapes = tbAllocateZeroed((size_t)def->shapeCount * sizeof(tbShape));
  for (int i = 0; i < def->shapeCount; i++) {
    tbShape* shape = &body->shapes[i];
    shape->geometry = def->shapes[i].geometry;
    shape->filter = def->shapes[i].filter;
    shape->armLength = armLengthOf(&shape->geometry, body->motion.localCenter);
    placeShape(shape, body);
    loosenBounds(world, shape, body);
    shape->leaf = tbTree_Add(treeOf(world, body), shape->looseBounds, shape->filter.category, shapeId(index, i));
  }
  tbMarkChanged(world, index, tb_replaced);
}

void tbDestroyShapes(tbEmbeddedWorld* world, int index) {
  tbBody* body = &world->bodies.items[index];
  for (int i = 0; i < body->shapeCount; i++) tbTree_Remove(treeOf(world, body), body->shapes[i].leaf);
  tbFree(body->shapes);
  body->shapes = NULL;
  body->shapeCount = 0;
  tbMarkChanged(world, index, tb_replaced);
}

void tbMoveLeaves(tbEmbeddedWorld* world, int index, tbChange change) {
  tbBody* body = &world->bodies.items[index];
  for (int i = 0; i < body->shapeCount; i++) {
    tbShape* shape = &body->shapes[i];
    loosenBounds(world, shape, body);
    tbTree_Update(treeOf(world, body), shape->leaf, shape->looseBounds, shape->filter.category);
  }
  tbMarkChanged(world, index, change);
}

// Bounds made for a bullet would pair it with half the world after it has stopped.
static bool isTooLoose(const tbShape* shape) {
  Vec3 ones = {1.0f, 1.0f, 1.0f};
  float have = dot(ones, sub(shape->looseBounds.high, shape->looseBounds.low));
  return have > (1.0f + STEPS_OF_SLACK) * dot(ones, sub(shape->bounds.high, shape->bounds.low)) + 12.0f * SLACK;
}

// Returns whether their loose bounds still suit them.
static bool placeShapes(tbBody* body, Vec3 travel, float turn) {
  body->travel = travel;
  body->turn = turn;
  bool fit = true;
  for (int i = 0; i < body->shapeCount; i++) {
    tbShape* shape = &body->shapes[i];
    placeShape(shape, body);
    fit &= encloses(&shape->looseBounds, &shape->bounds) && !isTooLoose(shape);
  }
  return fit;
}

void tbResetShapes(tbEmbeddedWorld* world, int body, tbChange change) {
  placeShapes(&world->bodies.items[body], zeroVec3(), 0.0f);
  tbMoveLeaves(world, body, change);
}

// Whatever is done to a body, or to the scenery near it, sets its still time to zero. That time is also its count of
// calm steps, and one that snapshots hold.
static tbCalm calmOf(const tbBody* body, float timeStep) {
  const tbBodyMotion* motion = &body->motion;
  if (body->type != tb_dynamicBody || !(motion->stillTime > 0.0f && motion->stillTime <= TB_MAX_STILL_TIME))
    return tb_restless;
  float speed = length(motion->linearVelocity) + length(motion->angularVelocity) * motion->radius;
  if (speed * timeStep > minimum(CALM_TRAVEL, CALM_TURN * motion->radius)) return tb_restless;
  if ((int)(motion->stillTime / timeStep + 0.5f) % CALM_PERIOD == 0) return tb_calmButDue;
  return body->jointCount > 0 ? tb_calmLimb : tb_calm;
}

// Returns whether their loose bounds still suit them.
static bool sweepShapes(tbEmbeddedWorld* world, int index) {
  const tbWorldSettings* settings = &world->settings;
  tbBody* body = &world->bodies.items[index];
  const tbBodyMotion* motion = &body->motion;
  float dt = settings->enableContinuous || body->isBullet ? settings->timeStep : 0.0f;
  Vec3 velocity = motion->linearVelocity;
  if (body->type == tb_dynamicBody) {
    Vec3 acceleration = addScaled(scale(motion->gravityScale, settings->gravity), motion->inverseMass, motion->force);
    velocity = addScaled(velocity, dt, acceleration);
    float limit = settings->maxLinearSpeed;
    if (dot(velocity, velocity) > limit * limit) velocity = scale(limit / length(velocity), velocity);
  }
  float turn = minimum(dt * length(motion->angularVelocity), 1.0f);
  bool fit = placeShapes(body, scale(dt, velocity), turn);
  tbCalm calm = calmOf(body, settings->timeStep);
  for (int i = 0; i < body->shapeCount; i++) body->shapes[i].calm = calm;
  return fit;
}

void tbSweepShapes(tbEmbeddedWorld* world, const tbBits* bodies, tbRange range, tbIndexArray* escaped) {
  for (int body = tbBits_Next(bodies, range.first); body != TB_NONE && body < range.end;
       body = tbBits_Next(bodies, body + 1)) {
    if (body + LOOK_AHEAD < world->bodies.count)
      prefetch(world->bodies.items[body + LOOK_AHEAD].shapes, sizeof(tbShape));
    if (!sweepShapes(world, body)) *tbAppend(*escaped) = body;
  }
}

void tbCatchUpShapes(tbEmbeddedWorld* world) {
  if (!world->areShapesBehind) return;
  world->areShapesBehind = false;
  tbForEachBit(body, &world->awake) {
    if (!placeShapes(&world->bodies.items[body], zeroVec3(), 0.0f)) tbMoveLeaves(world, body, tb_moved);
  }
}
