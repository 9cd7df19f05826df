// A convex shape on its way past pieces of scenery, which are brought into its frame to meet it.
#pragma once

#include "embedded/collision/polytope.h"

typedef struct tbMover {
  tbFrame frame;
  const tbHull* hull; // NULL for a capsule
  tbPlacedCapsule capsule;
  Vec3 center;
  tbBounds bounds;
  tbBoxHull boxHull;
} tbMover;

void tbMakeMover(tbMover* mover, const tbSolid* solid);

static inline bool isSphere(const tbMover* mover) {
  return mover->hull == NULL && isZero(sub(mover->capsule.a, mover->capsule.b));
}

// Its deepest point as seen from a surface with that normal.
static inline Vec3 lowestPoint(const tbMover* mover, Vec3 normal) {
  return mover->hull != NULL ? tbHullSupport(mover->hull, negate(normal))
                             : capsuleSupport(&mover->capsule, negate(normal));
}

// Its side that faces a surface with that normal.
void tbGetUnderside(tbPolygon* polygon, const tbMover* mover, Vec3 normal);

// The share of the travel after which a gap along the normal has closed; zero if it never will.
static inline float meetingTime(float gap, Vec3 normal, Vec3 travel) {
  float closing = -dot(normal, travel);
  return gap > 0.0f && closing > 0.0f ? minimum(1.0f, gap / closing) : 0.0f;
}

// The same, for a face that rises from the floor that the mover is on. The two meet at the very foot of that face,
// and gravity aims the travel a little short of it, so this goes on until the mover would be well over the face.
static inline float climbingTime(float gap, Vec3 normal, Vec3 travel) {
  return meetingTime(gap + 0.02f, normal, travel);
}

// How a triangle and the mover lie nearest, or overlap least.
typedef struct tbNearest {
  tbAxis axis;       // from the triangle to the mover
  uint64_t vertices; // those of a hull that touch; empty where the axis is the triangle's own normal
  Vec3 point;        // on the mover
} tbNearest;

// May stop at any axis whose gap is wider than `reach`.
tbNearest tbFindNearest(const tbMover* mover, const tbPolygon* triangle, float reach);

// Whether a point is over the triangle, give or take the slop.
bool tbIsOverTriangle(const Vec3 corners[3], Vec3 normal, Vec3 point);
