// The stages that make a hull: a cloud on a grid, a skin of triangles around it, and the faces that those form.
#pragma once

#include "core/array.h"
#include "geometry/hull.h"
#include "geometry/precise.h"

// Points with whole coordinates of at most 2^24, among which every test of side has an exact answer. They never
// lie in one plane.
typedef struct tbGridCloud {
  tbArray(Vec3) points;
  float step;       // in metres; a power of two
  Vec3 seeds[4];    // a large tetrahedron, whose first three corners are clockwise seen from the last
  double tolerance; // bumps lower than this are not worth a corner
} tbGridCloud;

// A closed and exactly convex surface, on the cloud's grid.
typedef struct tbSkin {
  int vertexCount, triangleCount;
  Vec3 vertices[TB_MAX_HULL_VERTICES];
  uint8_t triangles[TB_MAX_HULL_FACES][3];
} tbSkin;

// The skin's triangles, joined into convex polygons.
typedef struct tbOutlines {
  int faceCount, cornerCount;
  tbHullFace faces[TB_MAX_HULL_FACES]; // without their planes
  uint8_t corners[3 * TB_MAX_HULL_FACES];
} tbOutlines;

// The caller frees the cloud's points.
tbGridCloud tbSnapCloud(const Vec3* points, int count);
void tbWrapCloud(tbSkin* skin, const tbGridCloud* cloud);
void tbMergeTriangles(tbOutlines* outlines, const tbSkin* skin, double tolerance);

// Times a small weight and added to a point's height, this makes a corner win over the points of its edges and
// faces, which only noise tells apart from it. Any strictly convex function would do.
static inline double cornerBonus(Vec3 point, const tbGridCloud* cloud) {
  return dotD(offsetBetween(point, cloud->seeds[0]), offsetBetween(point, cloud->seeds[1]));
}
