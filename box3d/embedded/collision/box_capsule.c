// A box and a capsule, worked in the box's frame.
#include "embedded/collision/collide.h"

// A normal this close to a face's is treated as that face's, so that a lying capsule gets two points.
#define FACE_COSINE 0.999f

typedef struct Segment {
  Vec3 start, span;
} Segment;

static Vec3 pointAt(Segment s, float t) {
  return addScaled(s.start, t, s.span);
}

static Vec3 offsetFromBox(Vec3 point, Vec3 half) {
  return sub(point, minVec3(maxVec3(point, negate(half)), half));
}

static float slopeAt(Segment s, Vec3 half, float t) {
  return dot(s.span, offsetFromBox(pointAt(s, t), half));
}

// The squared distance's slope rises along the segment, and is linear between the crossings of the box's
// six planes. So narrowing to two neighbouring crossings and interpolating finds its zero exactly.
static float closestFraction(Segment s, Vec3 half) {
  float low = 0.0f, high = 1.0f, lowSlope = slopeAt(s, half, 0.0f), highSlope = slopeAt(s, half, 1.0f);
  if (lowSlope >= 0.0f) return 0.0f;
  if (highSlope <= 0.0f) return 1.0f;
  for (int plane = 0; plane < 6; plane++) {
    float span = component(s.span, plane / 2), side = plane % 2 ? 1.0f : -1.0f;
    if (span == 0.0f) continue;
    float t = (side * component(half, plane / 2) - component(s.start, plane / 2)) / span;
    if (t <= low || t >= high) continue;
    float slope = slopeAt(s, half, t);
    if (slope < 0.0f) {
      low = t;
      lowSlope = slope;
    } else {
      high = t;
      highSlope = slope;
    }
  }
  return low + (high - low) * lowSlope / (lowSlope - highSlope);
}

// Narrows a range of the segment to where it lies between one pair of the box's planes.
static void clipToSlab(Segment s, Vec3 half, int axis, float range[2]) {
  float start = component(s.start, axis), span = component(s.span, axis), limit = component(half, axis);
  if (fabsf(start) <= limit && fabsf(start + span) <= limit) return;
  if (span == 0.0f) {
    range[1] = -1.0f;
    return;
  }
  float first = (-limit - start) / span, second = (limit - start) / span;
  range[0] = maximum(range[0], minimum(first, second));
  range[1] = minimum(range[1], maximum(first, second));
}

// Returns false if no part of the segment is over the face.
static bool touchFace(tbTouch* touch, Segment s, float radius, Vec3 half, int axis, float side, float reach) {
  float range[2] = {0.0f, isZero(s.span) ? 0.0f : 1.0f};
  clipToSlab(s, half, (axis + 1) % 3, range);
  clipToSlab(s, half, (axis + 2) % 3, range);
  if (range[0] > range[1]) return false;

  touch->normal = alongAxis(axis, side);
  for (int i = 0; i < (range[0] < range[1] ? 2 : 1); i++) {
    Vec3 surface = subScaled(pointAt(s, range[i]), radius, touch->normal);
    addTouchPoint(touch, surface, dot(surface, touch->normal) - component(half, axis), reach);
  }
  return true;
}

// A thick capsule that dips past a face's edge is nearest there, and not anywhere over the face.
static bool missesClosestPoint(const tbTouch* touch) {
  for (int i = 0; i < touch->count; i++) {
    if (touch->points[i].separation <= touch->distance + 0.1f * TB_SLOP) return false;
  }
  return true;
}

// The capsule's core is inside the box: leave by the shallowest face, or past an edge if that is much nearer.
static void touchDeeply(tbTouch* touch, Segment s, float radius, Vec3 half, float reach) {
  Vec3 middle = pointAt(s, 0.5f);
  Vec3 faceGaps = sub(absVec3(middle), addScaled(half, 0.5f, absVec3(s.span)));
  int face = largestAxis(faceGaps), edge = TB_NONE;
  float gap = component(faceGaps, face), toBeat = 0.9f * gap + 0.001f;
  for (int axis = 0; axis < 3; axis++) {
    Vec3 normal = normalizeOr(cross(s.span, alongAxis(axis, 1.0f)), zeroVec3());
    float edgeGap = fabsf(dot(normal, middle)) - dot(absVec3(normal), half);
    if (isZero(normal) || edgeGap <= toBeat) continue;
    gap = toBeat = edgeGap;
    edge = axis;
    touch->normal = scale(signOf(dot(normal, middle)), normal);
  }
  touch->distance = gap - radius;

  float alongCapsule = 0.5f;
  if (edge == TB_NONE) {
    float side = signOf(component(middle, face));
    if (touchFace(touch, s, radius, half, face, side, reach)) return;
    touch->normal = alongAxis(face, side);
  } else {
    Vec3 ends[2];
    float alongEdge;
    tbEdgeToward(&(tbPlacedBox){zeroVec3(), axesOf(identityQuat()), half}, edge, touch->normal, ends);
    tbClosestOnSegments(ends[0], ends[1], s.start, pointAt(s, 1.0f), &alongEdge, &alongCapsule);
  }
  addTouchPoint(touch, subScaled(pointAt(s, alongCapsule), radius, touch->normal), touch->distance, reach);
}

void tbCollideBoxAndCapsule(tbTouch* touch, const tbPlacedBox* box, const tbPlacedCapsule* capsule, float reach) {
  Vec3 half = box->halfExtents;
  Segment s = {mulTransposed(box->axes, sub(capsule->a, box->center)),
               mulTransposed(box->axes, sub(capsule->b, capsule->a))};
  Vec3 closest = pointAt(s, closestFraction(s, half)), offset = offsetFromBox(closest, half);
  float gap = length(offset);
  touch->distance = gap - capsule->radius;
  if (touch->distance > reach) return;

  if (gap < 1e-5f) {
    touchDeeply(touch, s, capsule->radius, half, reach);
  } else {
    int axis = largestAxis(absVec3(offset));
    float height = component(offset, axis);
    if (fabsf(height) < FACE_COSINE * gap || !touchFace(touch, s, capsule->radius, half, axis, signOf(height), reach)) {
      touch->normal = scale(1.0f / gap, offset);
    }
    if (missesClosestPoint(touch)) {
      addTouchPoint(touch, subScaled(closest, capsule->radius, touch->normal), touch->distance, reach);
    }
  }

  touchFromFrame(touch, &(tbFrame){box->center, box->axes});
}
