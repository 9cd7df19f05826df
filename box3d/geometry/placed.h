// A shape at a place in the world. Casts work in its frame, where numbers are small.
#pragma once

#include "geometry/bounds.h"
#include "geometry/distance.h"

// Shapes nearer than this overlap.
#define TB_QUERY_GAP 1e-7

// The frame's origin is a sphere's or a box's centre, or a capsule's first. Other shapes keep their body's frame.
typedef struct tbPlaced {
  Vec3d origin;
  const tbGeometry* geometry;
  Mat3 axes;
} tbPlaced;

// All that lies within a radius of the hull of some points.
typedef struct tbConvex {
  tbCloud core;
  double radius;
} tbConvex;

#define TB_BOX_CORNERS 8

tbPlaced tbPlace(const tbGeometry* geometry, tbTransform transform);

// In the world, with room for every rounding error of a cast.
tbBounds tbPlaced_GetBounds(const tbPlaced* placed);

// A sphere, capsule, box or hull in its placed frame.
tbConvex tbGetConvex(const tbGeometry* geometry, Vec3 storage[TB_BOX_CORNERS]);

static inline bool tbIsConvex(const tbGeometry* geometry) {
  return geometry->type != tb_plane && geometry->type != tb_mesh;
}

static inline Vec3d tbPlaced_TurnOut(const tbPlaced* placed, Vec3d v) {
  const Mat3* axes = &placed->axes;
  return addScaledD(addScaledD(scaleD(v.x, widen(axes->x)), v.y, widen(axes->y)), v.z, widen(axes->z));
}

static inline Vec3d tbPlaced_TurnIn(const tbPlaced* placed, Vec3d v) {
  const Mat3* axes = &placed->axes;
  return (Vec3d){dotD(widen(axes->x), v), dotD(widen(axes->y), v), dotD(widen(axes->z), v)};
}

static inline Vec3d tbPlaced_ToWorld(const tbPlaced* placed, Vec3d point) {
  return addD(placed->origin, tbPlaced_TurnOut(placed, point));
}

static inline Vec3d tbPlaced_ToLocal(const tbPlaced* placed, Vec3d point) {
  return tbPlaced_TurnIn(placed, subD(point, placed->origin));
}

// Bounds that rounding to floats has only made larger, and that hold whatever overlaps the exact ones.
static inline tbBounds safeBoundsAround(Vec3d center, Vec3 halfSize) {
  Vec3 rounded = narrow(center), error = scale(3e-7f, add(absVec3(rounded), halfSize));
  return inflate(boundsAround(rounded, add(halfSize, error)), (float)(2.0 * TB_QUERY_GAP));
}
