// Shapes placed in the world, and the contact points between two of them.
#pragma once

#include "geometry/bounds.h"
#include "embedded/solver/batch.h"

// A capsule, or a sphere when its ends are equal.
typedef struct tbRod {
  Vec3 a, b;
  float radius;
} tbRod;

typedef struct tbBlock {
  Vec3 center;
  Mat3 axes;
  Vec3 halfExtents;
} tbBlock;

// In the order in which the collide functions take their arguments.
typedef enum tbSolidType { tb_planeSolid, tb_blockSolid, tb_rodSolid } tbSolidType;

typedef struct tbSolid {
  tbSolidType type;
  union {
    tbPlane plane;
    tbBlock block;
    tbRod rod;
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
void tbShiftSolid(tbSolid* solid, Vec3 shift);
tbBounds tbSolidBounds(const tbSolid* solid);

// Finds the points within `reach`. The normal is set whenever the distance is within it.
void tbCollide(tbTouch* touch, const tbSolid* a, const tbSolid* b, float reach);

void tbCollideRods(tbTouch* touch, const tbRod* a, const tbRod* b, float reach);
void tbCollideBlockAndRod(tbTouch* touch, const tbBlock* a, const tbRod* b, float reach);
void tbCollideBlocks(tbTouch* touch, const tbBlock* a, const tbBlock* b, float reach);

// The fractions along two segments at which they come closest.
void tbClosestOnSegments(Vec3 a1, Vec3 a2, Vec3 b1, Vec3 b2, float* alongA, float* alongB);

// The corners, in order around it, of the block's face that looks most nearly along the direction.
void tbFaceToward(const tbBlock* block, Vec3 direction, Vec3 corners[4]);

// The ends of the block's edge that runs along one of its axes and lies farthest in the direction.
void tbEdgeToward(const tbBlock* block, int axis, Vec3 direction, Vec3 ends[2]);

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
