// Two boxes: the separating axis test, then one face clipped against another.
// Gregorius, "Robust Contact Creation for Physics Simulations".
#include "embedded/collision/collide.h"

// Another axis must be this much better to replace a face of A, or a resting pair's points would flicker.
#define AXIS_TOLERANCE 0.0005f
#define EDGE_TOLERANCE 0.002f
#define DEPTH_TOLERANCE 0.005f

enum { MAX_CLIPPED_POINTS = 8 };

typedef struct Axis {
  float gap;
  int indexA, indexB;
  Vec3 normal; // away from the first box
} Axis;

typedef struct Polygon {
  int count;
  Vec3 points[MAX_CLIPPED_POINTS];
} Polygon;

static float radiusAlong(const tbPlacedBox* box, Vec3 direction) {
  return dot(absVec3(mulTransposed(box->axes, direction)), box->halfExtents);
}

static Axis bestFace(const tbPlacedBox* box, const tbPlacedBox* other) {
  Vec3 between = sub(other->center, box->center);
  Axis best = {.gap = -INFINITY};
  for (int i = 0; i < 3; i++) {
    Vec3 normal = column(box->axes, i);
    float along = dot(between, normal);
    float gap = fabsf(along) - component(box->halfExtents, i) - radiusAlong(other, normal);
    if (gap > best.gap) best = (Axis){gap, i, TB_NONE, scale(signOf(along), normal)};
  }
  return best;
}

static Axis bestEdgePair(const tbPlacedBox* a, const tbPlacedBox* b) {
  Vec3 between = sub(b->center, a->center);
  Axis best = {.gap = -INFINITY};
  for (int i = 0; i < 3; i++) {
    for (int j = 0; j < 3; j++) {
      Vec3 across = cross(column(a->axes, i), column(b->axes, j));
      float sine = length(across), along = dot(between, across);
      if (sine < 0.01f) continue;
      float gap = (fabsf(along) - radiusAlong(a, across) - radiusAlong(b, across)) / sine;
      if (gap > best.gap) best = (Axis){gap, i, j, scale(signOf(along) / sine, across)};
    }
  }
  return best;
}

// Keeps the part where dot(normal, point) <= limit.
static void clip(const Polygon* polygon, Vec3 normal, float limit, Polygon* kept) {
  kept->count = 0;
  if (polygon->count == 0) return;
  Vec3 from = polygon->points[polygon->count - 1];
  float fromExcess = dot(normal, from) - limit;
  for (int i = 0; i < polygon->count; i++) {
    Vec3 to = polygon->points[i];
    float toExcess = dot(normal, to) - limit;
    if ((fromExcess > 0.0f) != (toExcess > 0.0f) && kept->count < MAX_CLIPPED_POINTS) {
      kept->points[kept->count++] = lerp(from, to, fromExcess / (fromExcess - toExcess));
    }
    if (toExcess <= 0.0f && kept->count < MAX_CLIPPED_POINTS) kept->points[kept->count++] = to;
    from = to;
    fromExcess = toExcess;
  }
}

// Keeps the four points that span most area and include one of the deepest. Near ties go to the earlier
// points, so that a resting box keeps the same four from step to step.
static void reduce(Polygon* polygon, Vec3 normal) {
  Polygon all = *polygon;
  const Vec3* p = all.points;
  float lowest = INFINITY;
  for (int i = 0; i < all.count; i++) lowest = minimum(lowest, dot(normal, p[i]));
  bool isDeep[MAX_CLIPPED_POINTS];
  for (int i = 0; i < all.count; i++) isDeep[i] = !(dot(normal, p[i]) > lowest + DEPTH_TOLERANCE);

  float toBeat = -1.0f;
  polygon->count = 4;
  for (int a = 0; a < all.count; a++) {
    for (int b = a + 1; b < all.count; b++) {
      for (int c = b + 1; c < all.count; c++) {
        Vec3 across = cross(normal, sub(p[c], p[a]));
        for (int d = c + 1; d < all.count; d++) {
          float area = fabsf(dot(across, sub(p[d], p[b])));
          if (area <= toBeat || !(isDeep[a] || isDeep[b] || isDeep[c] || isDeep[d])) continue;
          toBeat = 1.02f * area;
          *polygon = (Polygon){4, {p[a], p[b], p[c], p[d]}};
        }
      }
    }
  }
}

static void touchFace(tbTouch* touch, const tbPlacedBox* box, Axis face, const tbPlacedBox* other, float reach) {
  // Relative to the reference box's centre, for precision.
  tbPlacedBox near = *other;
  near.center = sub(other->center, box->center);
  Polygon polygon = {.count = 4}, halfway;
  tbFaceToward(&near, negate(face.normal), polygon.points);
  for (int k = 1; k < 3; k++) {
    int side = (face.indexA + k) % 3;
    // The slack keeps the corners of an equal box, stacked squarely, from being cut in two by rounding.
    float limit = component(box->halfExtents, side) + AXIS_TOLERANCE;
    clip(&polygon, column(box->axes, side), limit, &halfway);
    clip(&halfway, negate(column(box->axes, side)), limit, &polygon);
  }
  if (polygon.count > TB_MAX_CONTACT_POINTS) reduce(&polygon, face.normal);

  touch->normal = face.normal;
  for (int i = 0; i < polygon.count; i++) {
    float separation = dot(face.normal, polygon.points[i]) - component(box->halfExtents, face.indexA);
    addTouchPoint(touch, add(box->center, polygon.points[i]), separation, reach);
  }
}

static void touchEdges(tbTouch* touch, const tbPlacedBox* a, const tbPlacedBox* b, Axis edges, float reach) {
  Vec3 edgeA[2], edgeB[2];
  float alongA, alongB;
  tbEdgeToward(a, edges.indexA, edges.normal, edgeA);
  tbEdgeToward(b, edges.indexB, negate(edges.normal), edgeB);
  tbClosestOnSegments(edgeA[0], edgeA[1], edgeB[0], edgeB[1], &alongA, &alongB);
  touch->normal = edges.normal;
  addTouchPoint(touch, lerp(edgeB[0], edgeB[1], alongB), edges.gap, reach);
}

void tbCollideBoxes(tbTouch* touch, const tbPlacedBox* a, const tbPlacedBox* b, float reach) {
  Axis faceA = bestFace(a, b), faceB = bestFace(b, a);
  float faceGap = touch->distance = maximum(faceA.gap, faceB.gap);
  if (touch->distance > reach) return;
  Axis edges = bestEdgePair(a, b);
  touch->distance = maximum(faceGap, edges.gap);
  if (touch->distance > reach) return;

  // One point cannot hold a face that lies nearly flat on another, so a face that all but agrees is preferred.
  bool isFaceB = faceB.gap > faceA.gap + AXIS_TOLERANCE;
  float agreement = fabsf(dot(edges.normal, isFaceB ? faceB.normal : faceA.normal));
  if (edges.gap > faceGap + EDGE_TOLERANCE && agreement < 0.999f) {
    touchEdges(touch, a, b, edges, reach);
  } else if (isFaceB) {
    touchFace(touch, b, faceB, a, reach);
    flipTouch(touch);
  } else {
    touchFace(touch, a, faceA, b, reach);
  }
}
