// Puts a hull together from the builder's stages, and measures it.
#include <string.h>

#include "geometry/hull_builder.h"

// A regular prism with this many sides is taken for a cylinder.
#define MIN_ROUND_SIDES 32
#define ROUND_TOLERANCE 1e-3f

static size_t quadsFor(int count) {
  return (size_t)(count + 3) / 4;
}

// In one block, with the parts that need most alignment first.
static tbHull* allocateHull(int vertexCount, const tbOutlines* outlines) {
  size_t headBytes = (sizeof(tbHull) + sizeof(Quad) - 1) / sizeof(Quad) * sizeof(Quad);
  size_t quadBytes = quadsFor(vertexCount) * sizeof(Vec3Quad) + quadsFor(outlines->faceCount) * sizeof(PlaneQuad);
  size_t faceBytes = (size_t)outlines->faceCount * sizeof(tbHullFace), cornerBytes = (size_t)outlines->cornerCount;
  size_t vertexBytes = (size_t)vertexCount * sizeof(Vec3), edgeBytes = cornerBytes / 2 * sizeof(tbHullEdge);
  tbHull* hull = tbAllocateZeroed(headBytes + quadBytes + faceBytes + vertexBytes + edgeBytes + cornerBytes);
  hull->vertexCount = vertexCount;
  hull->faceCount = outlines->faceCount;
  hull->edgeCount = outlines->cornerCount / 2;
  hull->vertexQuads = (Vec3Quad*)((char*)hull + headBytes);
  hull->planeQuads = (PlaneQuad*)(hull->vertexQuads + quadsFor(vertexCount));
  hull->faces = memcpy(hull->planeQuads + quadsFor(hull->faceCount), outlines->faces, faceBytes);
  hull->vertices = (Vec3*)(hull->faces + hull->faceCount);
  hull->edges = (tbHullEdge*)(hull->vertices + vertexCount);
  hull->corners = memcpy(hull->edges + hull->edgeCount, outlines->corners, cornerBytes);
  return hull;
}

static void setVertices(tbHull* hull, const tbSkin* skin, float step) {
  for (int i = 0; i < hull->vertexCount; i++) hull->vertices[i] = scale(step, skin->vertices[i]);
  for (int i = 0; i < hull->vertexCount || i % 4 != 0; i++) {
    setLane(&hull->vertexQuads[i / 4], i % 4, hull->vertices[i < hull->vertexCount ? i : hull->vertexCount - 1]);
  }
}

static tbPlane planeOf(const tbHull* hull, const tbHullFace* face) {
  Vec3d area = {0};
  for (int i = 2; i < face->cornerCount; i++) {
    area = addD(area, areaVector(faceCorner(hull, face, 0), faceCorner(hull, face, i - 1), faceCorner(hull, face, i)));
  }
  Vec3 normal = narrow(unitD(area));
  double offset = -HUGE_VAL;
  for (int i = 0; i < face->cornerCount; i++) {
    double along = dotD(widen(normal), widen(faceCorner(hull, face, i)));
    if (along > offset) offset = along;
  }
  return (tbPlane){normal, (float)offset};
}

static void setPlanes(tbHull* hull) {
  for (int i = 0; i < hull->faceCount; i++) hull->faces[i].plane = planeOf(hull, &hull->faces[i]);
  for (int i = 0; i < hull->faceCount || i % 4 != 0; i++) {
    tbPlane plane = hull->faces[i < hull->faceCount ? i : hull->faceCount - 1].plane;
    setLane(&hull->planeQuads[i / 4].normals, i % 4, plane.normal);
    hull->planeQuads[i / 4].offsets[i % 4] = plane.offset;
  }
}

static void findEdges(tbHull* hull) {
  uint8_t owners[TB_MAX_HULL_VERTICES][TB_MAX_HULL_VERTICES];
  tbHullEdge* edge = hull->edges;
  for (int f = 0; f < hull->faceCount; f++) {
    const uint8_t* corners = hull->corners + hull->faces[f].firstCorner;
    for (int count = hull->faces[f].cornerCount, i = 0; i < count; i++) {
      uint8_t from = corners[i], to = corners[(i + 1) % count];
      owners[from][to] = (uint8_t)f;
      if (from < to) *edge++ = (tbHullEdge){{from, to}, {(uint8_t)f, 0}};
    }
  }
  while (edge-- > hull->edges) edge->faces[1] = owners[edge->vertices[1]][edge->vertices[0]];
}

// Six times the volume of the tetrahedron between a triangle of the skin and the first vertex.
static double sixVolumes(const tbHull* hull, const uint8_t triangle[3]) {
  Vec3 a = hull->vertices[triangle[0]];
  return dotD(areaVector(a, hull->vertices[triangle[1]], hull->vertices[triangle[2]]),
              offsetBetween(hull->vertices[0], a));
}

// Sums over tetrahedra. Tonon, "Explicit Exact Formulas for the 3-D Tetrahedron Inertia Tensor".
static void findMass(tbHull* hull, const tbSkin* skin) {
  double total = 0.0;
  Vec3d moment = {0};
  for (int i = 0; i < skin->triangleCount; i++) {
    double weight = sixVolumes(hull, skin->triangles[i]);
    total += weight;
    for (int k = 0; k < 3; k++) {
      Vec3d corner = offsetBetween(hull->vertices[0], hull->vertices[skin->triangles[i][k]]);
      moment = addD(moment, scaleD(0.25 * weight, corner));
    }
  }
  Vec3d centroid = addD(widen(hull->vertices[0]), scaleD(1.0 / total, moment));
  hull->volume = (float)(total / 6.0);
  hull->centroid = narrow(centroid);

  for (int i = 0; i < skin->triangleCount; i++) {
    Vec3 sum = zeroVec3();
    Sym3 squares = {0};
    for (int k = 0; k < 4; k++) {
      Vec3 corner = narrow(subD(widen(hull->vertices[k < 3 ? skin->triangles[i][k] : 0]), centroid));
      sum = add(sum, corner);
      squares = addSym(squares, outerSquare(corner));
    }
    float share = (float)(sixVolumes(hull, skin->triangles[i]) / total);
    hull->spread = addSym(hull->spread, scaleSym(share / 20.0f, addSym(squares, outerSquare(sum))));
  }
}

static float findInnerRadius(const tbHull* hull) {
  float least = INFINITY;
  for (const tbHullFace* face = hull->faces; face < hull->faces + hull->faceCount; face++) {
    least = minimum(least, dot(face->plane.normal, sub(faceCorner(hull, face, 0), hull->centroid)));
  }
  return maximum(least, 0.0f);
}

static bool isNear(float value, float expected) {
  return fabsf(value - expected) <= ROUND_TOLERANCE * expected;
}

static tbHullRound findRound(const tbHull* hull) {
  int sides = hull->faceCount - 2;
  if (sides < MIN_ROUND_SIDES || hull->vertexCount != 2 * sides) return (tbHullRound){0};
  const tbHullFace *cap = hull->faces, *end = hull->faces + hull->faceCount;
  while (cap < end && cap->cornerCount != sides) cap++;
  if (cap == end) return (tbHullRound){0};

  Vec3 axis = cap->plane.normal, first = sub(faceCorner(hull, cap, 0), hull->centroid);
  float radius = length(cross(axis, first)), halfHeight = dot(axis, first);
  float apothem = radius * rotationAboutZ(2.0f * TB_PI / (float)sides).w;
  bool isRound = true;
  for (int i = 0; i < hull->vertexCount; i++) {
    Vec3 arm = sub(hull->vertices[i], hull->centroid);
    isRound &= isNear(length(cross(axis, arm)), radius) && isNear(fabsf(dot(axis, arm)), halfHeight);
  }
  for (const tbHullFace* face = hull->faces; face < end; face++) {
    isRound &=
        face->cornerCount == sides || isNear(face->plane.offset - dot(face->plane.normal, hull->centroid), apothem);
  }
  return isRound ? (tbHullRound){axis, radius, halfHeight, radius - apothem} : (tbHullRound){0};
}

tbHull* tbCreateHull(const tbVec3* points, int count) {
  tbSkin skin;
  tbOutlines outlines;
  tbGridCloud cloud = tbSnapCloud(points, count);
  tbWrapCloud(&skin, &cloud);
  tbFree(cloud.points.items);
  tbMergeTriangles(&outlines, &skin, cloud.tolerance);

  tbHull* hull = allocateHull(skin.vertexCount, &outlines);
  setVertices(hull, &skin, cloud.step);
  setPlanes(hull);
  hull->bounds = boundsOfPoints(hull->vertices, hull->vertexCount);
  findEdges(hull);
  findMass(hull, &skin);
  hull->innerRadius = findInnerRadius(hull);
  hull->round = findRound(hull);
  return hull;
}

void tbReleaseHull(tbHull* hull) {
  if (tbShared_Release(&hull->shared)) tbFree(hull);
}

float tbHull_GetVolume(const tbHull* hull) {
  return hull->volume;
}

int tbHull_CountTriangles(const tbHull* hull) {
  int count = 0;
  for (int i = 0; i < hull->faceCount; i++) count += hull->faces[i].cornerCount - 2;
  return count;
}

void tbHull_GetTriangles(const tbHull* hull, tbVec3* corners) {
  for (const tbHullFace* face = hull->faces; face < hull->faces + hull->faceCount; face++) {
    for (int i = 2; i < face->cornerCount; i++) {
      *corners++ = faceCorner(hull, face, 0);
      *corners++ = faceCorner(hull, face, i - 1);
      *corners++ = faceCorner(hull, face, i);
    }
  }
}
