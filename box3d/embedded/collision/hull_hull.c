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

// No face can have a wider gap than any one point of the other hull shows, which spares most of them a search.
static tbAxis bestFace(const tbHull* hull, const tbHull* other, const tbFrame* frame, float reach, int* face) {
  Vec3 witness = fromFrame(frame, other->centroid);
  tbAxis best = {tbBestFaceAxis(hull, &witness, 1, face).normal, -INFINITY};
  for (int first = *face, i = -1; i < hull->faceCount && best.gap <= reach; i++) {
    int index = i < 0 ? first : i;
    tbPlane plane = hull->faces[index].plane;
    if (i == first || heightOver(plane, witness) <= best.gap) continue;
    Vec3 deepest = fromFrame(frame, tbHullSupport(other, mulTransposed(frame->axes, negate(plane.normal))));
    if (heightOver(plane, deepest) <= best.gap) continue;
    witness = deepest;
    best = (tbAxis){plane.normal, heightOver(plane, deepest)};
    *face = index;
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
  tbTouchPolygons(set, &a, &b, normal);
}

static void getEnds(Vec3 ends[2], const tbHull* hull, uint64_t edge) {
  ends[0] = hull->vertices[__builtin_ctzll(edge)];
  ends[1] = hull->vertices[63 - __builtin_clzll(edge)];
}

// Clipping finds nothing where two sharp edges or corners meet.
static Vec3 findLonePoint(const Pair* pair, const Feature* feature) {
  Vec3 normal = feature->axis.normal;
  if (feature->verticesA == 0) return addScaled(tbHullSupport(pair->a, normal), feature->axis.gap, normal);
  if (feature->verticesB == 0) {
    return fromFrame(&pair->frameB, tbHullSupport(pair->b, mulTransposed(pair->frameB.axes, negate(normal))));
  }
  Vec3 a[2], b[2];
  getEnds(a, pair->a, feature->verticesA);
  getEnds(b, pair->b, feature->verticesB);
  float alongA, alongB;
  tbClosestOnSegments(a[0], a[1], fromFrame(&pair->frameB, b[0]), fromFrame(&pair->frameB, b[1]), &alongA, &alongB);
  return fromFrame(&pair->frameB, lerp(b[0], b[1], alongB));
}

void tbCollideHulls(tbTouch* touch, const tbPlacedHull* a, const tbPlacedHull* b, float reach) {
  Pair pair = {a->hull, b->hull, relativeFrame(&a->frame, &b->frame)};
  int faceA, faceB;
  tbAxis axisA = bestFace(pair.a, pair.b, &pair.frameB, reach, &faceA);
  if ((touch->distance = axisA.gap) > reach) return;
  tbFrame frameA = invertFrame(&pair.frameB);
  tbAxis axisB = bestFace(pair.b, pair.a, &frameA, reach, &faceB);
  if ((touch->distance = axisB.gap) > reach) return;
  axisB.normal = negate(mulMat(pair.frameB.axes, axisB.normal));

  // A cylinder's facets lie within its true side, so they must win by more than that.
  float sagA = pair.a->round.sag, sagB = pair.b->round.sag, slop = TB_SLOP + sagA + sagB;
  Feature onA = {axisA, pair.a->faces[faceA].vertexSet, 0}, onB = {axisB, 0, pair.b->faces[faceB].vertexSet};
  Feature best = axisB.gap - sagB > axisA.gap - sagA + TB_SLOP ? onB : onA;
  tbPointSet set;
  touchFeature(&set, &pair, &best);

  if (set.deepest > best.axis.gap + slop || best.axis.gap < -SHALLOW) {
    Feature rival = axisB.gap > axisA.gap ? onB : onA;
    improveByEdges(&rival, &pair, pair.a->faces[faceA].plane, pair.b->faces[faceB].plane,
                   maximum(reach, -best.axis.gap) + slop);
    if ((touch->distance = rival.axis.gap) > reach) return;
    if (rival.axis.gap > best.axis.gap + (set.count > 0 ? TB_SLOP : 0.0f)) {
      best = rival;
      touchFeature(&set, &pair, &best);
    }
    if (set.count == 0 && best.axis.gap < slop) addPoint(&set, findLonePoint(&pair, &best), best.axis.gap);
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
