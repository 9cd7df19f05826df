// The contact points between two shapes, A and B.
#pragma once

#include "embedded/collision/frame.h"
#include "embedded/solver/batch.h"

// Features this near count as touching, and one separating axis must be this much better to replace another.
#define TB_SLOP 0.0005f

typedef struct tbTouchPoint {
  Vec3 position; // on B's surface
  float separation;
} tbTouchPoint;

typedef struct tbTouch {
  Vec3 normal;    // from A to B
  float distance; // no more than the true distance; negative in an overlap
  int count;
  tbTouchPoint points[TB_MAX_CONTACT_POINTS];
} tbTouch;

static inline void touchFromFrame(tbTouch* touch, const tbFrame* frame) {
  touch->normal = mulMat(frame->axes, touch->normal);
  for (int i = 0; i < touch->count; i++) touch->points[i].position = fromFrame(frame, touch->points[i].position);
}

static inline void addTouchPoint(tbTouch* touch, Vec3 position, float separation, float reach) {
  if (separation <= reach) touch->points[touch->count++] = (tbTouchPoint){position, separation};
}

// Makes a touch of B and A into the touch of A and B.
static inline void flipTouch(tbTouch* touch) {
  for (tbTouchPoint* point = touch->points; point < touch->points + touch->count; point++) {
    point->position = subScaled(point->position, point->separation, touch->normal);
  }
  touch->normal = negate(touch->normal);
}
