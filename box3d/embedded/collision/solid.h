// Shapes placed in the world. A solid borrows its hull or its mesh from its shape.
#pragma once

#include "embedded/collision/frame.h"
#include "geometry/hull.h"
#include "geometry/mesh.h"

// A capsule, or a sphere when its ends are equal.
typedef struct tbPlacedCapsule {
  Vec3 a, b;
  float radius;
} tbPlacedCapsule;

typedef struct tbPlacedBox {
  Vec3 center;
  Mat3 axes;
  Vec3 halfExtents;
} tbPlacedBox;

typedef struct tbPlacedHull {
  const tbHull* hull;
  tbFrame frame;
} tbPlacedHull;

typedef struct tbPlacedMesh {
  const tbMesh* mesh;
  tbFrame frame;
} tbPlacedMesh;

// Those that tbCollide takes come first, in the order in which the collide functions take their arguments.
typedef enum tbSolidType {
  tb_planeSolid,
  tb_boxSolid,
  tb_hullSolid,
  tb_capsuleSolid,
  tb_meshSolid,
  tb_triangleSolid, // one piece of a mesh
} tbSolidType;

typedef struct tbSolid {
  tbSolidType type;
  union {
    tbPlane plane;
    tbPlacedBox box;
    tbPlacedCapsule capsule;
    tbPlacedHull hull;
    tbPlacedMesh mesh;
    Vec3 triangle[3];
  };
} tbSolid;

void tbPlaceSolid(tbSolid* solid, const tbGeometry* geometry, tbTransform transform);
// For shapes that can move.
void tbShiftSolid(tbSolid* solid, Vec3 shift);
tbBounds tbSolidBounds(const tbSolid* solid);
tbBounds tbBoundsFromFrame(const tbFrame* frame, tbBounds local);
// A point that lies farthest in the direction, for any solid but a plane or a mesh.
Vec3 tbSolidSupport(const tbSolid* solid, Vec3 direction);
// Zero for a solid that does not roll.
float tbRollingRadius(const tbSolid* solid);

// For a unit direction.
static inline Vec3 capsuleSupport(const tbPlacedCapsule* capsule, Vec3 direction) {
  return addScaled(dot(direction, sub(capsule->b, capsule->a)) > 0.0f ? capsule->b : capsule->a, capsule->radius,
                   direction);
}

static inline int farthestCorner(const Vec3 triangle[3], Vec3 direction) {
  return largestAxis((Vec3){dot(direction, triangle[0]), dot(direction, triangle[1]), dot(direction, triangle[2])});
}

// The centroid of a shape that can move.
static inline Vec3 tbMiddleOf(const tbSolid* solid) {
  if (solid->type == tb_capsuleSolid) return lerp(solid->capsule.a, solid->capsule.b, 0.5f);
  return solid->type == tb_hullSolid ? fromFrame(&solid->hull.frame, solid->hull.hull->centroid) : solid->box.center;
}

// Of the largest ball about its centroid that fits inside.
static inline float tbInnerRadius(const tbSolid* solid) {
  if (solid->type == tb_capsuleSolid) return solid->capsule.radius;
  if (solid->type == tb_hullSolid) return solid->hull.hull->innerRadius;
  Vec3 half = solid->box.halfExtents;
  return minimum(half.x, minimum(half.y, half.z));
}
