// The solver's input: whole islands, from any number of worlds, with their constraints coloured.
//
// The solver loads these structures four floats at a time and transposes them into lanes, so each is laid
// out in rows of four.
#pragma once

#include "core/array.h"
#include "core/mass.h"
#include "core/threads.h"
#include "embedded/solver/joint_motion.h"

#define TB_MAX_CONTACT_POINTS 4

// A still time that passes this starts again from half of it, where a float can still count steps.
#define TB_MAX_STILL_TIME 64.0f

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
  uint32_t locks;   // tbAxisLock bits
  float jointCount; // without filter joints; zero unless the body is dynamic
  tbVec3 localCenter;
  float padding;
  tbVec3 origin;
  float stillTime; // seconds spent below the sleep speed
} tbBodyMotion;

typedef struct tbContactPoint {
  tbVec3 armA;      // from the centre of mass to the body's own surface
  float separation; // at the step's start, until the solver leaves that at its end
  tbVec3 armB;
  float totalImpulse; // along the normal, in the whole of the last step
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
  int next;     // the pair's next manifold, or TB_NONE; only a mesh gives several
  int pointCount;
  float startSpeeds[TB_MAX_CONTACT_POINTS]; // along the normal, before the last step
  tbContactPoint points[TB_MAX_CONTACT_POINTS];
} tbManifold;

_Static_assert(sizeof(tbBodyMotion) == 10 * 16 && sizeof(tbManifold) == 16 * 16,
               "the solver reads whole rows of four floats");

// The batch's first body stands for all static ground.
#define TB_GROUND_SLOT 0

typedef struct tbBatchBody {
  tbBodyMotion* motion;
  bool isReadOnly; // read but not written: a static or kinematic body that a constraint refers to
} tbBatchBody;

// Constraints of one colour share no dynamic body, so they can be solved side by side in any grouping.
typedef struct tbConstraint {
  union {
    tbManifold* manifold;
    tbJointMotion* joint;
  };
  int slotA, slotB;
  int colour;
  int16_t kind;   // like kinds are put in one block, where they can skip the same work
  int16_t kernel; // a block never mixes kernels; a kind belongs to one
} tbConstraint;

#define TB_CONSTRAINT_KINDS 9 // contacts need 2 x TB_MAX_CONTACT_POINTS, and joints one more

typedef tbArray(tbConstraint) tbConstraintArray;

// Neighbouring blocks, and the bodies or constraints that fill them.
typedef struct tbSpan {
  int firstBlock, blockCount;
  int firstItem, itemCount;
} tbSpan;

typedef tbArray(tbSpan) tbSpanArray;

// It points into the worlds, whose lists must not grow until it has been solved.
typedef struct tbBatch {
  tbWorldSettings settings;
  tbArray(tbBatchBody) bodies;
  tbConstraintArray contacts; // in order of colour
  tbConstraintArray joints;   // in order of colour
  bool hasLimbContacts, hasLocks;
  // The solver's own, kept between batches.
  tbBuffer solverMemory;
  tbSpanArray spans;
} tbBatch;

// Advances the batch's bodies by one step. There is one of these for each SIMD level. The pool may be NULL.
typedef void tbSolveFunction(tbBatch* batch, tbThreadPool* pool);

tbSolveFunction* tbGetSolver(int simdLevel);
