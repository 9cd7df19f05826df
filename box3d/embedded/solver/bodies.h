#pragma once

#include "embedded/solver/solver.h"

typedef struct BodyBlock {
  Lanes solver, source, target;
  bool hasLocks;
  Vec3 linearKick, angularKick;           // what gravity and applied forces add in a substep
  Real linearRetention, angularRetention; // what damping leaves of a velocity
  Real maxLinearSpeed, maxAngularSpeed;
  Vec3 shift, turn;
  Quat rotation;
  Mask locks; // tbAxisLock bits
} BodyBlock;

#define tbLoadBodies TB_WIDE(tbLoadBodies)
#define tbIntegrateVelocities TB_WIDE(tbIntegrateVelocities)
#define tbHoldLocks TB_WIDE(tbHoldLocks)
#define tbIntegratePositions TB_WIDE(tbIntegratePositions)
#define tbStoreBodies TB_WIDE(tbStoreBodies)

// The bodies fill whole blocks.
void tbLoadBodies(const Step* step, BodyBlock* blocks, const tbBatchBody* bodies, int bodyCount);
void tbIntegrateVelocities(const BodyBlock* blocks, int count);
void tbHoldLocks(const BodyBlock* blocks, int count);
void tbIntegratePositions(const Step* step, BodyBlock* blocks, int count);
void tbStoreBodies(const Step* step, const BodyBlock* blocks, int count);
