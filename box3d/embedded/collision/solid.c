#include "embedded/collision/solid.h"

#include "embedded/collision/polytope.h"

// Past every body, yet small enough that the area of such a box fits a float.
#define PLANE_EXTENT 1e12f

void tbPlaceSolid(tbSolid* solid, const tbGeometry* g, tbTransform t) {
  switch (g->type) {
    case tb_sphere:
      solid->type = tb_capsuleSolid;
      solid->capsule.a = solid->capsule.b = transformPoint(t, g->sphere.center);
      solid->capsule.radius = g->sphere.radius;
      break;
    case tb_capsule:
      solid->type = tb_capsuleSolid;
      solid->capsule = (tbPlacedCapsule){transformPoint(t, g->capsule.centerA), transformPoint(t, g->capsule.centerB),
                                         g->capsule.radius};
      break;
    case tb_box:
      solid->type = tb_boxSolid;
      solid->box = (tbPlacedBox){transformPoint(t, g->box.frame.position),
                                 axesOf(compose(t.rotation, g->box.frame.rotation)), g->box.halfExtents};
      break;
    case tb_hull:
      solid->type = tb_hullSolid;
      solid->hull = (tbPlacedHull){g->hull, {t.position, axesOf(t.rotation)}};
      break;
    case tb_mesh:
      solid->type = tb_meshSolid;
      solid->mesh = (tbPlacedMesh){g->mesh, {t.position, axesOf(t.rotation)}};
      break;
    default:
      solid->type = tb_planeSolid;
      solid->plane.normal = rotate(t.rotation, g->plane.normal);
      solid->plane.offset = g->plane.offset + dot(solid->plane.normal, t.position);
  }
}

void tbShiftSolid(tbSolid* solid, Vec3 shift) {
  if (solid->type == tb_capsuleSolid) {
    solid->capsule.a = add(solid->capsule.a, shift);
    solid->capsule.b = add(solid->capsule.b, shift);
  } else if (solid->type == tb_boxSolid) {
    solid->box.center = add(solid->box.center, shift);
  } else {
    solid->hull.frame.origin = add(solid->hull.frame.origin, shift);
  }
}

static tbBounds planeBounds(tbPlane plane) {
  tbBounds bounds = boundsAround(zeroVec3(), (Vec3){PLANE_EXTENT, PLANE_EXTENT, PLANE_EXTENT});
  if (plane.normal.x == 0.0f && plane.normal.z == 0.0f && plane.normal.y > 0.0f) bounds.high.y = plane.offset;
  return bounds;
}

static tbBounds boxBounds(Vec3 center, Mat3 axes, Vec3 halfExtents) {
  return boundsAround(center, mulMat(absMat3(axes), halfExtents));
}

tbBounds tbBoundsFromFrame(const tbFrame* frame, tbBounds local) {
  return boxBounds(fromFrame(frame, lerp(local.low, local.high, 0.5f)), frame->axes,
                   scale(0.5f, sub(local.high, local.low)));
}

tbBounds tbSolidBounds(const tbSolid* solid) {
  if (solid->type == tb_capsuleSolid) {
    const tbPlacedCapsule* capsule = &solid->capsule;
    return inflate((tbBounds){minVec3(capsule->a, capsule->b), maxVec3(capsule->a, capsule->b)}, capsule->radius);
  }
  if (solid->type == tb_planeSolid) return planeBounds(solid->plane);
  if (solid->type == tb_boxSolid) return boxBounds(solid->box.center, solid->box.axes, solid->box.halfExtents);
  if (solid->type == tb_meshSolid) return tbBoundsFromFrame(&solid->mesh.frame, solid->mesh.mesh->bounds);
  return tbBoundsFromFrame(&solid->hull.frame, smoothBounds(solid->hull.hull));
}

Vec3 tbSolidSupport(const tbSolid* solid, Vec3 direction) {
  if (solid->type == tb_triangleSolid) return solid->triangle[farthestCorner(solid->triangle, direction)];
  if (solid->type == tb_capsuleSolid) return capsuleSupport(&solid->capsule, normalizeOr(direction, zeroVec3()));
  if (solid->type == tb_hullSolid) {
    const tbFrame* frame = &solid->hull.frame;
    return fromFrame(frame, tbHullSupport(solid->hull.hull, mulTransposed(frame->axes, direction)));
  }
  Vec3 local = mulTransposed(solid->box.axes, direction), half = solid->box.halfExtents;
  Vec3 corner = {signOf(local.x) * half.x, signOf(local.y) * half.y, signOf(local.z) * half.z};
  return add(solid->box.center, mulMat(solid->box.axes, corner));
}

float tbRollingRadius(const tbSolid* solid) {
  if (solid->type == tb_hullSolid) return solid->hull.hull->round.radius;
  return solid->type == tb_capsuleSolid ? solid->capsule.radius : 0.0f;
}
