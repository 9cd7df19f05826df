#include "embedded/collision/mover.h"

void tbMakeMover(tbMover* mover, const tbSolid* solid) {
  if (solid->type == tb_capsuleSolid) {
    tbPlacedCapsule capsule = {zeroVec3(), sub(solid->capsule.b, solid->capsule.a), solid->capsule.radius};
    mover->frame = (tbFrame){solid->capsule.a, axesOf(identityQuat())};
    mover->hull = NULL;
    mover->capsule = capsule;
    mover->center = scale(0.5f, capsule.b);
    mover->bounds = inflate((tbBounds){minVec3(capsule.a, capsule.b), maxVec3(capsule.a, capsule.b)}, capsule.radius);
  } else {
    tbPlacedHull placed = tbAsHull(solid, &mover->boxHull);
    mover->frame = placed.frame;
    mover->hull = placed.hull;
    mover->center = placed.hull->centroid;
    mover->bounds = smoothBounds(placed.hull);
  }
}

void tbGetUnderside(tbPolygon* polygon, const tbMover* mover, Vec3 normal) {
  if (mover->hull != NULL) {
    tbGetSmoothFeature(polygon, mover->hull, negate(normal));
  } else {
    setCapsuleSide(polygon, &mover->capsule, negate(normal));
  }
}

bool tbIsOverTriangle(const Vec3 corners[3], Vec3 normal, Vec3 point) {
  for (int to = 0, from = 2; to < 3; from = to++) {
    Vec3 side = sub(corners[to], corners[from]);
    float excess = dot(cross(side, normal), sub(point, corners[to]));
    if (excess > 0.0f && excess * excess > TB_SLOP * TB_SLOP * dot(side, side)) return false;
  }
  return true;
}

// Where an edge of the triangle comes nearest to a segment, as a point of that segment.
static Vec3 nearestToSide(Vec3 start, Vec3 end, const tbPolygon* triangle, int side, Vec3* onSide) {
  Vec3 from = triangle->points[side], to = triangle->points[(side + 1) % 3];
  float alongSide, alongSegment = 0.0f;
  if (isZero(sub(start, end))) {
    alongSide = projectOntoSegment(start, from, sub(to, from));
  } else {
    tbClosestOnSegments(from, to, start, end, &alongSide, &alongSegment);
  }
  *onSide = lerp(from, to, alongSide);
  return lerp(start, end, alongSegment);
}

static tbWedge wedgeOf(const tbPolygon* triangle, int side) {
  Vec3 start = triangle->points[side], span = sub(triangle->points[(side + 1) % 3], start);
  Vec3 inward = cross(triangle->plane.normal, span);
  return (tbWedge){start, span, {inward, inward}};
}

static bool pierces(const tbPlacedCapsule* capsule, const tbPolygon* triangle) {
  float heightA = heightOver(triangle->plane, capsule->a), heightB = heightOver(triangle->plane, capsule->b);
  if ((heightA > 0.0f) == (heightB > 0.0f)) return false;
  return tbIsOverTriangle(triangle->points, triangle->plane.normal,
                          lerp(capsule->a, capsule->b, heightA / (heightA - heightB)));
}

// The capsule's core goes through the triangle, and may have a shorter way out past an edge.
static void improvePiercedCapsule(tbNearest* nearest, const tbPlacedCapsule* capsule, const tbPolygon* triangle) {
  for (int side = 0; side < 3; side++) {
    tbWedge wedge = wedgeOf(triangle, side);
    Vec3 onSide, normal = normalizeOr(cross(wedge.span, sub(capsule->b, capsule->a)), zeroVec3());
    normal = scale(-signOf(dot(normal, wedge.wings[0])), normal);
    float gap = dot(normal, sub(capsule->a, wedge.start)) - capsule->radius;
    if (isZero(normal) || gap <= nearest->axis.gap + TB_SLOP) continue;
    Vec3 core = nearestToSide(capsule->a, capsule->b, triangle, side, &onSide);
    *nearest = (tbNearest){{normal, gap}, 1, subScaled(core, capsule->radius, normal)};
  }
}

static void improveCapsule(tbNearest* nearest, const tbPlacedCapsule* capsule, const tbPolygon* triangle) {
  if (pierces(capsule, triangle)) {
    improvePiercedCapsule(nearest, capsule, triangle);
    return;
  }
  if (tbIsOverTriangle(triangle->points, triangle->plane.normal, nearest->point)) return;
  Vec3 core = capsule->a, offset = zeroVec3();
  float least = INFINITY;
  for (int side = 0; side < 3; side++) {
    Vec3 onSide, onCore = nearestToSide(capsule->a, capsule->b, triangle, side, &onSide), between = sub(onCore, onSide);
    if (dot(between, between) >= least) continue;
    least = dot(between, between);
    core = onCore;
    offset = between;
  }
  Vec3 normal = least > 1e-12f ? scale(1.0f / squareRoot(least), offset) : triangle->plane.normal;
  *nearest = (tbNearest){{normal, squareRoot(least) - capsule->radius}, 1, subScaled(core, capsule->radius, normal)};
}

static void improveHull(tbNearest* nearest, const tbHull* hull, const tbPolygon* triangle, float reach) {
  int face;
  tbAxis best = tbBestFaceAxis(hull, triangle->points, &face);
  uint64_t vertices = hull->faces[face].vertexSet;
  Vec3 point =
      subScaled(triangle->points[farthestCorner(triangle->points, negate(best.normal))], best.gap, best.normal);
  if (best.gap <= reach) {
    tbEdgeSet edges;
    float height = maximum(reach, -nearest->axis.gap) + TB_SLOP;
    tbGatherEdges(&edges, hull, (tbPlane){triangle->plane.normal, triangle->plane.offset + height});
    for (int side = 0; side < 3; side++) {
      tbWedge wedge = wedgeOf(triangle, side);
      const tbHullEdge* edge = tbImproveByEdges(&best, &edges, &wedge);
      if (edge == NULL) continue;
      Vec3 onSide;
      vertices = vertexSetOf(edge);
      point =
          nearestToSide(hull->vertices[edge->vertices[0]], hull->vertices[edge->vertices[1]], triangle, side, &onSide);
    }
  }
  if (best.gap > nearest->axis.gap + TB_SLOP + hull->round.sag)
    *nearest = (tbNearest){{negate(best.normal), best.gap}, vertices, point};
}

tbNearest tbFindNearest(const tbMover* mover, const tbPolygon* triangle, float reach) {
  Vec3 normal = triangle->plane.normal, lowest = lowestPoint(mover, normal);
  tbNearest nearest = {{normal, heightOver(triangle->plane, lowest)}, 0, lowest};
  if (mover->hull == NULL) {
    improveCapsule(&nearest, &mover->capsule, triangle);
  } else if (nearest.axis.gap < 0.0f || !tbIsOverTriangle(triangle->points, normal, lowest)) {
    improveHull(&nearest, mover->hull, triangle, reach);
  }
  return nearest;
}
