// A joint as the solver reads it, in rows of four floats.
#pragma once

#include "engine.h"

#define TB_NO_LIMIT 1e9f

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

_Static_assert(sizeof(tbJointMotion) % 16 == 0, "the solver reads whole rows of four floats");
