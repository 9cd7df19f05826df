// What the narrow phase asks of a hull, in the hull's own frame.
#pragma once

#include "embedded/collision/polygon.h"

// Room for a box to pose as a hull.
typedef struct tbBoxHull {
  tbHull hull;
  Vec3 vertices[8];
  Vec3Quad vertexQuads[2];
  tbHullFace faces[6];
  PlaneQuad planeQuads[2];
} tbBoxHull;

// For a box or a hull.
tbPlacedHull tbAsHull(const tbSolid* solid, tbBoxHull* room);

int tbFarthestVertex(const tbHull* hull, Vec3 direction);
// Like those below that speak of smoothness, this takes a cylinder's prism for the cylinder itself.
Vec3 tbHullSupport(const tbHull* hull, Vec3 direction);

// The face that looks most nearly along the direction, among those that have all the vertices in the set.
int tbFaceAround(const tbHull* hull, uint64_t vertexSet, Vec3 direction);
// The same, among those at the farthest vertex.
int tbFarthestFace(const tbHull* hull, Vec3 direction);
void tbGetFace(tbPolygon* polygon, const tbHull* hull, int face);
// The farthest face, or the farthest line along a cylinder's side.
void tbGetSmoothFeature(tbPolygon* polygon, const tbHull* hull, Vec3 direction);

static inline tbBounds smoothBounds(const tbHull* hull) {
  return inflate(hull->bounds, hull->round.sag);
}

static inline float heightOver(tbPlane plane, Vec3 point) {
  return dot(plane.normal, point) - plane.offset;
}

// The face that the lowest of three points stands highest above. The normal leads out of the hull.
tbAxis tbBestFaceAxis(const tbHull* hull, const Vec3 points[3], int* face);

// Lowers each face's bound to the point's height over it, and returns the face whose bound is then highest.
int tbTightenFaceBounds(Quad* bounds, const tbHull* hull, Vec3 point, float* highest);

// An edge of some other shape, with directions that lead from it into that shape's two faces.
typedef struct tbWedge {
  Vec3 start, span;
  Vec3 wings[2];
} tbWedge;

// Some edges of a hull, with their faces' normals laid out to be tested four at a time.
typedef struct tbEdgeSet {
  const tbHull* hull;
  int count;
  uint8_t edges[TB_MAX_HULL_EDGES];
  Vec3Quad normals[(TB_MAX_HULL_EDGES + 3) / 4][2];
} tbEdgeSet;

// A bit for each vertex that is on the plane or below it.
uint64_t tbVerticesUnder(const tbHull* hull, tbPlane ceiling);
// The edges that reach down to the plane or below it.
void tbGatherEdges(tbEdgeSet* set, const tbHull* hull, tbPlane ceiling);

// Improves on `best` with an axis across the wedge and one of the edges, if it can, and then returns that edge;
// else NULL. The normal leads out of the hull.
const tbHullEdge* tbImproveByEdges(tbAxis* best, const tbEdgeSet* set, const tbWedge* wedge);

static inline uint64_t vertexSetOf(const tbHullEdge* edge) {
  return (uint64_t)1 << edge->vertices[0] | (uint64_t)1 << edge->vertices[1];
}
