// Conservative advancement: nothing can touch before the mover reaches the plane that separates it from the target.
#include "geometry/bvh_walk.h"
#include "geometry/cast.h"

// A graze halves its way in, so this is many more than it needs.
enum { MAX_ADVANCES = 64 };

// In the target's frame. Its points are turned but not moved, so they keep their precision.
typedef struct Mover {
  tbConvex shape;
  Vec3d start, direction;
} Mover;

static Vec3d deepestPoint(const Mover* mover, Vec3d normal) {
  Vec3 lowest = mover->shape.core.points[tbCloud_FindSupport(mover->shape.core, scaleD(-1.0, normal))];
  return addScaledD(addD(mover->start, widen(lowest)), -mover->shape.radius, normal);
}

static void castAtPlane(const Mover* mover, tbPlane plane, tbImpact* impact) {
  Vec3d normal = widen(plane.normal), deepest = deepestPoint(mover, normal);
  double gap = dotD(normal, deepest) - (double)plane.offset, closing = -dotD(normal, mover->direction);
  if (gap <= TB_QUERY_GAP) {
    *impact = (tbImpact){0.0, normal, addScaledD(deepest, -gap, normal)};
  } else if (closing > 0.0) {
    *impact = (tbImpact){gap / closing, normal, addScaledD(deepest, gap / closing, mover->direction)};
  }
}

// Replaces the impact if this one is nearer.
static void castAtConvex(const Mover* mover, tbConvex target, float reach, tbImpact* impact) {
  double distance = 0.0;
  Vec3d inward = mover->direction;
  for (int advance = 0; distance <= (double)(reach * TB_SWEEP_SLACK); advance++) {
    Vec3d shift = addScaledD(mover->start, distance, mover->direction);
    tbSeparation cores = tbFindSeparation(mover->shape.core, shift, target.core);
    if (cores.distance > 0.0) inward = cores.normal;
    double gap = cores.distance - mover->shape.radius - target.radius, closing = dotD(inward, mover->direction);

    if (gap <= TB_QUERY_GAP || advance == MAX_ADVANCES) {
      if (advance > 0 && gap > 0.0 && closing > 1e-3) distance += gap / closing;
      Vec3d point = addScaledD(cores.onB, -minD(target.radius, cores.distance), inward);
      if (distance < impact->distance) *impact = (tbImpact){distance, scaleD(-1.0, inward), point};
      return;
    }
    if (closing <= 1e-30) return;
    distance += (gap - 0.5 * TB_QUERY_GAP) / closing; // stopping short leaves a gap to take the normal from
  }
}

static tbBounds boundsAtStart(const Mover* mover) {
  tbBounds core = boundsOfPoints(mover->shape.core.points, mover->shape.core.count);
  double radius = mover->shape.radius;
  Vec3d low = widen(core.low), half = scaleD(0.5, subD(widen(core.high), low));
  return safeBoundsAround(addD(mover->start, addD(low, half)), narrow(addD(half, (Vec3d){radius, radius, radius})));
}

static void castAtMesh(const Mover* mover, const tbMesh* mesh, float reach, tbImpact* impact) {
  tbSweep sweep;
  tbSweep_Set(&sweep, boundsAtStart(mover), narrow(mover->direction));
  tbBvhWalk walk;
  tbBvhWalk_Start(&walk, &mesh->bvh);
  for (int triangle; impact->distance > 0.0 && (triangle = tbBvhWalk_Next(&walk, &sweep, reach)) != TB_NONE;) {
    Vec3 corners[3];
    tbMesh_GetCorners(mesh, triangle, corners);
    castAtConvex(mover, (tbConvex){{corners, 3}, 0.0}, reach, impact);
    reach = minimum(reach, (float)impact->distance);
  }
}

void tbCastConvex(const tbPlaced* mover, Vec3d direction, float reach, const tbPlaced* target, tbImpact* impact) {
  Vec3 storage[TB_BOX_CORNERS], turned[TB_MAX_HULL_VERTICES];
  tbConvex shape = tbGetConvex(mover->geometry, storage);
  for (int i = 0; i < shape.core.count; i++) {
    turned[i] = narrow(tbPlaced_TurnIn(target, tbPlaced_TurnOut(mover, widen(shape.core.points[i]))));
  }
  shape.core.points = turned;
  Mover local = {shape, tbPlaced_ToLocal(target, mover->origin), tbPlaced_TurnIn(target, direction)};

  impact->distance = TB_MISS;
  if (target->geometry->type == tb_plane) {
    castAtPlane(&local, target->geometry->plane, impact);
  } else if (target->geometry->type == tb_mesh) {
    castAtMesh(&local, target->geometry->mesh, reach, impact);
  } else {
    castAtConvex(&local, tbGetConvex(target->geometry, storage), reach, impact);
  }
}

bool tbShapesOverlap(const tbPlaced* a, const tbPlaced* b) {
  bool aMoves = tbIsConvex(a->geometry);
  tbImpact impact;
  tbCastConvex(aMoves ? a : b, (Vec3d){0}, 0.0f, aMoves ? b : a, &impact);
  return impact.distance == 0.0;
}
