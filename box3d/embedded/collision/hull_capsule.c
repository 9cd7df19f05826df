// A hull and a capsule, worked in the hull's frame.
#include "embedded/collision/polytope.h"
#include "geometry/distance.h"

static void touchFace(tbPointSet* set, const tbHull* hull, int face, const tbPlacedCapsule* capsule, tbAxis core) {
  tbPolygon onHull, onCapsule;
  tbGetFace(&onHull, hull, face);
  setCapsuleSide(&onCapsule, capsule, negate(core.normal));
  tbTouchPolygons(set, &onHull, &onCapsule, (tbAxis){core.normal, core.gap - capsule->radius});
}

// Improves on the best face's axis, and returns the point of the capsule's core that then lies nearest or deepest.
static Vec3 searchPastFaces(tbAxis* axis, const tbHull* hull, const tbPlacedCapsule* capsule) {
  Vec3 core[2] = {capsule->a, capsule->b};
  tbClosest closest = tbFindClosest((tbCloud){hull->vertices, hull->vertexCount}, (tbCloud){core, 2});
  if (closest.distance > 1e-5f) {
    *axis = (tbAxis){closest.normal, closest.distance};
    return closest.onB;
  }
  tbEdgeSet edges;
  tbGatherEdges(&edges, hull, (tbPlane){0});
  const tbHullEdge* edge =
      tbImproveByEdges(axis, &edges, &(tbWedge){.start = capsule->a, .span = sub(capsule->b, capsule->a)});
  if (edge == NULL) return dot(axis->normal, capsule->a) < dot(axis->normal, capsule->b) ? capsule->a : capsule->b;
  float alongEdge, alongCapsule;
  tbClosestOnSegments(hull->vertices[edge->vertices[0]], hull->vertices[edge->vertices[1]], capsule->a, capsule->b,
                      &alongEdge, &alongCapsule);
  return lerp(capsule->a, capsule->b, alongCapsule);
}

void tbCollideHullAndCapsule(tbTouch* touch, const tbPlacedHull* a, const tbPlacedCapsule* b, float reach) {
  tbPlacedCapsule capsule = {intoFrame(&a->frame, b->a), intoFrame(&a->frame, b->b), b->radius};
  int face;
  tbAxis axis = tbBestFaceAxis(a->hull, (Vec3[]){capsule.a, capsule.b, capsule.b}, &face);
  if ((touch->distance = axis.gap - capsule.radius) > reach) return;
  tbPointSet set;
  touchFace(&set, a->hull, face, &capsule, axis);

  if (set.deepest > touch->distance + TB_SLOP || axis.gap < 0.0f) {
    Vec3 core = searchPastFaces(&axis, a->hull, &capsule);
    if ((touch->distance = axis.gap - capsule.radius) > reach) return;
    clearPoints(&set);
    if (!isZero(sub(capsule.a, capsule.b)))
      touchFace(&set, a->hull, tbFarthestFace(a->hull, axis.normal), &capsule, axis);
    if (set.deepest > touch->distance + TB_SLOP)
      addPoint(&set, subScaled(core, capsule.radius, axis.normal), touch->distance);
  }
  touch->normal = axis.normal;
  tbKeepBestPoints(touch, set.points, set.count, reach);
  touchFromFrame(touch, &a->frame);
}
