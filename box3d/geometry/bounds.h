#pragma once

#include "core/scalar.h"

typedef struct tbBounds {
  Vec3 low, high;
} tbBounds;

// Overlaps nothing that is finite, and adds nothing to a union.
static inline tbBounds emptyBounds(void) {
  return (tbBounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline tbBounds boundsAround(Vec3 center, Vec3 halfSize) {
  return (tbBounds){sub(center, halfSize), add(center, halfSize)};
}

static inline Vec3 boundsCenter(tbBounds b) {
  return scale(0.5f, add(b.low, b.high));
}

// Bit i of the index picks the high side on axis i.
static inline Vec3 boundsCorner(tbBounds b, int index) {
  return (Vec3){index & 1 ? b.high.x : b.low.x, index & 2 ? b.high.y : b.low.y, index & 4 ? b.high.z : b.low.z};
}

static inline tbBounds unite(tbBounds a, tbBounds b) {
  return (tbBounds){minVec3(a.low, b.low), maxVec3(a.high, b.high)};
}

static inline tbBounds inflate(tbBounds b, float margin) {
  Vec3 m = {margin, margin, margin};
  return (tbBounds){sub(b.low, m), add(b.high, m)};
}

static inline tbBounds sweep(tbBounds b, Vec3 travel) {
  return (tbBounds){add(b.low, minVec3(travel, zeroVec3())), add(b.high, maxVec3(travel, zeroVec3()))};
}

// These two combine their tests without branches, which would be hard to predict.
static inline bool overlaps(const tbBounds* a, const tbBounds* b) {
  return (a->low.x <= b->high.x) & (b->low.x <= a->high.x) & (a->low.y <= b->high.y) & (b->low.y <= a->high.y) &
         (a->low.z <= b->high.z) & (b->low.z <= a->high.z);
}

static inline bool encloses(const tbBounds* outer, const tbBounds* inner) {
  return (outer->low.x <= inner->low.x) & (outer->low.y <= inner->low.y) & (outer->low.z <= inner->low.z) &
         (inner->high.x <= outer->high.x) & (inner->high.y <= outer->high.y) & (inner->high.z <= outer->high.z);
}

static inline float halfArea(tbBounds b) {
  Vec3 size = sub(b.high, b.low);
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

// For one or more points.
static inline tbBounds boundsOfPoints(const Vec3* points, int count) {
  tbBounds bounds = {points[0], points[0]};
  for (int i = 1; i < count; i++) bounds = unite(bounds, (tbBounds){points[i], points[i]});
  return bounds;
}
