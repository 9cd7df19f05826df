// A convex shape on its way past pieces of scenery, which are brought into its frame to meet it.
#pragma once

#include "embedded/collision/polytope.h"

typedef struct tbMover {
  tbFrame frame;
  const tbHull* hull; // NULL for a rod
  tbRod rod;
  Vec3 center;
  tbBounds bounds;
  tbBoxHull box;
} tbMover;

void tbMakeMover(tbMover* mover, const tbSolid* solid);

static inline bool isSphere(const tbMover* mover) {
  return mover->hull == NULL && isZero(sub(mover->rod.a, mover->rod.b));
}

// Its deepest point as seen from a surface with that normal.
static inline Vec3 lowestPoint(const tbMover* mover, Vec3 normal) {
  return mover->hull != NULL ? tbHullSupport(mover->hull, negate(normal)) : rodSupport(&mover->rod, negate(normal));
}

// Its side that faces a surface with that normal.
void tbGetUnderside(tbPolygon* polygon, const tbMover* mover, Vec3 normal);

// The share of the travel after which a gap along the normal has closed; zero if it never will.
static inline float meetingTime(float gap, Vec3 normal, Vec3 travel) {
  float closing = -dot(normal, travel);
  return gap > 0.0f && closing > 0.0f ? minimum(1.0f, gap / closing) : 0.0f;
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
