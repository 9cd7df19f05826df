// A static triangle mesh.
#pragma once

#include "core/shared.h"
#include "geometry/bvh.h"

typedef struct tbTriangle {
  uint32_t vertices[3];
} tbTriangle;

struct tbMesh {
  tbShared shared;
  int vertexCount, triangleCount;
  Vec3* vertices;
  tbTriangle* triangles;
  tbBounds bounds;
  tbBvh bvh; // its items are indices of triangles
};
