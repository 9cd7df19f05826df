// Shapes placed in the world, and the contact points between two of them.
#pragma once

#include "embedded/solver/batch.h"
#include "geometry/hull.h"
#include "geometry/mesh.h"

// Features this near count as touching, and one separating axis must be this much better to replace another.
#define TB_SLOP 0.0005f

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

// Where a hull or a mesh lies.
typedef struct tbFrame {
  Vec3 origin;
  Mat3 axes;
} tbFrame;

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

typedef struct tbTouchPoint {
  Vec3 position; // on B's surface
  float separation;
} tbTouchPoint;

typedef struct tbTouch {
  Vec3 normal;    // from A to B
  float distance; // no more than the true distance; negative in an overlap
  int count;
  tbTouchPoint points[TB_MAX_CONTACT_POINTS];
} tbTouch;

void tbPlaceSolid(tbSolid* solid, const tbGeometry* geometry, tbTransform transform);
// For shapes that can move.
void tbShiftSolid(tbSolid* solid, Vec3 shift);
tbBounds tbSolidBounds(const tbSolid* solid);
tbBounds tbBoundsFromFrame(const tbFrame* frame, tbBounds local);
// A point that lies farthest in the direction, for any solid but a plane or a mesh.
Vec3 tbSolidSupport(const tbSolid* solid, Vec3 direction);
// Zero for a solid that does not roll.
float tbRollingRadius(const tbSolid* solid);

// Finds the points within `reach`. The normal is set whenever the distance is within it.
void tbCollide(tbTouch* touch, const tbSolid* a, const tbSolid* b, float reach);

void tbCollideCapsules(tbTouch* touch, const tbPlacedCapsule* a, const tbPlacedCapsule* b, float reach);
void tbCollideBoxAndCapsule(tbTouch* touch, const tbPlacedBox* a, const tbPlacedCapsule* b, float reach);
void tbCollideBoxes(tbTouch* touch, const tbPlacedBox* a, const tbPlacedBox* b, float reach);
void tbCollideHulls(tbTouch* touch, const tbPlacedHull* a, const tbPlacedHull* b, float reach);
void tbCollideHullAndCapsule(tbTouch* touch, const tbPlacedHull* a, const tbPlacedCapsule* b, float reach);
void tbCollidePlaneAndHull(tbTouch* touch, tbPlane a, const tbPlacedHull* b, float reach);

// Slides points on a cylinder's facets round to where the normal passes through its axis, as it would for the
// cylinder itself. Anywhere else its spin would kick it. Does nothing for other hulls.
void tbSmoothTouch(tbTouch* touch, const tbPlacedHull* hull, Vec3 shift);

// The fractions along two segments at which they come closest.
void tbClosestOnSegments(Vec3 a1, Vec3 a2, Vec3 b1, Vec3 b2, float* alongA, float* alongB);

// The corners, in order around it, of the box's face that looks most nearly along the direction.
void tbFaceToward(const tbPlacedBox* box, Vec3 direction, Vec3 corners[4]);

// The ends of the box's edge that runs along one of its axes and lies farthest in the direction.
void tbEdgeToward(const tbPlacedBox* box, int axis, Vec3 direction, Vec3 ends[2]);

// The fraction along a segment at which it comes closest to the point.
static inline float projectOntoSegment(Vec3 point, Vec3 start, Vec3 span) {
  float lengthSquared = dot(span, span);
  return lengthSquared > 1e-12f ? clamp(dot(sub(point, start), span) / lengthSquared, 0.0f, 1.0f) : 0.0f;
}

// For a unit direction.
static inline Vec3 capsuleSupport(const tbPlacedCapsule* capsule, Vec3 direction) {
  return addScaled(dot(direction, sub(capsule->b, capsule->a)) > 0.0f ? capsule->b : capsule->a, capsule->radius,
                   direction);
}

static inline int farthestCorner(const Vec3 triangle[3], Vec3 direction) {
  return largestAxis((Vec3){dot(direction, triangle[0]), dot(direction, triangle[1]), dot(direction, triangle[2])});
}

static inline Vec3 fromFrame(const tbFrame* frame, Vec3 point) {
  return add(frame->origin, mulMat(frame->axes, point));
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

// Whether the bounds lie wholly over one face of the box, with this point of them outside it.
static inline bool findFaceUnder(const tbPlacedBox* box, tbBounds bounds, Vec3 point, tbPlane* face) {
  Mat3 axes = box->axes, sizes = {absVec3(axes.x), absVec3(axes.y), absVec3(axes.z)};
  Vec3 middle = mulTransposed(axes, sub(lerp(bounds.low, bounds.high, 0.5f), box->center));
  Vec3 extent = mulTransposed(sizes, scale(0.5f, sub(bounds.high, bounds.low)));
  Vec3 overhang = sub(add(absVec3(middle), extent), box->halfExtents);
  if ((overhang.x > 0.0f) + (overhang.y > 0.0f) + (overhang.z > 0.0f) != 1) return false;
  int axis = largestAxis(overhang);
  Vec3 normal = scale(signOf(component(middle, axis)), column(axes, axis));
  *face = (tbPlane){normal, dot(normal, box->center) + component(box->halfExtents, axis)};
  return dot(normal, point) > face->offset;
}

static inline Vec3 intoFrame(const tbFrame* frame, Vec3 point) {
  return mulTransposed(frame->axes, sub(point, frame->origin));
}

// Where `other` lies as seen from `frame`.
static inline tbFrame relativeFrame(const tbFrame* frame, const tbFrame* other) {
  Mat3 a = frame->axes, b = other->axes;
  return (tbFrame){intoFrame(frame, other->origin),
                   {mulTransposed(a, b.x), mulTransposed(a, b.y), mulTransposed(a, b.z)}};
}

static inline void touchFromFrame(tbTouch* touch, const tbFrame* frame) {
  touch->normal = mulMat(frame->axes, touch->normal);
  for (int i = 0; i < touch->count; i++) touch->points[i].position = fromFrame(frame, touch->points[i].position);
}

static inline void addTouchPoint(tbTouch* touch, Vec3 position, float separation, float reach) {
  if (separation <= reach) touch->points[touch->count++] = (tbTouchPoint){position, separation};
}

// Makes a touch of B and A into the touch of A and B.
static inline void flipTouch(tbTouch* touch) {
  for (tbTouchPoint* point = touch->points; point < touch->points + touch->count; point++) {
    point->position = subScaled(point->position, point->separation, touch->normal);
  }
  touch->normal = negate(touch->normal);
}
