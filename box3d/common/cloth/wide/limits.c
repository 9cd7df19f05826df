// The constraints on single vertices: swing limits, the backstop, the wearer's capsules and contacts. A later one
// has its way over an earlier one.
#include "common/cloth/wide/fields.h"

// How fast a vertex leaves a place where it should not be. Moving it out at once would fling it.
#define RECOVERY_SPEED 2.0f
// A cape should slide over a leg, and not be wound round it.
#define WEARER_FRICTION 0.1f

// A limit that some lanes may have crossed.
typedef struct Barrier {
  Mask isCrossed;
  Vec3 normal; // the way back
  Real depth;
  Vec3 travel;
} Barrier;

TB_INLINE void holdBack(tbCloth* cloth, const tbSubstep* substep, int at, Barrier barrier, float friction) {
  Vec3 position = load3(cloth->position, at);
  Vec3 travel = sub(sub(position, load3(cloth->previous, at)), barrier.travel);
  Real leaving = dot(travel, barrier.normal);
  Real push = positivePart(minimum(barrier.depth, RECOVERY_SPEED * substep->seconds - leaving));
  Vec3 held = addScaled(position, push, barrier.normal);
  if (friction > 0.0f) held = sub(held, clampLength(subScaled(travel, leaving, barrier.normal), friction * push));
  store3(cloth->position, at, chooseVec3(barrier.isCrossed, held, position));
}

static void solveSwing(tbCloth* cloth, const tbSubstep* substep) {
  forEachVertexBlock(at, cloth) {
    Real x = load(cloth->restX, at), y = load(cloth->restY, at);
    Vec3 home = sub(placeIn(&substep->pin, x, y), load3(cloth->position, at));
    Real squared = dot(home, home), limit = substep->swingScale * load(cloth->swing, at);
    Mask isCrossed = (squared > limit * limit) & isFreeAt(cloth, at);
    if (!anyLane(isCrossed)) continue;
    Real distance = squareRoot(squared);
    Barrier barrier = {isCrossed, directionOf(home, distance), distance - limit, placeIn(&substep->pinTravel, x, y)};
    holdBack(cloth, substep, at, barrier, 0.0f);
  }
}

static void solveBackstop(tbCloth* cloth, const tbSubstep* substep) {
  Vec3 front = splat3(substep->front), origin = splat3(substep->pin.origin);
  forEachVertexBlock(at, cloth) {
    Real depth = dot(front, sub(origin, load3(cloth->position, at))) - cloth->def.backstop;
    Mask isCrossed = (depth > 0.0f) & isFreeAt(cloth, at);
    if (!anyLane(isCrossed)) continue;
    Vec3 travel = placeIn(&substep->pinTravel, load(cloth->restX, at), load(cloth->restY, at));
    holdBack(cloth, substep, at, (Barrier){isCrossed, front, depth, travel}, 0.0f);
  }
}

static void solveCapsule(tbCloth* cloth, const tbSubstep* substep, const tbMovingCapsule* capsule) {
  Segment axis = segmentBetween(capsule->now.centerA, capsule->now.centerB);
  float radius = capsule->now.radius + cloth->def.thickness;
  forEachVertexBlock(at, cloth) {
    Real share;
    Vec3 offset = offsetFrom(&axis, load3(cloth->position, at), &share);
    Real squared = dot(offset, offset);
    Mask isCrossed = (squared < radius * radius) & isFreeAt(cloth, at);
    if (!anyLane(isCrossed)) continue;
    Real distance = squareRoot(squared);
    Vec3 travel = addScaled(scale(1.0f - share, splat3(capsule->travelA)), share, splat3(capsule->travelB));
    Barrier barrier = {isCrossed, directionOf(offset, distance), radius - distance, travel};
    holdBack(cloth, substep, at, barrier, WEARER_FRICTION);
  }
}

static void solveContacts(tbCloth* cloth, const tbSubstep* substep, const tbContactField* contacts) {
  forEachVertexBlock(at, cloth) {
    Mask isNear = load(contacts->gap, at) < NO_GAP;
    if (!anyLane(isNear)) continue;
    Vec3 normal = load3(contacts->normal, at), travel = load3(contacts->travel, at);
    Vec3 atStart = subScaled(load3(cloth->position, at), splat((float)substep->number), travel);
    Real depth = load(contacts->level, at) - dot(normal, atStart);
    Mask isCrossed = isNear & (depth > 0.0f);
    if (anyLane(isCrossed))
      holdBack(cloth, substep, at, (Barrier){isCrossed, normal, depth, travel}, cloth->def.friction);
  }
}

void TB_WIDE(tbSolveLimits)(tbCloth* cloth, tbSubstep* substep) {
  if (cloth->def.swingBottom >= 0.0f) solveSwing(cloth, substep);
  if (cloth->def.backstop >= 0.0f) solveBackstop(cloth, substep);
  for (int i = 0; i < substep->capsuleCount; i++) solveCapsule(cloth, substep, &substep->capsules[i]);
  if (!substep->hasContacts) return;
  for (int i = TB_CLOTH_CONTACTS - 1; i >= 0; i--) solveContacts(cloth, substep, &cloth->contacts[i]);
}
