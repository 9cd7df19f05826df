// The embedded engine's joints.
#pragma once

#include "core/backend.h"
#include "embedded/solver/batch.h"

typedef struct tbJoint {
  tbJointMotion motion;
  int bodies[2];
  int nextEnds[2];
  bool isActive; // neither a free slot nor a mere filter
  bool collideConnected;
} tbJoint;

// Sorts the joints of a colour; below TB_CONSTRAINT_KINDS.
static inline int16_t tbJointKind(const tbJointMotion* joint) {
  return joint->isHinge > 0.0f;
}

static inline int16_t tbJointKernel(const tbJointMotion* joint) {
  (void)joint;
  return 0;
}

// All that a joint carries from step to step, as saved state holds it.
#define TB_JOINT_IMPULSE_COUNT 9
void tbGetJointImpulses(const tbJoint* joint, float impulses[TB_JOINT_IMPULSE_COUNT]);
void tbSetJointImpulses(tbJoint* joint, const float impulses[TB_JOINT_IMPULSE_COUNT]);

void tbEmbedded_CreateJoint(tbBackendWorld* world, int joint, const tbJointDef* def);
void tbEmbedded_DestroyJoint(tbBackendWorld* world, int joint);
void tbEmbedded_TuneJoint(tbBackendWorld* world, int joint, const tbJointDef* def);
tbJointLoad tbEmbedded_GetJointLoad(const tbBackendWorld* world, int joint);
