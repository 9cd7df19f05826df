#pragma once

#include "embedded/solver/joint_elimination.h"
#include "embedded/solver/joint_pair.h"

typedef struct AxisLanes {
  Mask isHeld, isSprung, isLimited;
  Real rest, lower, upper, motorSpeed, maxMotorImpulse;
  Real stiffness, damping; // a six-axis joint's, times the substep's square and times the substep
  // The limit's, measured again after every substep.
  Six direction, response;
  Stop stop;
} AxisLanes;

// The springs of the three slides, or of the three turns.
typedef struct SpringLanes {
  Real angle; // of their cycle that passes in a substep
  Real dampingRatio;
  // Measured again after every substep. Their impulse brings speed + bias + give x impulse to zero.
  Vec3 bias;
  Mat3 give;
} SpringLanes;

// Each has a bit for every axis on which some lane needs the work.
typedef struct AxisSets {
  unsigned held, sprung, limited, motorized;
} AxisSets;

#define FOR_EACH_AXIS(axis, set)                       \
  for (int axis = 0; axis < tb_jointAxisCount; axis++) \
    if ((set) >> axis & 1u)

// Vectors of Six are along slideAxes and turnAxes, which are frame A's but for a six-axis joint's turns.
typedef struct AxesBlock {
  JointPair pair;
  AxisSets sets;
  bool hasFriction;
  Mask isRadial, isStiff;
  Quat restRotation;
  SpringLanes slideSprings, turnSprings;
  Six holdImpulse, springImpulse, motorImpulse;
  Vec3 frictionImpulse;
  Six totalImpulse;  // as the next substep starts
  Real coneX, coneY; // the normal of the cone's rim
  AxisLanes axes[tb_jointAxisCount];

  // Measured again after every substep.
  Mat3 slideAxes, turnAxes;
  Sym3 freeMass;
  Response response; // with the held axes held
  int holdCount, springCount;
  Eliminated holds[tb_jointAxisCount], springs[tb_jointAxisCount];
  Real corrections[tb_jointAxisCount]; // what would close each hold's error in a second
} AxesBlock;

// As a share of the substep rate. A chain of stiffer springs, solved once in a substep, would gain energy.
#define MAX_SPRING_STIFFNESS 0.125f

TB_INLINE bool hasEulerAngles(const AxesBlock* block) {
  return block->pair.kernel == tb_eulerKernel;
}

#define tbLoadAxes TB_WIDE(tbLoadAxes)
#define tbMeasureAxes TB_WIDE(tbMeasureAxes)
#define tbSolveAxes TB_WIDE(tbSolveAxes)
#define tbRelaxAxes TB_WIDE(tbRelaxAxes)
#define tbStoreAxes TB_WIDE(tbStoreAxes)

void tbLoadAxes(const Step* step, AxesBlock* block);
// The first measurement of a step has no impulses to carry over.
void tbMeasureAxes(const Step* step, AxesBlock* block, bool isFirst);
void tbSolveAxes(const Step* step, AxesBlock* block);
void tbRelaxAxes(const Step* step, AxesBlock* block);
void tbStoreAxes(const AxesBlock* block);
