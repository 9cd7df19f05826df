#include "embedded/world.h"

// Loose bounds leave this much room, and this many more steps of travel.
#define SLACK 0.05f
#define STEPS_OF_SLACK 2.0f

static tbTree* treeOf(tbEmbeddedWorld* world, const tbShape* shape) {
  return world->bodies.items[shape->body].type == tb_dynamicBody ? &world->dynamicTree : &world->sceneryTree;
}

static void markChanged(tbEmbeddedWorld* world, int shape, tbShapeChange change) {
  uint8_t* mark = &world->shapeChanges.items[shape];
  if (*mark == tb_unchanged) *tbAppend(world->changedShapes) = shape;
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
      return 0.0f;
  }
}

// Places the shape and returns the space in which it may make contacts during the step. Scenery carries the
// limbs' wide margin, so that limbs do not pair up with each other needlessly.
static inline tbBounds placeShape(tbShape* shape, const tbBody* body) {
  tbPlaceSolid(&shape->solid, &shape->geometry, transformOf(body));
  float margin = body->type == tb_dynamicBody ? 0.5f * TB_CONTACT_MARGIN : TB_LIMB_MARGIN;
  return sweep(inflate(tbSolidBounds(&shape->solid), margin + body->turn * shape->armLength), body->travel);
}

static void loosenBounds(tbEmbeddedWorld* world, tbShape* shape, const tbBody* body, tbBounds bounds) {
  shape->looseBounds = sweep(inflate(bounds, SLACK), scale(STEPS_OF_SLACK, body->travel));
  if (body->type == tb_dynamicBody) world->dynamicCategories |= shape->filter.category;
}

int tbCreateShape(tbEmbeddedWorld* world, int bodyIndex, const tbShapeDef* def) {
  int index = tbAcquire(world->shapes, world->spareShapes);
  if (index == world->shapeChanges.count) *tbAppend(world->shapeChanges) = tb_unchanged;

  const tbBody* body = &world->bodies.items[bodyIndex];
  tbShape* shape = &world->shapes.items[index];
  *shape = (tbShape){
      .armLength = armLengthOf(&def->geometry, body->motion.localCenter),
      .body = bodyIndex,
      .nextShape = TB_NONE,
      .geometry = def->geometry,
      .filter = def->filter,
  };
  loosenBounds(world, shape, body, placeShape(shape, body));
  shape->leaf = tbTree_Add(treeOf(world, shape), shape->looseBounds, shape->filter.category, index);
  markChanged(world, index, tb_replaced);
  return index;
}

void tbDestroyShape(tbEmbeddedWorld* world, int index) {
  tbShape* shape = &world->shapes.items[index];
  tbTree_Remove(treeOf(world, shape), shape->leaf);
  shape->body = TB_NONE;
  markChanged(world, index, tb_replaced);
  *tbAppend(world->spareShapes) = index;
}

static void moveLeaf(tbEmbeddedWorld* world, int index, const tbBody* body, tbBounds bounds, tbShapeChange change) {
  tbShape* shape = &world->shapes.items[index];
  loosenBounds(world, shape, body, bounds);
  tbTree_Update(treeOf(world, shape), shape->leaf, shape->looseBounds, shape->filter.category);
  markChanged(world, index, change);
}

void tbResetShapes(tbEmbeddedWorld* world, int bodyIndex, tbShapeChange change) {
  tbBody* body = &world->bodies.items[bodyIndex];
  body->travel = zeroVec3();
  body->turn = 0.0f;
  for (int i = body->firstShape; i != TB_NONE; i = world->shapes.items[i].nextShape) {
    moveLeaf(world, i, body, placeShape(&world->shapes.items[i], body), change);
  }
}

static void predictMotion(tbBody* body, const tbWorldSettings* settings) {
  const tbBodyMotion* motion = &body->motion;
  float dt = settings->enableContinuous ? settings->timeStep : 0.0f;
  Vec3 velocity = motion->linearVelocity;
  if (body->type == tb_dynamicBody) {
    Vec3 acceleration = addScaled(scale(motion->gravityScale, settings->gravity), motion->inverseMass, motion->force);
    velocity = addScaled(velocity, dt, acceleration);
    float limit = settings->maxLinearSpeed;
    if (dot(velocity, velocity) > limit * limit) velocity = scale(limit / length(velocity), velocity);
  }
  body->travel = scale(dt, velocity);
  body->turn = minimum(dt * length(motion->angularVelocity), 1.0f);
}

// Bounds made for a bullet would pair it with half the world after it has stopped.
static bool isTooLoose(const tbShape* shape, tbBounds needed) {
  Vec3 ones = {1.0f, 1.0f, 1.0f};
  float have = dot(ones, sub(shape->looseBounds.high, shape->looseBounds.low));
  return have > (1.0f + STEPS_OF_SLACK) * dot(ones, sub(needed.high, needed.low)) + 12.0f * SLACK;
}

void tbSweepShapes(tbEmbeddedWorld* world) {
  for (int b = 0; b < world->steppedBodies.count; b++) {
    tbBody* body = &world->bodies.items[world->steppedBodies.items[b]];
    predictMotion(body, &world->settings);
    for (int i = body->firstShape; i != TB_NONE; i = world->shapes.items[i].nextShape) {
      tbShape* shape = &world->shapes.items[i];
      tbBounds bounds = placeShape(shape, body);
      if (!encloses(&shape->looseBounds, &bounds) || isTooLoose(shape, bounds))
        moveLeaf(world, i, body, bounds, tb_moved);
    }
  }
}
