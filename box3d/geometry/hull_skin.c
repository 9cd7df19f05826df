// Wraps a cloud in triangles, always adding the point that lies farthest out, so that stopping at the limit of
// vertices keeps those that matter most. Barber, Dobkin and Huhdanpaa, "The Quickhull Algorithm for Convex Hulls".
#include <string.h>

#include "geometry/hull_builder.h"

typedef struct Triangle {
  bool isLive;
  uint8_t vertices[3];
  Vec3d normal;
  double offset;
} Triangle;

// A point that is still outside, and a triangle that it is above.
typedef struct Outlier {
  Vec3 point;
  float height;
  int triangle;
} Outlier;

typedef struct Wrapper {
  const tbGridCloud* cloud;
  int vertexCount, slotCount, freshCount;
  Vec3 vertices[TB_MAX_HULL_VERTICES];
  // New triangles are made while those that they replace still hold their slots.
  Triangle triangles[TB_MAX_HULL_FACES + TB_MAX_HULL_VERTICES];
  int fresh[TB_MAX_HULL_VERTICES];
  uint8_t owners[TB_MAX_HULL_VERTICES][TB_MAX_HULL_VERTICES]; // the triangle that runs from one vertex to another
  tbArray(Outlier) outliers;
} Wrapper;

static double heightAbove(const Triangle* triangle, Vec3 point) {
  return dotD(triangle->normal, widen(point)) - triangle->offset;
}

static double highBits(double whole) {
  return floor(whole * 0x1p-26) * 0x1p26;
}

// Exact: the area vector takes 52 bits and the offset 25, so each half of their product fits a double.
static bool isBelow(const Wrapper* w, const Triangle* triangle, Vec3 point) {
  Vec3 origin = w->vertices[triangle->vertices[0]];
  Vec3d area = areaVector(origin, w->vertices[triangle->vertices[1]], w->vertices[triangle->vertices[2]]);
  Vec3d high = {highBits(area.x), highBits(area.y), highBits(area.z)}, offset = offsetBetween(origin, point);
  return dotD(high, offset) + dotD(subD(area, high), offset) < 0.0;
}

static void addTriangle(Wrapper* w, int a, int b, int c) {
  int slot = 0;
  while (w->triangles[slot].isLive) slot++;
  if (slot == w->slotCount) w->slotCount++;
  Vec3d normal = unitD(areaVector(w->vertices[a], w->vertices[b], w->vertices[c]));
  w->triangles[slot] =
      (Triangle){true, {(uint8_t)a, (uint8_t)b, (uint8_t)c}, normal, dotD(normal, widen(w->vertices[a]))};
  w->owners[a][b] = w->owners[b][c] = w->owners[c][a] = (uint8_t)slot;
  w->fresh[w->freshCount++] = slot;
}

// Triangles in whose plane the point lies go too, which rids the skin of vertices that are no longer corners.
static void addVertex(Wrapper* w, Vec3 point) {
  int apex = w->vertexCount++, oldCount = w->slotCount;
  w->vertices[apex] = point;
  bool isSeen[TB_MAX_HULL_FACES + TB_MAX_HULL_VERTICES];
  for (int i = 0; i < oldCount; i++) isSeen[i] = w->triangles[i].isLive && !isBelow(w, &w->triangles[i], point);

  w->freshCount = 0;
  int horizon[TB_MAX_HULL_VERTICES][2], horizonCount = 0;
  for (int i = 0; i < oldCount; i++) {
    for (int k = 0; isSeen[i] && k < 3; k++) {
      int from = w->triangles[i].vertices[k], to = w->triangles[i].vertices[(k + 1) % 3];
      if (isSeen[w->owners[to][from]]) continue;
      horizon[horizonCount][0] = from;
      horizon[horizonCount++][1] = to;
    }
  }
  for (int i = 0; i < horizonCount; i++) addTriangle(w, horizon[i][0], horizon[i][1], apex);
  for (int i = 0; i < oldCount; i++) w->triangles[i].isLive &= !isSeen[i];
}

static Outlier placeOverFresh(const Wrapper* w, Vec3 point) {
  Outlier outlier = {point, -INFINITY, TB_NONE};
  for (int i = 0; i < w->freshCount; i++) {
    float height = (float)heightAbove(&w->triangles[w->fresh[i]], point);
    outlier.triangle = height > outlier.height ? w->fresh[i] : outlier.triangle;
    outlier.height = maximum(height, outlier.height);
  }
  return outlier;
}

// Rehomes the points whose triangles have gone and forgets those now inside. Returns the highest.
static Outlier sortOutliers(Wrapper* w) {
  Outlier highest = {0};
  int kept = 0;
  for (int i = 0; i < w->outliers.count; i++) {
    Outlier outlier = w->outliers.items[i];
    if (outlier.triangle == TB_NONE || !w->triangles[outlier.triangle].isLive) {
      outlier = placeOverFresh(w, outlier.point);
      if ((double)outlier.height <= w->cloud->tolerance) continue;
    }
    w->outliers.items[kept++] = outlier;
    if (outlier.height > highest.height) highest = outlier;
  }
  w->outliers.count = kept;
  return highest;
}

// Looks among all the points, since a higher one may belong to another triangle and would leave this one no corner.
static Vec3 findCorner(const Wrapper* w, Outlier highest) {
  Vec3d diameter = offsetBetween(w->cloud->seeds[0], w->cloud->seeds[1]);
  double weight = 0.1 * (double)highest.height / dotD(diameter, diameter), best = -HUGE_VAL;
  double leastHeight = 0.5 * (double)highest.height;
  Vec3 corner = highest.point;
  for (const Outlier* outlier = w->outliers.items; outlier < w->outliers.items + w->outliers.count; outlier++) {
    double height = heightAbove(&w->triangles[highest.triangle], outlier->point);
    if (height < leastHeight) continue;
    double score = height + weight * cornerBonus(outlier->point, w->cloud);
    if (score <= best) continue;
    best = score;
    corner = outlier->point;
  }
  return corner;
}

static void startFromSeeds(Wrapper* w) {
  w->vertexCount = 4;
  memcpy(w->vertices, w->cloud->seeds, sizeof w->cloud->seeds);
  addTriangle(w, 0, 1, 2);
  for (int i = 0; i < 3; i++) addTriangle(w, (i + 1) % 3, i, 3);
  tbResize(w->outliers, w->cloud->points.count);
  for (int i = 0; i < w->outliers.count; i++) {
    w->outliers.items[i] = (Outlier){.point = w->cloud->points.items[i], .triangle = TB_NONE};
  }
}

static void copyLiveParts(tbSkin* skin, const Wrapper* w) {
  int renamed[TB_MAX_HULL_VERTICES];
  for (int i = 0; i < w->vertexCount; i++) renamed[i] = TB_NONE;
  skin->vertexCount = skin->triangleCount = 0;
  for (const Triangle* triangle = w->triangles; triangle < w->triangles + w->slotCount; triangle++) {
    if (!triangle->isLive) continue;
    for (int k = 0; k < 3; k++) {
      int vertex = triangle->vertices[k];
      if (renamed[vertex] == TB_NONE) skin->vertices[renamed[vertex] = skin->vertexCount++] = w->vertices[vertex];
      skin->triangles[skin->triangleCount][k] = (uint8_t)renamed[vertex];
    }
    skin->triangleCount++;
  }
}

void tbWrapCloud(tbSkin* skin, const tbGridCloud* cloud) {
  Wrapper w = {.cloud = cloud};
  startFromSeeds(&w);
  while (w.vertexCount < TB_MAX_HULL_VERTICES) {
    Outlier highest = sortOutliers(&w);
    if (w.outliers.count == 0) break;
    addVertex(&w, findCorner(&w, highest));
  }
  tbFree(w.outliers.items);
  copyLiveParts(skin, &w);
}
