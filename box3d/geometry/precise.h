// Vectors of doubles, for geometry that must tell 0.1 mm apart at 100 km.
#pragma once

#include "core/scalar.h"

typedef tbVec3d Vec3d;

static inline double minD(double a, double b) {
  return a < b ? a : b;
}

static inline double maxD(double a, double b) {
  return a > b ? a : b;
}

static inline Vec3d widen(Vec3 v) {
  return (Vec3d){(double)v.x, (double)v.y, (double)v.z};
}

static inline Vec3 narrow(Vec3d v) {
  return (Vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline Vec3d addD(Vec3d a, Vec3d b) {
  return (Vec3d){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3d subD(Vec3d a, Vec3d b) {
  return (Vec3d){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3d scaleD(double s, Vec3d v) {
  return (Vec3d){s * v.x, s * v.y, s * v.z};
}

static inline Vec3d addScaledD(Vec3d a, double s, Vec3d b) {
  return addD(a, scaleD(s, b));
}

static inline double dotD(Vec3d a, Vec3d b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3d crossD(Vec3d a, Vec3d b) {
  return (Vec3d){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double lengthD(Vec3d v) {
  return sqrt(dotD(v, v));
}

// For vectors other than zero.
static inline Vec3d unitD(Vec3d v) {
  return scaleD(1.0 / lengthD(v), v);
}

// Exact, unless the two differ in size by more than 2^29.
static inline Vec3d offsetBetween(Vec3 from, Vec3 to) {
  return subD(widen(to), widen(from));
}

// Along the normal of an anticlockwise triangle, and twice as long as its area.
static inline Vec3d areaVector(Vec3 a, Vec3 b, Vec3 c) {
  return crossD(offsetBetween(a, b), offsetBetween(a, c));
}
