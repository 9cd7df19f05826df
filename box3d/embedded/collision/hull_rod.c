// A hull and a capsule, worked in the hull's frame.
#include "embedded/collision/polytope.h"
#include "geometry/distance.h"

static void touchFace(tbPointSet* set, const tbHull* hull, int face, const tbRod* rod, tbAxis core) {
  tbPolygon onHull, onRod;
  tbGetFace(&onHull, hull, face);
  setRodSide(&onRod, rod, negate(core.normal));
  tbTouchPolygons(set, &onHull, &onRod, (tbAxis){core.normal, core.gap - rod->radius});
}

// Improves on the best face's axis, and returns the point of the rod's core that then lies nearest or deepest.
static Vec3 searchPastFaces(tbAxis* axis, const tbHull* hull, const tbRod* rod) {
  Vec3 core[2] = {rod->a, rod->b};
  tbClosest closest = tbFindClosest((tbCloud){hull->vertices, hull->vertexCount}, (tbCloud){core, 2});
  if (closest.distance > 1e-5f) {
    *axis = (tbAxis){closest.normal, closest.distance};
    return closest.onB;
  }
  tbEdgeSet edges;
  tbGatherEdges(&edges, hull, (tbPlane){0});
  const tbHullEdge* edge = tbImproveByEdges(axis, &edges, &(tbWedge){.start = rod->a, .span = sub(rod->b, rod->a)});
  if (edge == NULL) return dot(axis->normal, rod->a) < dot(axis->normal, rod->b) ? rod->a : rod->b;
  float alongEdge, alongRod;
  tbClosestOnSegments(hull->vertices[edge->vertices[0]], hull->vertices[edge->vertices[1]], rod->a, rod->b, &alongEdge,
                      &alongRod);
  return lerp(rod->a, rod->b, alongRod);
}

void tbCollideHullAndRod(tbTouch* touch, const tbPlacedHull* a, const tbRod* b, float reach) {
  tbRod rod = {intoFrame(&a->frame, b->a), intoFrame(&a->frame, b->b), b->radius};
  int face;
  tbAxis axis = tbBestFaceAxis(a->hull, (Vec3[]){rod.a, rod.b, rod.b}, &face);
  if ((touch->distance = axis.gap - rod.radius) > reach) return;
  tbPointSet set;
  touchFace(&set, a->hull, face, &rod, axis);

  if (set.deepest > touch->distance + TB_SLOP || axis.gap < 0.0f) {
    Vec3 core = searchPastFaces(&axis, a->hull, &rod);
    if ((touch->distance = axis.gap - rod.radius) > reach) return;
    clearPoints(&set);
    if (!isZero(sub(rod.a, rod.b))) touchFace(&set, a->hull, tbFarthestFace(a->hull, axis.normal), &rod, axis);
    if (set.deepest > touch->distance + TB_SLOP)
      addPoint(&set, subScaled(core, rod.radius, axis.normal), touch->distance);
  }
  touch->normal = axis.normal;
  tbKeepBestPoints(touch, set.points, set.count, reach);
  touchFromFrame(touch, &a->frame);
}
