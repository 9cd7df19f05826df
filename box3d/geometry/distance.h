// The distance between convex shapes (Gilbert, Johnson and Keerthi).
#pragma once

#include "geometry/precise.h"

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

typedef struct tbSeparation {
  double distance; // zero in an overlap, where onB is a point of both and the normal is zero
  Vec3d onB;
  Vec3d normal; // from A to B
} tbSeparation;

// The same in full precision, with A moved by `shift`.
tbSeparation tbFindSeparation(tbCloud a, Vec3d shift, tbCloud b);

// The index of the first point that lies farthest in that direction.
int tbCloud_FindSupport(tbCloud cloud, Vec3d direction);
