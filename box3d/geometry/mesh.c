#include "geometry/mesh.h"

#include "geometry/mesh_table.h"
#include "geometry/precise.h"

// A sliver no wider than the rounding of its corners has a normal that could point anywhere.
static bool hasArea(const Vec3 corners[3]) {
  Vec3 extent = zeroVec3();
  float longest = 0.0f;
  for (int k = 0; k < 3; k++) {
    extent = maxVec3(extent, absVec3(corners[k]));
    longest = maximum(longest, length(sub(corners[(k + 1) % 3], corners[k])));
  }
  float leastWidth = minimum(2e-7f * component(extent, largestAxis(extent)), 1e-4f * longest);
  return longest > 1e-7f && lengthD(areaVector(corners[0], corners[1], corners[2])) > (double)(leastWidth * longest);
}

// Gives the index of the mesh's vertex at that place, which it adds if there is none.
static uint32_t weld(tbMesh* mesh, tbIndexTable places, Vec3 place) {
  place = add(place, zeroVec3()); // makes negative zeros positive
  uint32_t bits[3];
  memcpy(bits, &place, sizeof bits);
  int* slot = firstSlot(places, mixBits((uint64_t)bits[0] << 32 | bits[1]) ^ bits[2]);
  while (*slot != TB_NONE && !isZero(sub(mesh->vertices[*slot], place))) slot = nextSlot(places, slot);
  if (*slot == TB_NONE) mesh->vertices[*slot = mesh->vertexCount++] = place;
  return (uint32_t)*slot;
}

static void* shrink(void* items, size_t size) {
  void* kept = memcpy(tbAllocateZeroed(size), items, size);
  tbFree(items);
  return kept;
}

static void addTriangles(tbMesh* mesh, const Vec3* vertices, int vertexCount, const uint32_t* indices, int count) {
  tbIndexTable places = makeIndexTable(vertexCount);
  for (const uint32_t* index = indices; index < indices + 3 * count; index += 3) {
    Vec3 corners[3] = {vertices[index[0]], vertices[index[1]], vertices[index[2]]};
    if (!hasArea(corners)) continue;
    for (int k = 0; k < 3; k++) mesh->triangles[mesh->triangleCount].vertices[k] = weld(mesh, places, corners[k]);
    mesh->facets[mesh->triangleCount++].normal = narrow(unitD(areaVector(corners[0], corners[1], corners[2])));
  }
  tbFree(places.slots);
}

static void buildBvh(tbMesh* mesh) {
  tbBounds* bounds = tbAllocateZeroed((size_t)mesh->triangleCount * sizeof(tbBounds));
  for (int i = 0; i < mesh->triangleCount; i++) {
    Vec3 corners[3];
    tbMesh_GetCorners(mesh, i, corners);
    bounds[i] = boundsOfPoints(corners, 3);
  }
  tbBvh_Build(&mesh->bvh, bounds, mesh->triangleCount);
  tbFree(bounds);
}

tbMesh* tbCreateMesh(const tbVec3* vertices, int vertexCount, const uint32_t* indices, int triangleCount) {
  if (triangleCount == 0) return NULL;
  tbMesh* mesh = tbAllocateZeroed(sizeof(tbMesh));
  mesh->vertices = tbAllocateZeroed((size_t)vertexCount * sizeof(Vec3));
  mesh->triangles = tbAllocateZeroed((size_t)triangleCount * sizeof(tbTriangle));
  mesh->facets = tbAllocateZeroed((size_t)triangleCount * sizeof(tbFacet));
  addTriangles(mesh, vertices, vertexCount, indices, triangleCount);
  if (mesh->triangleCount == 0) {
    tbReleaseMesh(mesh);
    return NULL;
  }
  mesh->vertices = shrink(mesh->vertices, (size_t)mesh->vertexCount * sizeof(Vec3));
  mesh->bounds = boundsOfPoints(mesh->vertices, mesh->vertexCount);
  tbFindMeshEdges(mesh);
  buildBvh(mesh);
  return mesh;
}

void tbReleaseMesh(tbMesh* mesh) {
  if (!tbShared_Release(&mesh->shared)) return;
  tbBvh_Destroy(&mesh->bvh);
  tbFree(mesh->vertices);
  tbFree(mesh->triangles);
  tbFree(mesh->facets);
  tbFree(mesh);
}
