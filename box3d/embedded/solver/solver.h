// A sub-stepped solver of soft constraints, with warm starting and relaxation.
//
// Bodies and constraints are packed into blocks of TB_LANES. A constraint block gathers its bodies from
// tbSolverBody, works on them in lanes, and scatters them back.
#pragma once

#include "core/wide.h"
#include "embedded/solver/batch.h"

// A body during the step. Its movement is kept relative to the step's start, which keeps precision far
// from the origin.
typedef struct tbSolverBody {
  tbVec3 linearVelocity;
  float padding1;
  tbVec3 angularVelocity;
  float padding2;
  tbVec3 shift;
  float padding3;
  tbVec3 turn; // the sum of angular velocity x time, for contacts
  float padding4;
  tbQuat rotation;
  tbVec3 startCenter;
  float inverseMass;
  tbSym3 inverseInertia; // in world space, at the step's start
  uint32_t locks;
  float jointCount;
} tbSolverBody;

_Static_assert(sizeof(tbSolverBody) == 128, "two cache lines, the hot one first");

#define SOLVER(field) offsetof(tbSolverBody, field)

// A constraint that behaves as a damped spring, whatever the masses.
typedef struct Softness {
  float biasRate;  // the share of the error to remove per second
  float massScale; // the share of the rigid impulse to apply
} Softness;

typedef struct Step {
  const tbWorldSettings* settings;
  float h; // the substep
  float inverseH;
  Softness joint, weld, limit, contact, groundContact;
  tbSolverBody* bodies;
  // Where lanes with nothing in them read and write. Each thread has its own.
  tbSolverBody* ground;
  void* sink;
} Step;

typedef struct Velocity {
  Vec3 linear, angular;
} Velocity;

TB_INLINE Velocity gatherVelocity(const Lanes* bodies) {
  return (Velocity){gatherRow(bodies, SOLVER(linearVelocity)).v, gatherRow(bodies, SOLVER(angularVelocity)).v};
}

TB_INLINE void scatterVelocity(const Lanes* bodies, Velocity v) {
  scatterRow(bodies, SOLVER(linearVelocity), v.linear, v.linear.z);
  scatterRow(bodies, SOLVER(angularVelocity), v.angular, v.angular.z);
}

// How many of the constraints, from the first, fit in one block.
TB_INLINE int blockLength(const tbConstraint* constraints, int remaining) {
  int count = 1;
  while (count < TB_LANES && count < remaining && constraints[count].colour == constraints[0].colour &&
         constraints[count].kernel == constraints[0].kernel) {
    count++;
  }
  return count;
}

TB_INLINE void findBodies(const Step* step, const tbConstraint* constraints, int count, Lanes* a, Lanes* b) {
  for (int lane = 0; lane < TB_LANES; lane++) {
    bool hasA = lane < count && constraints[lane].slotA != TB_GROUND_SLOT;
    a->at[lane] = hasA ? &step->bodies[constraints[lane].slotA] : step->ground;
    b->at[lane] = lane < count ? &step->bodies[constraints[lane].slotB] : step->ground;
  }
}

// The total impulse with which a one-sided constraint holds its gap open. While the gap is positive it may
// close in one substep and no faster; a negative one is pushed open softly, at no more than pushSpeed.
TB_INLINE Real softImpulse(const Step* step, Real biasRate, Real massScale, float pushSpeed, Real impulse, Real mass,
                           Real speed, Real gap) {
  Mask isOpen = gap > 0.0f;
  Real bias = maximum(gap * choose(isOpen, splat(step->inverseH), biasRate), splat(-pushSpeed));
  return positivePart(choose(isOpen, splat(1.0f), massScale) * (impulse - mass * (speed + bias)));
}

// The same with no push, which takes back the speed that pushing added.
TB_INLINE Real relaxedImpulse(const Step* step, Real impulse, Real mass, Real speed, Real gap) {
  return positivePart(impulse - mass * (speed + positivePart(gap) * step->inverseH));
}

// Constraints that cannot all be met, such as a joint pulled apart by a kinematic body, can run away to infinity.
// Dropping such a velocity or impulse keeps every position finite.
TB_INLINE Vec3 zeroUnlessSane(Vec3 v) {
  return chooseVec3(dot(v, v) < 1e36f, v, zeroVec3());
}

// Adding zero turns -0 into +0, the one bit on which blocks of different widths may disagree.
TB_INLINE Vec3 withoutNegativeZeros(Vec3 v) {
  return add(v, zeroVec3());
}

TB_INLINE Vec3 fitToStore(Vec3 v) {
  return withoutNegativeZeros(zeroUnlessSane(v));
}
