// Contact points between two flat features, and the choice of the four that matter.
#pragma once

#include "embedded/collision/collide.h"

// Clipping adds at most a point for each side of the other polygon.
#define TB_MAX_POLYGON_POINTS (2 * TB_MAX_HULL_VERTICES)

// A direction that may separate two shapes, and the gap along it: negative where they overlap.
typedef struct tbAxis {
  Vec3 normal;
  float gap;
} tbAxis;

// A convex polygon, anticlockwise about its plane's normal; or a segment or a point, whose normal is zero.
typedef struct tbPolygon {
  tbPlane plane;
  int count;
  Vec3 points[TB_MAX_POLYGON_POINTS];
} tbPolygon;

typedef struct tbPointSet {
  int count;
  float deepest; // the least separation, or infinity
  tbTouchPoint points[TB_MAX_POLYGON_POINTS];
} tbPointSet;

static inline void clearPoints(tbPointSet* set) {
  set->count = 0;
  set->deepest = INFINITY;
}

static inline void addPoint(tbPointSet* set, Vec3 position, float separation) {
  set->points[set->count++] = (tbTouchPoint){position, separation};
  set->deepest = minimum(set->deepest, separation);
}

static inline void setSegment(tbPolygon* polygon, Vec3 a, Vec3 b) {
  polygon->plane = (tbPlane){0};
  polygon->count = isZero(sub(a, b)) ? 1 : 2;
  polygon->points[0] = a;
  polygon->points[1] = b;
}

static inline void setTriangle(tbPolygon* polygon, const Vec3 corners[3], tbPlane plane) {
  polygon->plane = plane;
  polygon->count = 3;
  for (int k = 0; k < 3; k++) polygon->points[k] = corners[k];
}

// The side of the capsule that faces along a unit direction.
static inline void setCapsuleSide(tbPolygon* polygon, const tbPlacedCapsule* capsule, Vec3 direction) {
  setSegment(polygon, addScaled(capsule->a, capsule->radius, direction),
             addScaled(capsule->b, capsule->radius, direction));
}

void tbShiftPolygon(tbPolygon* polygon, Vec3 shift);
void tbPolygonFromFrame(tbPolygon* polygon, const tbFrame* frame);

// The corners of the region in which A and B overlap when seen along the axis, and their gaps along it.
void tbTouchPolygons(tbPointSet* set, const tbPolygon* a, const tbPolygon* b, tbAxis axis);

// Keeps in `touch`, whose normal is set, the points within reach that best hold a body still.
void tbKeepBestPoints(tbTouch* touch, tbTouchPoint* points, int count, float reach);
