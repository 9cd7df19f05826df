// Finds where two solids touch. Each pair of types has a file of its own.
#pragma once

#include "embedded/collision/solid.h"
#include "embedded/collision/touch.h"

// Finds the points within `reach`. The normal is set whenever the distance is within it.
void tbCollide(tbTouch* touch, const tbSolid* a, const tbSolid* b, float reach);

void tbCollideCapsules(tbTouch* touch, const tbPlacedCapsule* a, const tbPlacedCapsule* b, float reach);
void tbCollideBoxAndCapsule(tbTouch* touch, const tbPlacedBox* a, const tbPlacedCapsule* b, float reach);
void tbCollideBoxes(tbTouch* touch, const tbPlacedBox* a, const tbPlacedBox* b, float reach);
void tbCollideHulls(tbTouch* touch, const tbPlacedHull* a, const tbPlacedHull* b, float reach);
void tbCollideHullAndCapsule(tbTouch* touch, const tbPlacedHull* a, const tbPlacedCapsule* b, float reach);
void tbCollidePlaneAndHull(tbTouch* touch, tbPlane a, const tbPlacedHull* b, float reach);

// Slides points on a cylinder's facets round to where the normal passes through its axis, as it would for the
// cylinder itself. Anywhere else its spin would kick it. Does nothing for other hulls.
void tbSmoothTouch(tbTouch* touch, const tbPlacedHull* hull, Vec3 shift);

// The fractions along two segments at which they come closest.
void tbClosestOnSegments(Vec3 a1, Vec3 a2, Vec3 b1, Vec3 b2, float* alongA, float* alongB);

// The corners, in order around it, of the box's face that looks most nearly along the direction.
void tbFaceToward(const tbPlacedBox* box, Vec3 direction, Vec3 corners[4]);

// The ends of the box's edge that runs along one of its axes and lies farthest in the direction.
void tbEdgeToward(const tbPlacedBox* box, int axis, Vec3 direction, Vec3 ends[2]);

// The fraction along a segment at which it comes closest to the point.
static inline float projectOntoSegment(Vec3 point, Vec3 start, Vec3 span) {
  float lengthSquared = dot(span, span);
  return lengthSquared > 1e-12f ? clamp(dot(sub(point, start), span) / lengthSquared, 0.0f, 1.0f) : 0.0f;
}

// Whether the bounds lie wholly over one face of the box, with this point of them outside it.
static inline bool findFaceUnder(const tbPlacedBox* box, tbBounds bounds, Vec3 point, tbPlane* face) {
  Mat3 axes = box->axes, sizes = absMat3(axes);
  Vec3 middle = mulTransposed(axes, sub(lerp(bounds.low, bounds.high, 0.5f), box->center));
  Vec3 extent = mulTransposed(sizes, scale(0.5f, sub(bounds.high, bounds.low)));
  Vec3 overhang = sub(add(absVec3(middle), extent), box->halfExtents);
  if ((overhang.x > 0.0f) + (overhang.y > 0.0f) + (overhang.z > 0.0f) != 1) return false;
  int axis = largestAxis(overhang);
  Vec3 normal = scale(signOf(component(middle, axis)), column(axes, axis));
  *face = (tbPlane){normal, dot(normal, box->center) + component(box->halfExtents, axis)};
  return dot(normal, point) > face->offset;
}
