// The narrow phase: keeps a manifold for each pair that touches, or may touch within the step.
#include "embedded/world.h"

// Pairs that close by more than this in a step are advanced to where they meet.
#define FAST_TRAVEL 0.04f
#define MEETING_GAP 0.005f
#define MAX_ADVANCES 8

typedef struct Side {
  const tbShape* shape;
  const tbBody* body;
} Side;

void tbReleaseManifold(tbEmbeddedWorld* world, tbPair* pair) {
  if (pair->manifold != TB_NONE) *tbAppend(world->spareManifolds) = pair->manifold;
  pair->manifold = TB_NONE;
}

// A distant pair's closest points say little of how it will meet: a bullet would glance off the plane of a
// corner that it was going to miss. So B is moved along its path, by conservative advancement (Mirtich).
// Returns the share of the travel at which `touch` then stands.
static float advanceToMeeting(tbTouch* touch, const tbSolid* a, const tbSolid* b, Vec3 travel, float reach) {
  float time = 0.0f;
  for (int i = 0; i < MAX_ADVANCES && time < 1.0f && touch->distance > MEETING_GAP; i++) {
    float closing = -dot(travel, touch->normal);
    if (closing <= 0.0f) {
      if (time > 0.0f) touch->count = 0;
      break;
    }
    time = minimum(1.0f, time + (touch->distance - 0.5f * MEETING_GAP) / closing);
    tbSolid moved = *b;
    tbShiftSolid(&moved, scale(time, travel));
    tbCollide(touch, a, &moved, reach);
    if (touch->distance > reach) break;
  }
  return time;
}

// Returns the number of points found.
static int findPoints(Side a, Side b, Vec3* normal, tbContactPoint* points) {
  bool isLimbOnScenery = a.body->type != tb_dynamicBody && b.body->jointCount > 0;
  float margin = (isLimbOnScenery ? TB_LIMB_MARGIN : TB_CONTACT_MARGIN) + a.body->turn * a.shape->armLength +
                 b.body->turn * b.shape->armLength;
  Vec3 travel = sub(b.body->travel, a.body->travel);
  float distance = length(travel), reach = margin + distance;

  tbTouch touch;
  tbCollide(&touch, &a.shape->solid, &b.shape->solid, reach);
  if (touch.distance > reach) return 0;
  bool isFast = distance > FAST_TRAVEL && a.shape->solid.type != tb_planeSolid;
  float time = isFast ? advanceToMeeting(&touch, &a.shape->solid, &b.shape->solid, travel, reach) : 0.0f;

  int count = 0;
  float closing = maximum(0.0f, -dot(travel, touch.normal));
  Vec3 centerB = addScaled(b.body->motion.center, time, travel);
  for (const tbTouchPoint* point = touch.points; point < touch.points + touch.count; point++) {
    float separation = point->separation + time * closing;
    if (separation > margin + closing) continue;
    points[count++] = (tbContactPoint){
        .armA = sub(subScaled(point->position, point->separation, touch.normal), a.body->motion.center),
        .armB = sub(point->position, centerB),
        .separation = separation,
    };
  }
  *normal = touch.normal;
  return count;
}

// Each old point hands its impulses to the nearest new one, so the pair's load carries over whole even when
// the points change.
static void inheritImpulses(tbContactPoint* points, int count, const tbManifold* old) {
  for (const tbContactPoint* from = old->points; from < old->points + old->pointCount; from++) {
    if (from->normalImpulse == 0.0f) continue;
    tbContactPoint* heir = points;
    float nearest = INFINITY;
    for (tbContactPoint* to = points; count > 1 && to < points + count; to++) {
      Vec3 onA = sub(to->armA, from->armA), onB = sub(to->armB, from->armB);
      float distance = minimum(dot(onA, onA), dot(onB, onB));
      if (distance < nearest) heir = to;
      nearest = minimum(nearest, distance);
    }
    heir->normalImpulse += from->normalImpulse;
    heir->frictionImpulse = add(heir->frictionImpulse, from->frictionImpulse);
  }
}

static float rollingRadius(Side side) {
  return side.shape->solid.type == tb_rodSolid ? side.shape->solid.rod.radius : 0.0f;
}

static void updatePair(tbEmbeddedWorld* world, tbPair* pair) {
  Side first = {&world->shapes.items[pair->shapeA], &world->bodies.items[pair->bodyA]};
  Side second = {&world->shapes.items[pair->shapeB], &world->bodies.items[pair->bodyB]};
  bool isSwapped = second.body->type != tb_dynamicBody;
  Side a = isSwapped ? second : first, b = isSwapped ? first : second;

  Vec3 normal;
  tbContactPoint points[TB_MAX_CONTACT_POINTS];
  int count = findPoints(a, b, &normal, points);
  if (count == 0) {
    tbReleaseManifold(world, pair);
    return;
  }

  bool isNew = pair->manifold == TB_NONE;
  if (isNew) pair->manifold = tbAcquire(world->manifolds, world->spareManifolds);
  tbManifold* manifold = &world->manifolds.items[pair->manifold];
  if (isNew || dot(manifold->normal, normal) < 0.5f) *manifold = (tbManifold){0};
  inheritImpulses(points, count, manifold);
  for (int i = 0; i < count; i++) manifold->points[i] = points[i];
  for (int i = count; i < manifold->pointCount; i++) manifold->points[i] = (tbContactPoint){0};

  manifold->pointCount = count;
  manifold->normal = normal;
  manifold->friction = squareRoot(a.body->friction * b.body->friction);
  manifold->restitution = maximum(a.body->restitution, b.body->restitution);
  manifold->isLimb = a.body->jointCount + b.body->jointCount > 0 ? 1.0f : 0.0f;
  manifold->rollingArm =
      maximum(a.body->rollingResistance, b.body->rollingResistance) * maximum(rollingRadius(a), rollingRadius(b));
  if (manifold->rollingArm == 0.0f) manifold->rollingImpulse = zeroVec3();
}

// Wakes `other` if an awake body acts on it, and returns whether it had been asleep. What rides on a moving
// kinematic body must stay awake however slowly that goes.
static bool disturb(tbEmbeddedWorld* world, int body, int other) {
  const tbBody* bodies = world->bodies.items;
  if (!isAwake(world, body) || bodies[other].type != tb_dynamicBody) return false;
  bool wasAsleep = !isAwake(world, other);
  if (wasAsleep || bodies[body].type == tb_kinematicBody) tbWakeBody(world, other);
  return wasAsleep;
}

static bool disturbEachOther(tbEmbeddedWorld* world, int a, int b) {
  return disturb(world, a, b) || disturb(world, b, a);
}

bool tbUpdateContacts(tbEmbeddedWorld* world) {
  bool hasWoken = false;
  for (int i = 0; i < world->joints.count; i++) {
    const tbJoint* joint = &world->joints.items[i];
    if (joint->isActive) hasWoken |= disturbEachOther(world, joint->bodies[0], joint->bodies[1]);
  }
  for (int i = 0; i < world->pairs.count; i++) {
    tbPair* pair = &world->pairs.items[i];
    if (!isAwake(world, pair->bodyA) && !isAwake(world, pair->bodyB)) continue;
    updatePair(world, pair);
    if (pair->manifold != TB_NONE) hasWoken |= disturbEachOther(world, pair->bodyA, pair->bodyB);
  }
  return hasWoken;
}
