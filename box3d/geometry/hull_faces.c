// Joins the triangles of a skin that lie in one plane. A face grows by one triangle at a time, and only while it
// stays a convex polygon, so the surface is closed whatever noise the cloud had.
#include <string.h>

#include "geometry/hull_builder.h"

// Thin triangles can be near a plane and still turn away from it.
#define MIN_AGREEMENT 0.999

typedef struct Merger {
  const tbSkin* skin;
  double tolerance;
  Vec3d normals[TB_MAX_HULL_FACES];
  double areas[TB_MAX_HULL_FACES];
  bool isTaken[TB_MAX_HULL_FACES];
  uint8_t owners[TB_MAX_HULL_VERTICES][TB_MAX_HULL_VERTICES]; // the triangle that runs from one vertex to another
} Merger;

// The largest triangle gives the truest plane.
static int largestFree(const Merger* m) {
  int largest = TB_NONE;
  for (int i = 0; i < m->skin->triangleCount; i++) {
    if (!m->isTaken[i] && (largest == TB_NONE || m->areas[i] > m->areas[largest])) largest = i;
  }
  return largest;
}

static bool turnsLeft(const Merger* m, Vec3d normal, int a, int b, int c) {
  const Vec3* vertices = m->skin->vertices;
  return dotD(normal, areaVector(vertices[a], vertices[b], vertices[c])) > 0.0;
}

// Takes in the triangle across the side that starts at corners[side], if it fits.
static bool growAcross(Merger* m, int seed, tbHullFace* face, uint8_t* corners, int side) {
  int count = face->cornerCount, from = corners[side], to = corners[(side + 1) % count];
  int neighbour = m->owners[to][from];
  const uint8_t* triangle = m->skin->triangles[neighbour];
  int apex = triangle[0] + triangle[1] + triangle[2] - from - to;
  Vec3d normal = m->normals[seed];
  if (m->isTaken[neighbour] || (face->vertexSet >> apex & 1)) return false;
  if (dotD(normal, m->normals[neighbour]) < MIN_AGREEMENT) return false;
  if (dotD(normal, offsetBetween(m->skin->vertices[apex], m->skin->vertices[corners[0]])) > m->tolerance) return false;
  if (!turnsLeft(m, normal, corners[(side + count - 1) % count], from, apex)) return false;
  if (!turnsLeft(m, normal, apex, to, corners[(side + 2) % count])) return false;

  memmove(corners + side + 2, corners + side + 1, (size_t)(count - side - 1));
  corners[side + 1] = (uint8_t)apex;
  face->cornerCount++;
  face->vertexSet |= (uint64_t)1 << apex;
  m->isTaken[neighbour] = true;
  return true;
}

static void growFace(Merger* m, int seed, tbOutlines* outlines) {
  tbHullFace face = {.firstCorner = outlines->cornerCount, .cornerCount = 3};
  uint8_t* corners = outlines->corners + face.firstCorner;
  for (int k = 0; k < 3; k++) {
    corners[k] = m->skin->triangles[seed][k];
    face.vertexSet |= (uint64_t)1 << corners[k];
  }
  m->isTaken[seed] = true;
  for (int side = 0; side < face.cornerCount;) {
    if (!growAcross(m, seed, &face, corners, side)) side++;
  }
  outlines->faces[outlines->faceCount++] = face;
  outlines->cornerCount += face.cornerCount;
}

void tbMergeTriangles(tbOutlines* outlines, const tbSkin* skin, double tolerance) {
  Merger m = {.skin = skin, .tolerance = tolerance};
  for (int i = 0; i < skin->triangleCount; i++) {
    const uint8_t* v = skin->triangles[i];
    Vec3d area = areaVector(skin->vertices[v[0]], skin->vertices[v[1]], skin->vertices[v[2]]);
    m.normals[i] = unitD(area);
    m.areas[i] = lengthD(area);
    for (int k = 0; k < 3; k++) m.owners[v[k]][v[(k + 1) % 3]] = (uint8_t)i;
  }
  outlines->faceCount = outlines->cornerCount = 0;
  for (int seed; (seed = largestFree(&m)) != TB_NONE;) growFace(&m, seed, outlines);
}
