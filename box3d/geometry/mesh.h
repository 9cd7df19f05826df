// A static triangle mesh.
#pragma once

#include "core/shared.h"
#include "geometry/bvh.h"

typedef struct tbTriangle {
  uint32_t vertices[3];
} tbTriangle;

// How the surface goes on past an edge. One that more than two triangles share counts as open.
typedef enum tbEdgeKind { tb_flatEdge, tb_concaveEdge, tb_convexEdge, tb_openEdge } tbEdgeKind;

#define TB_SPREAD_UNIT (1.0f / 127.0f)

typedef struct tbFacet {
  Vec3 normal;
  uint8_t edgeKinds[3]; // edge i runs from vertex i to the next
  // For each vertex, a bound on the distance between the facet's normal and any normal that the surface has there,
  // in units of TB_SPREAD_UNIT. Zero unless a convex or open edge of the mesh ends there.
  uint8_t spreads[3];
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

static inline void tbMesh_GetCorners(const tbMesh* mesh, int triangle, Vec3 corners[3]) {
  for (int i = 0; i < 3; i++) corners[i] = mesh->vertices[mesh->triangles[triangle].vertices[i]];
}

// For the builder: fills in the rest of facets that have only their normals.
void tbFindMeshEdges(tbMesh* mesh);
