#include "embedded/collision/polytope.h"

// Edges nearer to parallel than this give no axis that a face would not.
#define MIN_SINE 1e-3f

// A cylinder meets a surface with its side until its axis is this near to the normal.
#define SIDE_COSINE 0.9f

// A box's vertex has bit 0 set on its +x side, bit 1 on its +y side and bit 2 on its +z side.
static const uint8_t BOX_CORNERS[] = {1, 3, 7, 5, 0, 4, 6, 2, 2, 6, 7, 3, 0, 1, 5, 4, 4, 5, 7, 6, 0, 2, 3, 1};
static const tbHullEdge BOX_EDGES[] = {
    {{1, 3}, {0, 5}}, {{3, 7}, {0, 2}}, {{7, 5}, {0, 4}}, {{5, 1}, {0, 3}}, {{0, 4}, {1, 3}}, {{4, 6}, {1, 4}},
    {{6, 2}, {1, 2}}, {{2, 0}, {1, 5}}, {{6, 7}, {2, 4}}, {{3, 2}, {2, 5}}, {{0, 1}, {3, 5}}, {{5, 4}, {3, 4}},
};

static void makeBoxHull(tbBoxHull* box, Vec3 half) {
  static const uint64_t highSides[3] = {0xaa, 0xcc, 0xf0};
  for (int axis = 0; axis < 3; axis++) {
    box->faces[2 * axis] = (tbHullFace){{alongAxis(axis, 1.0f), component(half, axis)}, 8 * axis, 4, highSides[axis]};
    box->faces[2 * axis + 1] =
        (tbHullFace){{alongAxis(axis, -1.0f), component(half, axis)}, 8 * axis + 4, 4, highSides[axis] ^ 0xff};
  }
  for (int i = 0; i < 8; i++) {
    box->vertices[i] = (Vec3){i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z};
  }
  Quad x = half.x * (Quad){-1.0f, 1.0f, -1.0f, 1.0f}, y = half.y * (Quad){-1.0f, -1.0f, 1.0f, 1.0f};
  box->vertexQuads[0] = (Vec3Quad){x, y, splatQuad(-half.z)};
  box->vertexQuads[1] = (Vec3Quad){x, y, splatQuad(half.z)};
  Quad zero = splatQuad(0.0f);
  box->planeQuads[0] =
      (PlaneQuad){{{1.0f, -1.0f, 0.0f, 0.0f}, {0.0f, 0.0f, 1.0f, -1.0f}, zero}, {half.x, half.x, half.y, half.y}};
  box->planeQuads[1] = (PlaneQuad){{zero, zero, {1.0f, -1.0f, -1.0f, -1.0f}}, splatQuad(half.z)};
  box->hull = (tbHull){
      .vertexCount = 8,
      .faceCount = 6,
      .edgeCount = 12,
      .vertices = box->vertices,
      .vertexQuads = box->vertexQuads,
      .faces = box->faces,
      .planeQuads = box->planeQuads,
      .edges = (tbHullEdge*)BOX_EDGES,
      .corners = (uint8_t*)BOX_CORNERS,
      .bounds = {negate(half), half},
  };
}

tbPlacedHull tbAsHull(const tbSolid* solid, tbBoxHull* room) {
  if (solid->type == tb_hullSolid) return solid->hull;
  makeBoxHull(room, solid->box.halfExtents);
  return (tbPlacedHull){&room->hull, {solid->box.center, solid->box.axes}};
}

// The search for the largest of values that come four at a time.
typedef struct ArgMax {
  Quad best;
  IntQuad quads;
} ArgMax;

static inline void addToArgMax(ArgMax* search, int quad, Quad values) {
  IntQuad wins = values > search->best;
  search->quads = (search->quads & ~wins) | (quad & wins);
  search->best = maxQuad(values, search->best);
}

// Values past the count repeat the last.
static inline int indexOfMax(const ArgMax* search, int count, float* largest) {
  Quad best = search->best;
  *largest = maximum(maximum(best[0], best[1]), maximum(best[2], best[3]));
  int lane = __builtin_ctz(bitsOf(best == *largest) | 8), winner = 4 * search->quads[lane] + lane;
  return winner < count ? winner : count - 1;
}

int tbFarthestVertex(const tbHull* hull, Vec3 direction) {
  ArgMax search = {dotQuad(hull->vertexQuads, direction), {0}};
  for (int i = 1; 4 * i < hull->vertexCount; i++) addToArgMax(&search, i, dotQuad(&hull->vertexQuads[i], direction));
  float farthest;
  return indexOfMax(&search, hull->vertexCount, &farthest);
}

// The middle of the line along a cylinder's side that lies farthest in the direction.
static Vec3 sideToward(const tbHull* hull, Vec3 direction) {
  Vec3 axis = hull->round.axis;
  return addScaled(hull->centroid, hull->round.radius, normalizeOr(cross(cross(axis, direction), axis), zeroVec3()));
}

Vec3 tbHullSupport(const tbHull* hull, Vec3 direction) {
  const tbHullRound* round = &hull->round;
  if (round->radius == 0.0f) return hull->vertices[tbFarthestVertex(hull, direction)];
  return addScaled(sideToward(hull, direction), signOf(dot(round->axis, direction)) * round->halfHeight, round->axis);
}

int tbFaceAround(const tbHull* hull, uint64_t vertexSet, Vec3 direction) {
  int best = 0;
  float largest = -INFINITY;
  for (int i = 0; i < hull->faceCount; i++) {
    if ((hull->faces[i].vertexSet & vertexSet) != vertexSet) continue;
    float facing = dot(hull->faces[i].plane.normal, direction);
    best = facing > largest ? i : best;
    largest = maximum(facing, largest);
  }
  return best;
}

int tbFarthestFace(const tbHull* hull, Vec3 direction) {
  return tbFaceAround(hull, (uint64_t)1 << tbFarthestVertex(hull, direction), direction);
}

void tbGetFace(tbPolygon* polygon, const tbHull* hull, int index) {
  const tbHullFace* face = &hull->faces[index];
  polygon->plane = face->plane;
  polygon->count = face->cornerCount;
  for (int i = 0; i < face->cornerCount; i++) polygon->points[i] = faceCorner(hull, face, i);
}

void tbGetSmoothFeature(tbPolygon* polygon, const tbHull* hull, Vec3 direction) {
  const tbHullRound* round = &hull->round;
  if (round->radius > 0.0f && fabsf(dot(round->axis, direction)) < SIDE_COSINE) {
    Vec3 middle = sideToward(hull, direction), half = scale(round->halfHeight, round->axis);
    setSegment(polygon, sub(middle, half), add(middle, half));
  } else {
    tbGetFace(polygon, hull, tbFarthestFace(hull, direction));
  }
}

void tbSmoothTouch(tbTouch* touch, const tbPlacedHull* placed, Vec3 shift) {
  const tbHull* hull = placed->hull;
  if (hull->round.radius == 0.0f) return;
  Vec3 axis = mulMat(placed->frame.axes, hull->round.axis),
       center = add(fromFrame(&placed->frame, hull->centroid), shift);
  if (fabsf(dot(axis, touch->normal)) >= SIDE_COSINE) return;
  Vec3 tangent = normalizeOr(cross(axis, touch->normal), zeroVec3());
  for (tbTouchPoint* point = touch->points; point < touch->points + touch->count; point++) {
    point->position = subScaled(point->position, dot(tangent, sub(point->position, center)), tangent);
  }
}

tbAxis tbBestFaceAxis(const tbHull* hull, const Vec3 points[3], int* face) {
  Vec3 a = points[0], b = points[1], c = points[2];
  ArgMax search = {splatQuad(-INFINITY), {0}};
  for (int i = 0; 4 * i < hull->faceCount; i++) {
    const PlaneQuad* planes = &hull->planeQuads[i];
    addToArgMax(&search, i, minQuad(heightsOver(planes, a), minQuad(heightsOver(planes, b), heightsOver(planes, c))));
  }
  float gap;
  *face = indexOfMax(&search, hull->faceCount, &gap);
  return (tbAxis){hull->faces[*face].plane.normal, gap};
}

int tbTightenFaceBounds(Quad* bounds, const tbHull* hull, Vec3 point, float* highest) {
  ArgMax search = {splatQuad(-INFINITY), {0}};
  for (int i = 0; 4 * i < hull->faceCount; i++) {
    addToArgMax(&search, i, bounds[i] = minQuad(bounds[i], heightsOver(&hull->planeQuads[i], point)));
  }
  return indexOfMax(&search, hull->faceCount, highest);
}

uint64_t tbVerticesUnder(const tbHull* hull, tbPlane ceiling) {
  uint64_t low = 0;
  for (int i = 0; 4 * i < hull->vertexCount; i++) {
    low |= (uint64_t)bitsOf(dotQuad(&hull->vertexQuads[i], ceiling.normal) <= ceiling.offset) << 4 * i;
  }
  return low;
}

void tbGatherEdges(tbEdgeSet* set, const tbHull* hull, tbPlane ceiling) {
  uint64_t low = tbVerticesUnder(hull, ceiling);
  int count = 0;
  for (int i = 0; i < hull->edgeCount; i++) {
    set->edges[count] = (uint8_t)i;
    count += (vertexSetOf(&hull->edges[i]) & low) != 0;
  }
  set->hull = hull;
  set->count = count;
  for (int i = 0; i < count || i % 4 != 0; i++) {
    const uint8_t* faces = hull->edges[set->edges[i < count ? i : 0]].faces;
    for (int k = 0; k < 2; k++) setLane(&set->normals[i / 4][k], i % 4, hull->faces[faces[k]].plane.normal);
  }
}

static Quad absQuad(Quad q) {
  return maxQuad(q, -q);
}

// Two edges give a face of the Minkowski difference only if some normal between the two of the hull's edge is
// square to the wedge and leads into both of its wings. Gregorius, "The Separating Axis Test between Convex
// Polyhedra".
static unsigned findFacingLanes(const Vec3Quad normals[2], const tbWedge* wedge) {
  Quad first = dotQuad(&normals[0], wedge->span), second = dotQuad(&normals[1], wedge->span);
  IntQuad faces = (first > 0.0f) != (second > 0.0f);
  if (bitsOf(faces) == 0) return 0;
  for (int k = 0; k < 2; k++) {
    Vec3 wing = wedge->wings[k];
    faces &= absQuad(second) * dotQuad(&normals[0], wing) + absQuad(first) * dotQuad(&normals[1], wing) >= 0.0f;
  }
  return bitsOf(faces);
}

// A cross product is more precise than a blend of normals that may be nearly opposite.
static bool improveByEdge(tbAxis* best, const tbHull* hull, const tbHullEdge* edge, const tbWedge* wedge) {
  Vec3 start = hull->vertices[edge->vertices[0]], span = sub(hull->vertices[edge->vertices[1]], start);
  Vec3 across = cross(span, wedge->span);
  float size = length(across);
  if (size <= MIN_SINE * squareRoot(dot(span, span) * dot(wedge->span, wedge->span))) return false;
  Vec3 first = hull->faces[edge->faces[0]].plane.normal, second = hull->faces[edge->faces[1]].plane.normal;
  float outward =
      fabsf(dot(second, wedge->span)) * dot(first, across) + fabsf(dot(first, wedge->span)) * dot(second, across);
  Vec3 normal = scale(signOf(outward) / size, across);
  float gap = dot(normal, sub(wedge->start, start));
  if (!(gap > best->gap)) return false;
  *best = (tbAxis){normal, gap};
  return true;
}

const tbHullEdge* tbImproveByEdges(tbAxis* best, const tbEdgeSet* set, const tbWedge* wedge) {
  const tbHullEdge* found = NULL;
  for (int quad = 0; 4 * quad < set->count; quad++) {
    for (unsigned lanes = findFacingLanes(set->normals[quad], wedge); lanes != 0; lanes &= lanes - 1) {
      int index = 4 * quad + __builtin_ctz(lanes);
      if (index >= set->count) break;
      const tbHullEdge* edge = &set->hull->edges[set->edges[index]];
      if (improveByEdge(best, set->hull, edge, wedge)) found = edge;
    }
  }
  return found;
}
