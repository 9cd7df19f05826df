// A convex polyhedron. Faces that lie in one plane are merged, so a box has six.
#pragma once

#include "core/shared.h"
#include "geometry/bounds.h"
#include "geometry/quad.h"

#define TB_MAX_HULL_FACES (2 * TB_MAX_HULL_VERTICES - 4)
#define TB_MAX_HULL_EDGES (3 * TB_MAX_HULL_VERTICES - 6)

typedef struct tbHullFace {
  tbPlane plane;
  int firstCorner, cornerCount; // anticlockwise seen from outside
  uint64_t vertexSet;           // a bit for each of its vertices
} tbHullFace;

typedef struct tbHullEdge {
  uint8_t vertices[2];
  uint8_t faces[2]; // the first runs along the edge from vertices[0] to vertices[1]
} tbHullEdge;

// Four vectors, by coordinate.
typedef struct Vec3Quad {
  Quad x, y, z;
} Vec3Quad;

static inline void setLane(Vec3Quad* quad, int lane, Vec3 v) {
  quad->x[lane] = v.x;
  quad->y[lane] = v.y;
  quad->z[lane] = v.z;
}

static inline Quad dotQuad(const Vec3Quad* quad, Vec3 v) {
  return quad->x * v.x + quad->y * v.y + quad->z * v.z;
}

typedef struct PlaneQuad {
  Vec3Quad normals;
  Quad offsets;
} PlaneQuad;

static inline Quad heightsOver(const PlaneQuad* planes, Vec3 point) {
  return dotQuad(&planes->normals, point) - planes->offsets;
}

// The cylinder that a regular prism of many sides stands for, so that it can roll smoothly.
typedef struct tbHullRound {
  Vec3 axis;
  float radius; // zero for any other hull
  float halfHeight;
  float sag; // how far the middle of a side lies within the radius
} tbHullRound;

struct tbHull {
  tbShared shared;
  int vertexCount, faceCount, edgeCount;
  Vec3* vertices;
  Vec3Quad* vertexQuads; // the same in fours, with the last repeated to fill
  tbHullFace* faces;
  PlaneQuad* planeQuads; // likewise
  tbHullEdge* edges;
  uint8_t* corners; // indices of vertices
  tbBounds bounds;
  float volume;
  Vec3 centroid;
  Sym3 spread;       // the mean of r x transpose(r) about the centroid
  float innerRadius; // of the largest ball about the centroid that fits inside
  tbHullRound round;
};

static inline Vec3 faceCorner(const tbHull* hull, const tbHullFace* face, int corner) {
  return hull->vertices[hull->corners[face->firstCorner + corner]];
}
