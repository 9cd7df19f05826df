#include "geometry/placed.h"

#include <float.h>

#include "geometry/hull.h"
#include "geometry/mesh.h"

// How far a rotation in floats can be from a true one.
#define ROTATION_ERROR 2e-6f

tbPlaced tbPlace(const tbGeometry* geometry, tbTransform transform) {
  tbPlaced placed = {widen(transform.position), geometry, axesOf(normalizeQuat(transform.rotation))};
  if (geometry->type == tb_sphere) placed.origin = tbPlaced_ToWorld(&placed, widen(geometry->sphere.center));
  if (geometry->type == tb_capsule) placed.origin = tbPlaced_ToWorld(&placed, widen(geometry->capsule.centerA));
  if (geometry->type == tb_box) {
    placed.origin = tbPlaced_ToWorld(&placed, widen(geometry->box.frame.position));
    placed.axes = axesOf(normalizeQuat(compose(transform.rotation, geometry->box.frame.rotation)));
  }
  return placed;
}

tbConvex tbGetConvex(const tbGeometry* geometry, Vec3 storage[TB_BOX_CORNERS]) {
  storage[0] = zeroVec3();
  switch (geometry->type) {
    case tb_sphere:
      return (tbConvex){{storage, 1}, (double)geometry->sphere.radius};
    case tb_capsule:
      storage[1] = sub(geometry->capsule.centerB, geometry->capsule.centerA);
      return (tbConvex){{storage, 2}, (double)geometry->capsule.radius};
    case tb_box:
      for (int i = 0; i < TB_BOX_CORNERS; i++)
        storage[i] = boundsCorner(boundsAround(zeroVec3(), geometry->box.halfExtents), i);
      return (tbConvex){{storage, TB_BOX_CORNERS}, 0.0};
    default:
      return (tbConvex){{geometry->hull->vertices, geometry->hull->vertexCount}, 0.0};
  }
}

// `center` is in the shape's frame, and `halfSize` along the world's axes.
static tbBounds pad(const tbPlaced* placed, Vec3 center, Vec3 halfSize, float radius) {
  Vec3 far = add(absVec3(center), halfSize);
  float margin = radius + ROTATION_ERROR * (far.x + far.y + far.z + radius);
  return safeBoundsAround(tbPlaced_ToWorld(placed, widen(center)), add(halfSize, (Vec3){margin, margin, margin}));
}

static tbBounds turnBounds(const tbPlaced* placed, tbBounds local) {
  Mat3 spread = absMat3(placed->axes);
  return pad(placed, boundsCenter(local), mulMat(spread, scale(0.5f, sub(local.high, local.low))), 0.0f);
}

tbBounds tbPlaced_GetBounds(const tbPlaced* placed) {
  const tbGeometry* geometry = placed->geometry;
  switch (geometry->type) {
    case tb_sphere:
      return pad(placed, zeroVec3(), zeroVec3(), geometry->sphere.radius);
    case tb_capsule: {
      Vec3 half = scale(0.5f, sub(geometry->capsule.centerB, geometry->capsule.centerA));
      return pad(placed, half, absVec3(mulMat(placed->axes, half)), geometry->capsule.radius);
    }
    case tb_box:
      return turnBounds(placed, boundsAround(zeroVec3(), geometry->box.halfExtents));
    case tb_hull:
      return turnBounds(placed, geometry->hull->bounds);
    case tb_mesh:
      return turnBounds(placed, geometry->mesh->bounds);
    default:
      return boundsAround(zeroVec3(), (Vec3){FLT_MAX, FLT_MAX, FLT_MAX});
  }
}
