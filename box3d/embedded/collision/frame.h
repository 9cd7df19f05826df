// A place and a turn, with the turn as axes, for work that carries many points between two shapes.
#pragma once

#include "core/scalar.h"

typedef struct tbFrame {
  Vec3 origin;
  Mat3 axes;
} tbFrame;

static inline Vec3 fromFrame(const tbFrame* frame, Vec3 point) {
  return add(frame->origin, mulMat(frame->axes, point));
}

static inline Vec3 intoFrame(const tbFrame* frame, Vec3 point) {
  return mulTransposed(frame->axes, sub(point, frame->origin));
}

// Where `other` lies as seen from `frame`.
static inline tbFrame relativeFrame(const tbFrame* frame, const tbFrame* other) {
  Mat3 a = frame->axes, b = other->axes;
  return (tbFrame){intoFrame(frame, other->origin),
                   {mulTransposed(a, b.x), mulTransposed(a, b.y), mulTransposed(a, b.z)}};
}
