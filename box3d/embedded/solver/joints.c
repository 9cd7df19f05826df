// Hands each block of joints to its kernel.
#include "embedded/solver/joints.h"

TB_INLINE bool hasPivots(const JointBlock* block) {
  return block->pair.kernel == tb_pivotKernel;
}

void tbLoadJoints(const Step* step, JointBlock* blocks, const tbConstraint* joints, int jointCount) {
  for (int first = 0, count; first < jointCount; first += count) {
    JointBlock* block = blocks++;
    count = blockLength(joints + first, jointCount - first);
    loadPair(step, &block->pair, joints + first, count);
    hasPivots(block) ? tbLoadPivots(&block->pivots) : tbLoadAxes(step, &block->axes);
    for (int lane = count; lane < TB_LANES; lane++) block->pair.joint.at[lane] = step->sink;
  }
}

void tbWarmStartJoints(const JointBlock* blocks, int count) {
  for (const JointBlock* block = blocks; block < blocks + count; block++) {
    const JointPair* pair = &block->pair;
    applyImpulses(pair, gatherVelocity(&pair->bodyA), gatherVelocity(&pair->bodyB), pair->linear, pair->angular);
  }
}

void tbSolveJoints(const Step* step, JointBlock* blocks, int count) {
  for (JointBlock* block = blocks; block < blocks + count; block++) {
    hasPivots(block) ? tbSolvePivots(step, &block->pivots) : tbSolveAxes(step, &block->axes);
  }
}

void tbRelaxJoints(const Step* step, JointBlock* blocks, int count) {
  for (JointBlock* block = blocks; block < blocks + count; block++) {
    hasPivots(block) ? tbRelaxPivots(step, &block->pivots) : tbRelaxAxes(step, &block->axes);
    JointPair* pair = &block->pair;
    pair->linearSum = add(pair->linearSum, pair->linear);
    pair->angularSum = add(pair->angularSum, pair->angular);
  }
}

void tbStoreJoints(const Step* step, const JointBlock* blocks, int count) {
  Real rate = splat(1.0f / step->settings->timeStep);
  for (const JointBlock* block = blocks; block < blocks + count; block++) {
    hasPivots(block) ? tbStorePivots(&block->pivots) : tbStoreAxes(&block->axes);
    storeEffort(&block->pair, tb_meanForce, scale(rate, block->pair.linearSum));
    storeEffort(&block->pair, tb_meanTorque, scale(rate, block->pair.angularSum));
  }
}
