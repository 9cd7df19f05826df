#pragma once

#include "embedded/solver/joint_pair.h"

// Its bounds are equal across a hinge.
typedef struct AngleLimit {
  Vec3 axis;
  Vec3 response; // the relative spin that a unit impulse gives, with the anchors held together
  Stop stop;
} AngleLimit;

enum { TWIST_LIMIT, SWING_LIMIT, SECOND_SWING_LIMIT, LIMIT_COUNT };

typedef struct PivotBlock {
  JointPair pair;
  int limitCount; // only hinges use the last
  bool hasFriction;
  Sym3 freeMass;
  Real maxTwist, maxSwing;
  Vec3 frictionImpulse;

  // Measured again after every substep.
  Sym3 pointMass;
  Mat3 spinPerPush; // the relative spin that an impulse at the anchor gives
  Mat3 coupling;    // the impulse at the anchor that cancels an angular impulse's effect on it
  Sym3 spinResponse;
  AngleLimit limits[LIMIT_COUNT];
} PivotBlock;

#define tbLoadPivots TB_WIDE(tbLoadPivots)
#define tbSolvePivots TB_WIDE(tbSolvePivots)
#define tbRelaxPivots TB_WIDE(tbRelaxPivots)
#define tbStorePivots TB_WIDE(tbStorePivots)

void tbLoadPivots(PivotBlock* block);
void tbSolvePivots(const Step* step, PivotBlock* block);
void tbRelaxPivots(const Step* step, PivotBlock* block);
void tbStorePivots(const PivotBlock* block);
