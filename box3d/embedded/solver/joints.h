#pragma once

#include "embedded/solver/solver.h"

// An angle held between two bounds, which are equal across a hinge.
typedef struct AngleLimit {
  Vec3 axis;
  Vec3 response; // the relative spin that a unit impulse gives, with the anchors held together
  Real mass;
  Real lowerGap, upperGap;
  Real impulse;
} AngleLimit;

enum { TWIST_LIMIT, SWING_LIMIT, SECOND_SWING_LIMIT, LIMIT_COUNT };

typedef struct JointBlock {
  Lanes bodyA, bodyB, joint;
  int limitCount; // only hinges use the last
  bool hasFriction;
  Mask isHinge;
  Real inverseMassA, inverseMassB;
  Sym3 inverseInertiaA, inverseInertiaB, freeMass;
  Vec3 localArmA, localArmB;
  Quat localFrameA, localFrameB;
  Vec3 startOffset; // between the centres of mass
  Real maxTwist, maxSwing, maxFrictionImpulse;
  Vec3 pointImpulse, frictionImpulse;

  // Measured again after every substep.
  Vec3 armA, armB, gap;
  Sym3 pointMass;
  Mat3 coupling; // the impulse at the anchor that cancels an angular impulse's effect on it
  Sym3 spinResponse;
  AngleLimit limits[LIMIT_COUNT];
} JointBlock;

#define tbLoadJoints TB_WIDE(tbLoadJoints)
#define tbWarmStartJoints TB_WIDE(tbWarmStartJoints)
#define tbSolveJoints TB_WIDE(tbSolveJoints)
#define tbRelaxJoints TB_WIDE(tbRelaxJoints)
#define tbStoreJoints TB_WIDE(tbStoreJoints)

void tbLoadJoints(const Step* step, JointBlock* blocks, const tbConstraint* joints, int jointCount);
void tbWarmStartJoints(const JointBlock* blocks, int count);
void tbSolveJoints(const Step* step, JointBlock* blocks, int count);
// Also measures the geometry that the next substep's solve uses.
void tbRelaxJoints(const Step* step, JointBlock* blocks, int count);
void tbStoreJoints(const JointBlock* blocks, int count);
