// The solver's input: whole islands, from any number of worlds, with their constraints coloured.
//
// The solver loads these structures four floats at a time and transposes them into lanes, so each is laid
// out in rows of four.
#pragma once

#include "core/array.h"
#include "core/mass.h"
#include "engine.h"

#define TB_MAX_CONTACT_POINTS 4
#define TB_NO_LIMIT 1e9f

typedef struct tbBodyMotion {
  tbVec3 center;
  float inverseMass; // zero unless the body is dynamic
  tbQuat rotation;
  tbVec3 linearVelocity;
  float linearDamping;
  tbVec3 angularVelocity;
  float angularDamping;
  tbVec3 force;
  float gravityScale;
  tbVec3 torque;
  float radius;
  tbSym3 localInertia;
  float unused[2];
  tbVec3 localCenter;
  float padding;
  tbVec3 origin;
  float stillTime;
} tbBodyMotion;

typedef struct tbJointMotion {
  tbVec3 armA;   // from the centre of mass, in the body's frame
  float isHinge; // 0 or 1
  tbQuat frameA;
  tbVec3 armB;
  float frictionTorque;
  tbQuat frameB; // turned so that the twist range is centred on zero, and wraps as far from it as can be
  float maxTwist, maxSwing, unused[2];
  // Kept for warm starting, per substep.
  tbVec3 pointImpulse;
  float padding1;
  tbVec3 limitImpulses;
  float padding2;
  tbVec3 frictionImpulse;
  float padding3;
} tbJointMotion;

typedef struct tbContactPoint {
  tbVec3 armA; // from the centre of mass to the body's own surface
  float separation;
  tbVec3 armB;
  float padding;
  // Kept for warm starting, per substep.
  tbVec3 frictionImpulse;
  float normalImpulse;
} tbContactPoint;

// Where only one of the bodies is dynamic, it is B.
typedef struct tbManifold {
  tbVec3 normal; // from A to B
  float friction;
  tbVec3 rollingImpulse;
  float rollingArm; // the resisting torque per unit of normal force
  float restitution;
  float isLimb; // 1 if either body has joints, else 0
  float unused;
  int pointCount;
  tbContactPoint points[TB_MAX_CONTACT_POINTS];
} tbManifold;

_Static_assert(sizeof(tbBodyMotion) == 10 * 16 && sizeof(tbJointMotion) == 8 * 16 && sizeof(tbManifold) == 15 * 16,
               "the solver reads whole rows of four floats");

// The batch's first body stands for all static ground.
#define TB_GROUND_SLOT 0

typedef struct tbBatchBody {
  tbBodyMotion* motion;
  bool isGuest; // read but not written: a static or kinematic body that a constraint refers to
} tbBatchBody;

// Constraints of one colour share no dynamic body, so they can be solved side by side in any grouping.
typedef struct tbConstraint {
  union {
    tbManifold* manifold;
    tbJointMotion* joint;
  };
  int slotA, slotB;
  int colour;
  int kind; // like kinds are put in one block, where they can skip the same work
} tbConstraint;

#define TB_CONSTRAINT_KINDS (2 * TB_MAX_CONTACT_POINTS)

typedef tbArray(tbConstraint) tbConstraintArray;

typedef struct tbBatch {
  tbWorldSettings settings;
  tbArray(tbBatchBody) bodies;
  tbConstraintArray contacts; // in order of colour
  tbConstraintArray joints;   // in order of colour
  tbBuffer solverMemory;
} tbBatch;

// Advances the batch's bodies by one step. There is one of these for each SIMD level.
typedef void tbSolveFunction(tbBatch* batch);

tbSolveFunction* tbGetSolver(int simdLevel);
