// Two hulls, worked in the first one's frame: the separating axis test, then one face clipped against another.
#include "embedded/collision/polytope.h"

// In an overlap shallower than this, a face that the deepest point lies on is as good as any pair of edges.
#define SHALLOW 0.01f

typedef struct Pair {
  const tbHull *a, *b;
  tbFrame frameB;
} Pair;

// The normal leads from A to B. A hull's vertex set is empty until it is known which vertices touch.
typedef struct Feature {
  tbAxis axis;
  uint64_t verticesA, verticesB;
} Feature;

static tbFrame invertFrame(const tbFrame* frame) {
  return (tbFrame){negate(mulTransposed(frame->axes, frame->origin)), transpose(frame->axes)};
}

static Vec3 supportOf(const tbHull* hull, const tbFrame* frame, Vec3 direction) {
  return fromFrame(frame, tbHullSupport(hull, mulTransposed(frame->axes, direction)));
}

// No face can have a wider gap than any one point of the other hull shows. So the next face to measure is always the
// most promising by the deepest points so far, and most are never measured.
static tbAxis bestFace(const tbHull* hull, const tbHull* other, const tbFrame* frame, Vec3 near, float reach,
                       int* face) {
  Quad bounds[(TB_MAX_HULL_FACES + 3) / 4];
  for (int i = 0; 4 * i < hull->faceCount; i++) bounds[i] = splatQuad(INFINITY);
  tbAxis best = {.gap = -INFINITY};
  Vec3 witness = near;
  *face = 0;
  for (int round = 0; round < hull->faceCount && best.gap <= reach; round++) {
    float upperBound;
    int next = tbTightenFaceBounds(bounds, hull, witness, &upperBound);
    if (upperBound <= best.gap) break;
    tbPlane plane = hull->faces[next].plane;
    witness = supportOf(other, frame, negate(plane.normal));
    if (heightOver(plane, witness) <= best.gap) continue;
    best = (tbAxis){plane.normal, heightOver(plane, witness)};
    *face = next;
  }
  return best;
}

static tbWedge wedgeOf(const tbHull* hull, const tbHullEdge* edge, const tbFrame* frame) {
  Vec3 start = hull->vertices[edge->vertices[0]], span = sub(hull->vertices[edge->vertices[1]], start);
  Vec3 left = cross(hull->faces[edge->faces[0]].plane.normal, span),
       right = cross(span, hull->faces[edge->faces[1]].plane.normal);
  return (tbWedge){
      fromFrame(frame, start), mulMat(frame->axes, span), {mulMat(frame->axes, left), mulMat(frame->axes, right)}};
}

// An edge that stays more than `height` above the other hull's best face cannot matter.
static void improveByEdges(Feature* best, const Pair* pair, tbPlane planeA, tbPlane planeB, float height) {
  const tbFrame* frame = &pair->frameB;
  Vec3 normalB = mulMat(frame->axes, planeB.normal);
  tbEdgeSet edgesA;
  tbGatherEdges(&edgesA, pair->a, (tbPlane){normalB, planeB.offset + dot(normalB, frame->origin) + height});
  tbPlane ceiling = {mulTransposed(frame->axes, planeA.normal), height - heightOver(planeA, frame->origin)};
  uint64_t lowB = tbVerticesUnder(pair->b, ceiling);
  for (const tbHullEdge* edgeB = pair->b->edges; edgeB < pair->b->edges + pair->b->edgeCount; edgeB++) {
    if ((vertexSetOf(edgeB) & lowB) == 0) continue;
    tbWedge wedge = wedgeOf(pair->b, edgeB, frame);
    const tbHullEdge* edgeA = tbImproveByEdges(&best->axis, &edgesA, &wedge);
    if (edgeA != NULL) *best = (Feature){best->axis, vertexSetOf(edgeA), vertexSetOf(edgeB)};
  }
}

static void getFeature(tbPolygon* polygon, const tbHull* hull, uint64_t vertices, Vec3 direction) {
  if (vertices == 0) {
    tbGetSmoothFeature(polygon, hull, direction);
  } else {
    tbGetFace(polygon, hull, tbFaceAround(hull, vertices, direction));
  }
}

static void touchFeature(tbPointSet* set, const Pair* pair, const Feature* feature) {
  tbPolygon a, b;
  Vec3 normal = feature->axis.normal;
  getFeature(&a, pair->a, feature->verticesA, normal);
  getFeature(&b, pair->b, feature->verticesB, mulTransposed(pair->frameB.axes, negate(normal)));
  tbPolygonFromFrame(&b, &pair->frameB);
  tbTouchPolygons(set, &a, &b, feature->axis);
}

static void getEnds(Vec3 ends[2], const tbHull* hull, uint64_t edge) {
  ends[0] = hull->vertices[__builtin_ctzll(edge)];
  ends[1] = hull->vertices[63 - __builtin_clzll(edge)];
}

// Clipping finds nothing where two sharp edges or corners meet.
static Vec3 findLonePoint(const Pair* pair, const Feature* feature) {
  Vec3 normal = feature->axis.normal;
  if (feature->verticesA == 0) return addScaled(tbHullSupport(pair->a, normal), feature->axis.gap, normal);
  if (feature->verticesB == 0) return supportOf(pair->b, &pair->frameB, negate(normal));
  Vec3 a[2], b[2];
  getEnds(a, pair->a, feature->verticesA);
  getEnds(b, pair->b, feature->verticesB);
  float alongA, alongB;
  tbClosestOnSegments(a[0], a[1], fromFrame(&pair->frameB, b[0]), fromFrame(&pair->frameB, b[1]), &alongA, &alongB);
  return fromFrame(&pair->frameB, lerp(b[0], b[1], alongB));
}

void tbCollideHulls(tbTouch* touch, const tbPlacedHull* a, const tbPlacedHull* b, float reach) {
  Pair pair = {a->hull, b->hull, relativeFrame(&a->frame, &b->frame)};
  Vec3 across = normalizeOr(sub(fromFrame(&pair.frameB, pair.b->centroid), pair.a->centroid), zeroVec3());
  Vec3 nearA = tbHullSupport(pair.a, across), nearB = supportOf(pair.b, &pair.frameB, negate(across));
  if ((touch->distance = dot(across, sub(nearB, nearA))) > reach) return;

  int faceA, faceB;
  tbAxis axisA = bestFace(pair.a, pair.b, &pair.frameB, nearB, reach, &faceA);
  if ((touch->distance = axisA.gap) > reach) return;
  tbFrame frameA = invertFrame(&pair.frameB);
  tbAxis axisB = bestFace(pair.b, pair.a, &frameA, fromFrame(&frameA, nearA), reach, &faceB);
  if ((touch->distance = axisB.gap) > reach) return;
  axisB.normal = negate(mulMat(pair.frameB.axes, axisB.normal));

  // A cylinder's facets lie within its true side, so they must win by more than that.
  float sagA = pair.a->round.sag, sagB = pair.b->round.sag, slop = TB_SLOP + sagA + sagB;
  Feature onA = {axisA, pair.a->faces[faceA].vertexSet, 0}, onB = {axisB, 0, pair.b->faces[faceB].vertexSet};
  Feature best = axisB.gap - sagB > axisA.gap - sagA + TB_SLOP ? onB : onA;
  tbPointSet set;
  touchFeature(&set, &pair, &best);

  if (set.deepest > best.axis.gap + slop || best.axis.gap < -SHALLOW) {
    Feature alternative = axisB.gap > axisA.gap ? onB : onA;
    improveByEdges(&alternative, &pair, pair.a->faces[faceA].plane, pair.b->faces[faceB].plane,
                   maximum(reach, -best.axis.gap) + slop);
    if ((touch->distance = alternative.axis.gap) > reach) return;
    if (alternative.axis.gap > best.axis.gap) {
      best = alternative;
      touchFeature(&set, &pair, &best);
    }
    if (set.deepest > best.axis.gap + 2.0f * slop && best.axis.gap < slop)
      addPoint(&set, findLonePoint(&pair, &best), best.axis.gap);
  }
  touch->distance = best.axis.gap;
  touch->normal = best.axis.normal;
  tbKeepBestPoints(touch, set.points, set.count, reach);
  touchFromFrame(touch, &a->frame);
}

void tbCollidePlaneAndHull(tbTouch* touch, tbPlane plane, const tbPlacedHull* b, float reach) {
  tbPlane local = {mulTransposed(b->frame.axes, plane.normal), -heightOver(plane, b->frame.origin)};
  tbPolygon feature;
  tbGetSmoothFeature(&feature, b->hull, negate(local.normal));
  tbPointSet set;
  clearPoints(&set);
  for (int i = 0; i < feature.count; i++) addPoint(&set, feature.points[i], heightOver(local, feature.points[i]));
  touch->distance = set.deepest;
  touch->normal = local.normal;
  tbKeepBestPoints(touch, set.points, set.count, reach);
  touchFromFrame(touch, &b->frame);
  touch->normal = plane.normal;
}
