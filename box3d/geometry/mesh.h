// A static triangle mesh.
#pragma once

#include "core/shared.h"
#include "geometry/bvh.h"

typedef struct tbTriangle {
  uint32_t vertices[3];
} tbTriangle;

// How the surface goes on past an edge. One that more than two triangles share counts as open.
typedef enum tbEdgeKind { tb_flatEdge, tb_concaveEdge, tb_convexEdge, tb_openEdge } tbEdgeKind;

typedef struct tbFacet {
  Vec3 normal;
  uint8_t edgeKinds[3]; // edge i runs from vertex i to the next
  uint8_t sharpCorners; // a bit for each vertex at which any convex or open edge of the mesh ends
} tbFacet;

static inline bool isSharpEdge(const tbFacet* facet, int edge) {
  return facet->edgeKinds[edge] >= tb_convexEdge;
}

struct tbMesh {
  tbShared shared;
  int vertexCount, triangleCount;
  Vec3* vertices;
  tbTriangle* triangles;
  tbFacet* facets; // one for each triangle
  tbBounds bounds;
  tbBvh bvh; // its items are indices of triangles
};

// For the builder: fills in the rest of facets that have only their normals.
void tbFindMeshEdges(tbMesh* mesh);
