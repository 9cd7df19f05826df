// Values that every part of engine.h uses.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct tbVec3 {
  float x, y, z;
} tbVec3;

typedef struct tbVec3d {
  double x, y, z;
} tbVec3d;

typedef struct tbQuat {
  float x, y, z, w;
} tbQuat;

typedef struct tbTransform {
  tbVec3 position;
  tbQuat rotation;
} tbTransform;

// A new body or joint takes the lowest free index; the generation tells an index's users apart. All zeros is null.
typedef struct tbId {
  int32_t index;
  uint32_t generation;
} tbId;

typedef tbId tbBodyId;
typedef tbId tbJointId;
