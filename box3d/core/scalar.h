// algebra.h on plain floats, and the helpers that only scalar code needs.
#pragma once

#include <math.h>

#include "engine.h"

#define TB_INLINE static inline

typedef float Real;
typedef tbVec3 Vec3;
typedef tbQuat Quat;

TB_INLINE Real splat(float value) {
  return value;
}

TB_INLINE Real squareRoot(Real value) {
  return sqrtf(value);
}

TB_INLINE Real minimum(Real a, Real b) {
  return a < b ? a : b;
}

TB_INLINE Real maximum(Real a, Real b) {
  return a > b ? a : b;
}

#include "core/algebra.h"

TB_INLINE float clamp(float value, float low, float high) {
  return minimum(maximum(value, low), high);
}

TB_INLINE float signOf(float value) {
  return value < 0.0f ? -1.0f : 1.0f;
}

TB_INLINE Vec3 minVec3(Vec3 a, Vec3 b) {
  return (Vec3){minimum(a.x, b.x), minimum(a.y, b.y), minimum(a.z, b.z)};
}

TB_INLINE Vec3 maxVec3(Vec3 a, Vec3 b) {
  return (Vec3){maximum(a.x, b.x), maximum(a.y, b.y), maximum(a.z, b.z)};
}

TB_INLINE Vec3 absVec3(Vec3 v) {
  return (Vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

// Times a box's half extents, this gives those of the bounds around the turned box.
TB_INLINE Mat3 absMat3(Mat3 m) {
  return (Mat3){absVec3(m.x), absVec3(m.y), absVec3(m.z)};
}

TB_INLINE Sym3 toSym3(tbSym3 s) {
  return (Sym3){s.xx, s.yy, s.zz, s.xy, s.xz, s.yz};
}

TB_INLINE Vec3 lerp(Vec3 a, Vec3 b, float t) {
  return addScaled(a, t, sub(b, a));
}

TB_INLINE float component(Vec3 v, int axis) {
  return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

TB_INLINE int largestAxis(Vec3 v) {
  return v.x >= v.y && v.x >= v.z ? 0 : v.y >= v.z ? 1 : 2;
}

TB_INLINE Vec3 column(Mat3 m, int axis) {
  return axis == 0 ? m.x : axis == 1 ? m.y : m.z;
}

TB_INLINE Vec3 alongAxis(int axis, float distance) {
  return (Vec3){axis == 0 ? distance : 0.0f, axis == 1 ? distance : 0.0f, axis == 2 ? distance : 0.0f};
}

TB_INLINE bool isZero(Vec3 v) {
  return v.x == 0.0f && v.y == 0.0f && v.z == 0.0f;
}

TB_INLINE Vec3 normalizeOr(Vec3 v, Vec3 fallback) {
  float size = length(v);
  return size > 1e-9f ? scale(1.0f / size, v) : fallback;
}

// Some unit vector at a right angle to v.
TB_INLINE Vec3 perpendicular(Vec3 v) {
  Vec3 across = fabsf(v.x) > fabsf(v.z) ? (Vec3){-v.y, v.x, 0.0f} : (Vec3){0.0f, -v.z, v.y};
  return normalizeOr(across, (Vec3){0.0f, 1.0f, 0.0f});
}

TB_INLINE Vec3 transformPoint(tbTransform t, Vec3 point) {
  return add(t.position, rotate(t.rotation, point));
}

// For angles within pi of zero. The C library's sine differs between platforms, so this sums the series.
TB_INLINE Quat rotationAboutZ(float angle) {
  float half = 0.5f * angle, sine = 1.0f, cosine = 1.0f;
  for (int n = 12; n > 0; n -= 2) {
    sine = 1.0f - sine * half * half / (float)(n * (n + 1));
    cosine = 1.0f - cosine * half * half / (float)(n * (n - 1));
  }
  return (Quat){0.0f, 0.0f, half * sine, cosine};
}

// The axis of the shortest turn that gives q, times its angle.
TB_INLINE Vec3 rotationVector(Quat q) {
  float sine = length(vectorPart(q));
  if (sine < 1e-9f) return zeroVec3();
  float angle = 4.0f * arcTangent(sine / (1.0f + fabsf(q.w)));
  return scale(signOf(q.w) * angle / sine, vectorPart(q));
}
