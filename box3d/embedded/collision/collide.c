#include "embedded/collision/collide.h"

#include "embedded/collision/polytope.h"

static Vec3 halfEdge(const tbPlacedBox* box, int axis) {
  return scale(component(box->halfExtents, axis), column(box->axes, axis));
}

void tbFaceToward(const tbPlacedBox* box, Vec3 direction, Vec3 corners[4]) {
  Vec3 local = mulTransposed(box->axes, direction), size = absVec3(local);
  int axis = largestAxis(size);
  Vec3 middle = addScaled(box->center, signOf(component(local, axis)), halfEdge(box, axis));
  Vec3 u = halfEdge(box, (axis + 1) % 3), v = halfEdge(box, (axis + 2) % 3);
  corners[0] = add(add(middle, u), v);
  corners[1] = add(sub(middle, u), v);
  corners[2] = sub(sub(middle, u), v);
  corners[3] = sub(add(middle, u), v);
}

void tbEdgeToward(const tbPlacedBox* box, int axis, Vec3 direction, Vec3 ends[2]) {
  Vec3 u = halfEdge(box, (axis + 1) % 3), v = halfEdge(box, (axis + 2) % 3);
  Vec3 middle = addScaled(addScaled(box->center, signOf(dot(u, direction)), u), signOf(dot(v, direction)), v);
  ends[0] = sub(middle, halfEdge(box, axis));
  ends[1] = add(middle, halfEdge(box, axis));
}

static void collidePlane(tbTouch* touch, tbPlane plane, const tbSolid* other, float reach) {
  Vec3 corners[4];
  int count = 4;
  if (other->type == tb_boxSolid) {
    tbFaceToward(&other->box, negate(plane.normal), corners);
  } else {
    corners[0] = subScaled(other->capsule.a, other->capsule.radius, plane.normal);
    corners[1] = subScaled(other->capsule.b, other->capsule.radius, plane.normal);
    count = isZero(sub(other->capsule.a, other->capsule.b)) ? 1 : 2;
  }
  touch->normal = plane.normal;
  touch->distance = INFINITY;
  for (int i = 0; i < count; i++) {
    float separation = dot(plane.normal, corners[i]) - plane.offset;
    touch->distance = minimum(touch->distance, separation);
    addTouchPoint(touch, corners[i], separation, reach);
  }
}

static void collideWithHull(tbTouch* touch, const tbSolid* a, const tbPlacedHull* b, float reach) {
  if (a->type == tb_planeSolid) {
    tbCollidePlaneAndHull(touch, a->plane, b, reach);
  } else {
    tbBoxHull boxHull;
    tbPlacedHull first = tbAsHull(a, &boxHull);
    tbCollideHulls(touch, &first, b, reach);
  }
}

void tbCollide(tbTouch* touch, const tbSolid* a, const tbSolid* b, float reach) {
  touch->count = 0;
  if (a->type > b->type) {
    tbCollide(touch, b, a, reach);
    if (touch->distance <= reach) flipTouch(touch);
  } else if (b->type == tb_hullSolid) {
    collideWithHull(touch, a, &b->hull, reach);
  } else if (a->type == tb_hullSolid) {
    tbCollideHullAndCapsule(touch, &a->hull, &b->capsule, reach);
  } else if (a->type == tb_planeSolid) {
    collidePlane(touch, a->plane, b, reach);
  } else if (a->type == tb_capsuleSolid) {
    tbCollideCapsules(touch, &a->capsule, &b->capsule, reach);
  } else if (b->type == tb_capsuleSolid) {
    tbCollideBoxAndCapsule(touch, &a->box, &b->capsule, reach);
  } else {
    tbCollideBoxes(touch, &a->box, &b->box, reach);
  }
}
