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
  return (int16_t)joint->kind;
}

static inline int16_t tbJointKernel(const tbJointMotion* joint) {
  return (int16_t)joint->kernel;
}

// Whether its motor could still move the bodies, however slowly: it is on, and not pressed against a limit.
bool tbIsMotorRunning(const tbJointMotion* joint);

// The vectors of tbJointEffort, as saved state holds them. Any finite values are safe.
#define TB_JOINT_IMPULSE_COUNT (3 * tb_jointEffortCount)
void tbGetJointImpulses(const tbJoint* joint, float impulses[TB_JOINT_IMPULSE_COUNT]);
void tbSetJointImpulses(tbJoint* joint, const float impulses[TB_JOINT_IMPULSE_COUNT]);

void tbEmbedded_CreateJoint(tbBackendWorld* world, int joint, const tbJointDef* def);
void tbEmbedded_DestroyJoint(tbBackendWorld* world, int joint);
void tbEmbedded_TuneJoint(tbBackendWorld* world, int joint, const tbJointDef* def);
tbJointLoad tbEmbedded_GetJointLoad(const tbBackendWorld* world, int joint);
