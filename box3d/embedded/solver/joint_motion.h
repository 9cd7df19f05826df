// A joint as the solver reads it, in rows of four floats.
#pragma once

#include "engine.h"

#define TB_NO_LIMIT 1e9f

typedef enum tbKernel {
  tb_pivotKernel, // balls and hinges with nothing but round limits and friction, which is all that ragdolls need
  tb_axesKernel,  // any other joint whose turning is a swing and a twist
  tb_eulerKernel, // six-axis joints: the axes kernel, with Euler angles for its turns
} tbKernel;

// An axis that is held has nothing else. The limits of tb_turnX and tb_turnY are the half-axes of one cone, except in
// a six-axis joint, whose angles wrap half a turn from the middle of their limits, even where those do not act.
typedef struct tbJointAxis {
  float isHeld, isSprung, isLimited; // 0 or 1
  float maxMotorEffort;
  float rest; // where it is held, or where its spring pulls it
  float lower, upper;
  float motorSpeed;
} tbJointAxis;

typedef struct tbJointSpring {
  float hertz, dampingRatio;
} tbJointSpring;

typedef struct tbAxisSpring {
  float stiffness, damping;
} tbAxisSpring;

// All that a joint carries from one step to the next. Saved states hold these vectors in this order, so it is a
// format. Each acts on body B, in world space unless it says otherwise. The impulses are those of the last substep.
typedef enum tbJointEffort {
  tb_linearStop, // the impulse that holds B's origin, or limits its travel
  // The angular impulses that hold or limit the turning: about frame A's x and y axes, or for a cone across its rim
  // and along it; and then about the twist axis. A six-axis joint has one for each of its angles.
  tb_angularStop,
  tb_drive, // the impulse of the motor or the friction: linear for a slider or a distance joint, else angular
  tb_linearSpring,
  tb_angularSpring, // a six-axis joint has one for each of its angles
  tb_meanForce,     // over the last step, in newtons
  tb_meanTorque,
  tb_jointEffortCount
} tbJointEffort;

typedef struct tbJointRow {
  tbVec3 value;
  float padding;
} tbJointRow;

typedef struct tbJointMotion {
  tbVec3 armA;   // from the centre of mass, in the body's frame
  float isHinge; // 0 or 1
  tbQuat frameA;
  tbVec3 armB;
  float frictionTorque;
  tbQuat frameB;            // turned so that the twist range is centred on zero, and wraps as far from it as can be
  float maxTwist, maxSwing; // for the pivot kernel
  tbJointType type;
  int isPlain; // whether the pivot kernel can solve it
  tbJointRow efforts[tb_jointEffortCount];
  // For the axes kernel.
  float isRadial; // 1 if tb_slideZ runs from one origin to the other, else 0
  float isStiff;  // 1 if it holds as firmly as a weld, else 0
  float unused[2];
  union {
    struct {
      tbQuat restRotation;
      tbJointSpring slideSpring, turnSpring; // for the axes that are sprung
    };
    tbAxisSpring axisSprings[tb_jointAxisCount]; // a six-axis joint's
  };
  tbJointAxis axes[tb_jointAxisCount];
} tbJointMotion;

_Static_assert(sizeof(tbJointMotion) % 16 == 0, "the solver reads whole rows of four floats");
