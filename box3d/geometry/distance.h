// The distance between convex shapes (Gilbert, Johnson and Keerthi).
#pragma once

#include "core/scalar.h"

// The convex hull of some points.
typedef struct tbCloud {
  const Vec3* points;
  int count;
} tbCloud;

typedef struct tbClosest {
  float distance; // zero in an overlap, where the rest means nothing
  Vec3 onA, onB;
  Vec3 normal; // from A to B
} tbClosest;

// Both clouds are in one frame, which should lie near them for precision.
tbClosest tbFindClosest(tbCloud a, tbCloud b);
