// Casts and overlaps against one shape. What they find does not depend on `reach`, which only lets them give up
// early, so they may still report an impact beyond it.
#pragma once

#include "geometry/mesh.h"
#include "geometry/placed.h"

#define TB_MISS ((double)INFINITY)

// In the target's frame.
typedef struct tbImpact {
  double distance; // or TB_MISS
  Vec3d normal;    // out of the target, of any length
  Vec3d point;     // left unset by a ray
} tbImpact;

// A ray passes out of a solid that it starts in, and hits both sides of a triangle.
void tbCastRay(Vec3d origin, Vec3d direction, float reach, const tbPlaced* target, tbImpact* impact);

// The same, but it passes through the backs of triangles.
void tbCastRayAtFronts(Vec3d origin, Vec3d direction, float reach, const tbPlaced* target, tbImpact* impact);

// The mover must be convex. With no direction, this finds whether the two overlap.
void tbCastConvex(const tbPlaced* mover, Vec3d direction, float reach, const tbPlaced* target, tbImpact* impact);

// One of the two must be convex.
bool tbShapesOverlap(const tbPlaced* a, const tbPlaced* b);
