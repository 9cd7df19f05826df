#include "embedded/collision/collide.h"

// Capsules within about six degrees of parallel touch along a line, which takes two points to hold.
#define PARALLEL_SINE_SQUARED 0.01f

void tbClosestOnSegments(Vec3 a1, Vec3 a2, Vec3 b1, Vec3 b2, float* alongA, float* alongB) {
  Vec3 u = sub(a2, a1), v = sub(b2, b1), across = cross(u, v);
  float area = dot(across, across);
  bool isSkew = area > 1e-10f * dot(u, u) * dot(v, v);
  float onLine = isSkew ? clamp(dot(cross(sub(b1, a1), v), across) / area, 0.0f, 1.0f) : 0.0f;
  *alongB = projectOntoSegment(addScaled(a1, onLine, u), b1, v);
  *alongA = projectOntoSegment(addScaled(b1, *alongB, v), a1, u);
}

// The stretch of B that lies beside A, if they are parallel and the normal crosses them.
static bool findSharedStretch(const tbPlacedCapsule* a, const tbPlacedCapsule* b, Vec3 normal, float stretch[2]) {
  Vec3 u = sub(a->b, a->a), v = sub(b->b, b->a), across = cross(u, v);
  float uu = dot(u, u), slope = dot(u, normal);
  if (!(dot(across, across) < PARALLEL_SINE_SQUARED * uu * dot(v, v))) return false;
  if (slope * slope > PARALLEL_SINE_SQUARED * uu) return false;
  stretch[0] = projectOntoSegment(a->a, b->a, v);
  stretch[1] = projectOntoSegment(a->b, b->a, v);
  return fabsf(stretch[1] - stretch[0]) > 0.01f;
}

void tbCollideCapsules(tbTouch* touch, const tbPlacedCapsule* a, const tbPlacedCapsule* b, float reach) {
  float alongA, alongB;
  tbClosestOnSegments(a->a, a->b, b->a, b->b, &alongA, &alongB);
  Vec3 onA = lerp(a->a, a->b, alongA), between = sub(lerp(b->a, b->b, alongB), onA);
  float gap = length(between), radii = a->radius + b->radius;
  touch->distance = gap - radii;
  if (touch->distance > reach) return;

  Vec3 u = sub(a->b, a->a), v = sub(b->b, b->a);
  touch->normal = gap > 1e-6f ? scale(1.0f / gap, between) : normalizeOr(cross(u, v), perpendicular(isZero(u) ? v : u));

  float stretch[2];
  int count = findSharedStretch(a, b, touch->normal, stretch) ? 2 : 1;
  for (int i = 0; i < count; i++) {
    Vec3 core = lerp(b->a, b->b, count == 2 ? stretch[i] : alongB);
    addTouchPoint(touch, subScaled(core, b->radius, touch->normal), dot(sub(core, onA), touch->normal) - radii, reach);
  }
}
