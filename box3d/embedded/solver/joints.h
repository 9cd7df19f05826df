#pragma once

#include "embedded/solver/joint_axes.h"
#include "embedded/solver/joint_pivot.h"

// Both kernels' blocks begin with a pair, which says whose the block is.
typedef union JointBlock {
  JointPair pair;
  PivotBlock pivots;
  AxesBlock axes;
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
void tbStoreJoints(const Step* step, const JointBlock* blocks, int count);
