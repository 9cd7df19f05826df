// The embedded engine's joints.
#pragma once

#include "core/backend.h"
#include "embedded/solver/batch.h"

typedef struct tbJoint {
  int bodies[2];
  // In the list of each body's joints. An end is 2 x joint + side.
  int nextEnds[2], previousEnds[2];
  bool isActive; // neither a free slot nor a mere filter
  bool collideConnected;
  _Alignas(16) tbJointMotion motion;
} tbJoint;

// A step reads no more of a plain joint than this.
#define TB_HOT_JOINT_SIZE offsetof(tbJoint, motion.isRadial)

// The pivot kernel solves a hinge's axes one at a time, which is stable along a limb but not where limbs branch.
static inline tbKernel tbJointKernel(const tbJointMotion* joint, const tbBodyMotion* a, const tbBodyMotion* b) {
  if (joint->type == tb_sixAxisJoint) return tb_eulerKernel;
  bool isBranchingHinge = joint->type == tb_hingeJoint && (a->jointCount > 2.0f || b->jointCount > 2.0f);
  return joint->isPlain && !isBranchingHinge ? tb_pivotKernel : tb_axesKernel;
}

// Sorts the joints of a colour: the pivot kernel's two types, and then the others'.
static inline int16_t tbJointKind(const tbJointMotion* joint, tbKernel kernel) {
  _Static_assert(tb_hingeJoint == 1 && 2 + tb_jointTypeCount <= TB_CONSTRAINT_KINDS, "each has a kind of its own");
  return (int16_t)(joint->type + (kernel == tb_pivotKernel ? 0 : 2));
}

// Whether its motor could still move the bodies, however slowly: it is on, and not pressed against a limit.
bool tbIsMotorRunning(const tbJointMotion* joint);

// The vectors of tbJointEffort, as saved state holds them. Any finite values are safe.
#define TB_JOINT_EFFORT_FLOATS (3 * tb_jointEffortCount)
void tbGetJointEfforts(const tbJoint* joint, float efforts[TB_JOINT_EFFORT_FLOATS]);
void tbSetJointEfforts(tbJoint* joint, const float efforts[TB_JOINT_EFFORT_FLOATS]);

void tbEmbedded_CreateJoint(tbBackendWorld* world, int joint, const tbJointDef* def);
void tbEmbedded_DestroyJoint(tbBackendWorld* world, int joint);
void tbEmbedded_TuneJoint(tbBackendWorld* world, int joint, const tbJointDef* def);
tbJointLoad tbEmbedded_GetJointLoad(const tbBackendWorld* world, int joint);
