// Contacts are planned along a straight path, but within a step the solver can turn a bullet aside into a wall that
// was not on it, or stop one corner by spinning the rest through. A mesh has no inside from which to push it back. So
// after the step, a shape whose middle has gone through static scenery is put back where it arrived.
#include "embedded/world.h"
#include "geometry/cast.h"

// A shape that moves less than this share of its inner radius is safe with its contacts.
#define SAFE_SHARE 0.25f

typedef struct Path {
  tbSphere start;
  Vec3 move;
} Path;

typedef struct Stop {
  float excess; // the share of the move to take back
  Vec3 move, normal;
} Stop;

// A convex shape pushes a body back out by itself, unless that has gone past its middle.
static float safeDepthIn(const tbSolid* solid) {
  return solid->type == tb_meshSolid ? 0.0f : tbInnerRadius(solid);
}

static void findStop(Stop* stop, Path path, const tbShape* wall, const tbBody* scenery) {
  float distance = length(path.move), safeDepth = safeDepthIn(&wall->solid);
  if (distance <= safeDepth) return;
  tbPlaced placed = tbPlace(&wall->geometry, transformOf(scenery));
  tbImpact impact;
  tbCastRayAtFronts(widen(path.start.center), unitD(widen(path.move)), distance, &placed, &impact);
  if (impact.distance > (double)distance) return;
  Vec3 normal = narrow(unitD(tbPlaced_TurnOut(&placed, impact.normal)));
  float time = (float)impact.distance / distance, closing = -dot(normal, path.move);
  if (!((1.0f - time) * closing > safeDepth)) return;
  float excess = minimum(1.0f, 1.0f - time + path.start.radius / closing);
  if (excess > stop->excess) *stop = (Stop){excess, path.move, normal};
}

// Its shapes are still placed where the step began.
static Path pathOf(const tbShape* shape, const tbBody* body) {
  tbSolid now;
  tbPlaceSolid(&now, &shape->geometry, transformOf(body));
  tbSphere start = {tbMiddleOf(&shape->solid), tbInnerRadius(&shape->solid)};
  return (Path){start, sub(tbMiddleOf(&now), start.center)};
}

static bool isFast(const tbBody* body, float timeStep) {
  Vec3 late = scale(timeStep, body->motion.linearVelocity);
  float move = squareRoot(maximum(dot(late, late), dot(body->travel, body->travel)));
  for (const tbShape* shape = body->shapes; shape < body->shapes + body->shapeCount; shape++) {
    if (move + body->turn * shape->armLength > SAFE_SHARE * tbInnerRadius(&shape->solid)) return true;
  }
  return false;
}

static void undoTunnelling(tbEmbeddedWorld* world, int index) {
  tbBody* body = &world->bodies.items[index];
  Stop stop = {0};
  const tbPair *pair = world->pairs.items + tbFirstPairFrom(world, index),
               *end = world->pairs.items + world->pairs.count;
  for (; pair < end && bodyOfShape(pair->shapeB) == index; pair++) {
    const tbBody* scenery = &world->bodies.items[bodyOfShape(pair->shapeA)];
    if (scenery->type != tb_staticBody) continue;
    const tbShape *wall = shapeAt(world, pair->shapeA), *shape = shapeAt(world, pair->shapeB);
    if (wall->solid.type == tb_planeSolid || !overlaps(&wall->bounds, &shape->bounds)) continue;
    float longestMove = length(sub(body->motion.center, tbMiddleOf(&shape->solid))) + shape->armLength;
    if (longestMove > safeDepthIn(&wall->solid)) findStop(&stop, pathOf(shape, body), wall, scenery);
  }
  if (stop.excess == 0.0f) return;
  tbPlaceBody(body, (tbTransform){subScaled(body->motion.origin, stop.excess, stop.move), body->motion.rotation});
  // It keeps its speed, to bounce in the next step, unless it was already at the wall and contacts failed to stop it.
  float closing = -dot(stop.normal, body->motion.linearVelocity);
  if (stop.excess == 1.0f && closing > 0.0f) {
    body->motion.linearVelocity = addScaled(body->motion.linearVelocity, closing, stop.normal);
  }
}

void tbUndoTunnelling(tbEmbeddedWorld* world, tbRange range) {
  for (int i = range.first; i < range.end; i++) {
    int index = world->steppedBodies.items[i];
    const tbBody* body = &world->bodies.items[index];
    bool isContinuous = world->settings.enableContinuous || body->isBullet;
    if (isContinuous && body->type == tb_dynamicBody && isFast(body, world->settings.timeStep))
      undoTunnelling(world, index);
  }
}
