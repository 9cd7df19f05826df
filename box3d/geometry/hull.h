// A convex polyhedron. Faces that lie in one plane are merged, so a box has six.
#pragma once

#include "core/shared.h"
#include "geometry/bounds.h"

typedef struct tbHullFace {
  tbPlane plane;
  int firstCorner, cornerCount; // anticlockwise seen from outside
} tbHullFace;

typedef struct tbHullEdge {
  uint8_t vertices[2];
  uint8_t faces[2]; // the first runs along the edge from vertices[0] to vertices[1]
} tbHullEdge;

struct tbHull {
  tbShared shared;
  int vertexCount, faceCount, edgeCount;
  Vec3* vertices;
  tbHullFace* faces;
  tbHullEdge* edges;
  uint8_t* corners; // indices of vertices
  tbBounds bounds;
  float volume;
  Vec3 centroid;
  Sym3 spread; // the mean of r x transpose(r) about the centroid
};
