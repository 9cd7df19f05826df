// Finds how a mesh's triangles meet. A side is one triangle's use of an edge: 3 x triangle + edge.
#include "geometry/mesh.h"
#include "geometry/mesh_table.h"

// Folds of less than this, in radians, are flat.
#define FLAT_ANGLE 1e-4f

static uint32_t startOf(const tbMesh* mesh, int side) {
  return mesh->triangles[side / 3].vertices[side % 3];
}

static uint32_t endOf(const tbMesh* mesh, int side) {
  return mesh->triangles[side / 3].vertices[(side + 1) % 3];
}

static int* findSide(const tbMesh* mesh, tbIndexTable sides, uint32_t start, uint32_t end) {
  int* slot = firstSlot(sides, (uint64_t)start << 32 | end);
  while (*slot != TB_NONE && (startOf(mesh, *slot) != start || endOf(mesh, *slot) != end)) slot = nextSlot(sides, slot);
  return slot;
}

static uint8_t* kindOf(const tbMesh* mesh, int side) {
  return &mesh->facets[side / 3].edgeKinds[side % 3];
}

static tbEdgeKind foldBetween(const tbMesh* mesh, int side, int twin) {
  Vec3 normal = mesh->facets[side / 3].normal, other = mesh->facets[twin / 3].normal;
  Vec3 along = normalizeOr(sub(mesh->vertices[endOf(mesh, side)], mesh->vertices[startOf(mesh, side)]), zeroVec3());
  float sine = dot(cross(normal, other), along);
  if (fabsf(sine) > FLAT_ANGLE) return sine > 0.0f ? tb_convexEdge : tb_concaveEdge;
  return dot(normal, other) > 0.0f ? tb_flatEdge : tb_convexEdge;
}

static void classifyEdges(tbMesh* mesh) {
  int sideCount = 3 * mesh->triangleCount;
  tbIndexTable sides = makeIndexTable(sideCount);
  for (int side = 0; side < sideCount; side++) {
    int* slot = findSide(mesh, sides, startOf(mesh, side), endOf(mesh, side));
    if (*slot == TB_NONE) {
      *slot = side;
    } else {
      *kindOf(mesh, side) = *kindOf(mesh, *slot) = tb_openEdge;
    }
  }
  for (int side = 0; side < sideCount; side++) {
    if (*kindOf(mesh, side) == tb_openEdge) continue;
    int twin = *findSide(mesh, sides, endOf(mesh, side), startOf(mesh, side));
    bool isOpen = twin == TB_NONE || *kindOf(mesh, twin) == tb_openEdge;
    *kindOf(mesh, side) = (uint8_t)(isOpen ? tb_openEdge : foldBetween(mesh, side, twin));
  }
  tbFree(sides.slots);
}

// The normals at a vertex lie within `radius` of one of them.
typedef struct Cone {
  const Vec3* axis;
  float radius;
  bool isSharp;
} Cone;

static void findSpreads(tbMesh* mesh) {
  Cone* cones = tbAllocateZeroed((size_t)mesh->vertexCount * sizeof(Cone));
  for (int side = 0; side < 3 * mesh->triangleCount; side++) {
    const tbFacet* facet = &mesh->facets[side / 3];
    Cone *start = &cones[startOf(mesh, side)], *end = &cones[endOf(mesh, side)];
    if (start->axis == NULL) start->axis = &facet->normal;
    start->radius = maximum(start->radius, length(sub(facet->normal, *start->axis)));
    if (isSharpEdge(facet, side % 3)) start->isSharp = end->isSharp = true;
    if (*kindOf(mesh, side) == tb_openEdge) start->radius = end->radius = 2.0f;
  }
  for (int side = 0; side < 3 * mesh->triangleCount; side++) {
    tbFacet* facet = &mesh->facets[side / 3];
    const Cone* cone = &cones[startOf(mesh, side)];
    float spread = minimum(2.0f, cone->radius + length(sub(facet->normal, *cone->axis)));
    if (cone->isSharp) facet->spreads[side % 3] = (uint8_t)(1.0f + spread / TB_SPREAD_UNIT);
  }
  tbFree(cones);
}

void tbFindMeshEdges(tbMesh* mesh) {
  classifyEdges(mesh);
  findSpreads(mesh);
}
