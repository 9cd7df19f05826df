// Vectors in double precision, for the builders of hulls and meshes.
#pragma once

#include "core/scalar.h"

typedef struct Precise3 {
  double x, y, z;
} Precise3;

static inline Precise3 widen(Vec3 v) {
  return (Precise3){(double)v.x, (double)v.y, (double)v.z};
}

static inline Vec3 narrow(Precise3 v) {
  return (Vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline Precise3 preciseAdd(Precise3 a, Precise3 b) {
  return (Precise3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Precise3 preciseSub(Precise3 a, Precise3 b) {
  return (Precise3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Precise3 preciseScale(double s, Precise3 v) {
  return (Precise3){s * v.x, s * v.y, s * v.z};
}

static inline double preciseDot(Precise3 a, Precise3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Precise3 preciseCross(Precise3 a, Precise3 b) {
  return (Precise3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double preciseLength(Precise3 v) {
  return sqrt(preciseDot(v, v));
}

// For vectors other than zero.
static inline Precise3 preciseUnit(Precise3 v) {
  return preciseScale(1.0 / preciseLength(v), v);
}

static inline Precise3 spanOf(Vec3 from, Vec3 to) {
  return preciseSub(widen(to), widen(from));
}

// Along the normal of an anticlockwise triangle, and twice as long as its area.
static inline Precise3 areaVector(Vec3 a, Vec3 b, Vec3 c) {
  return preciseCross(spanOf(a, b), spanOf(a, c));
}
