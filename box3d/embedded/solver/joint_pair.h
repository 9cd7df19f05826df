// What the joint kernels share: two bodies with a frame on each, and the angles between the frames.
#pragma once

#include "embedded/solver/solver.h"

// A joint that starts far past its limit swings back no faster than this, in radians per second.
#define MAX_ANGULAR_PUSH_SPEED 30.0f

#define JOINT(field) offsetof(tbJointMotion, field)

// Joints solved in turn overshoot on a light body that many of them share, and the warm start feeds that back until
// the body flies apart. The eigenvalues of such a solve show it to be stable if no more than 9 / (joints + 7) of each
// impulse is kept. Up to this many joints on a body, the usual softness already keeps little enough.
#define MAX_UNCROWDED_JOINTS 4.0f
// A faster push makes up for the impulse that is not kept, up to this share of the error in a substep.
#define MAX_CROWDED_PUSH 0.4f

typedef struct LaneSoftness {
  Real biasRate, massScale;
} LaneSoftness;

typedef struct JointPair {
  tbKernel kernel;
  Lanes bodyA, bodyB, joint;
  Mask isHinge;
  Real maxFrictionImpulse;
  Real crowding; // the most joints on either body
  LaneSoftness hold, limit;
  Real inverseMassA, inverseMassB;
  Sym3 inverseInertiaA, inverseInertiaB;
  Vec3 localArmA, localArmB;
  Quat localFrameA, localFrameB;
  Vec3 startOffset;           // between the centres of mass
  Vec3 linear, angular;       // the whole impulse on B, as the next substep starts
  Vec3 linearSum, angularSum; // of the substeps' impulses

  // Measured again after every substep.
  Vec3 armA, armB, gap;
} JointPair;

typedef struct Frames {
  Quat a, b;
} Frames;

TB_INLINE LaneSoftness softenForCrowding(const Step* step, Softness usual, Real crowding) {
  LaneSoftness soft = {splat(usual.biasRate), splat(usual.massScale)};
  if (!anyLane(crowding > MAX_UNCROWDED_JOINTS)) return soft;
  Real kept = 9.0f / (crowding + 7.0f);
  Mask isSoftened = (crowding > MAX_UNCROWDED_JOINTS) & (kept < soft.massScale);
  Real stiffness = soft.biasRate * soft.massScale / maximum(1.0f - soft.massScale, splat(1e-6f));
  Real rate = minimum(stiffness * (1.0f - kept) / kept, splat(MAX_CROWDED_PUSH * step->inverseH));
  return (LaneSoftness){choose(isSoftened, rate, soft.biasRate), choose(isSoftened, kept, soft.massScale)};
}

TB_INLINE void loadPair(const Step* step, JointPair* pair, const tbConstraint* joints, int count) {
  static const tbJointMotion noJoint = {.frameA.w = 1.0f, .frameB.w = 1.0f};
  pair->kernel = (tbKernel)joints->kernel;
  findBodies(step, joints, count, &pair->bodyA, &pair->bodyB);
  for (int lane = 0; lane < TB_LANES; lane++)
    pair->joint.at[lane] = lane < count ? joints[lane].joint : (void*)&noJoint;

  Row centerA = gatherRow(&pair->bodyA, SOLVER(startCenter));
  Row centerB = gatherRow(&pair->bodyB, SOLVER(startCenter));
  pair->startOffset = sub(centerB.v, centerA.v);
  pair->inverseMassA = centerA.w;
  pair->inverseMassB = centerB.w;
  pair->inverseInertiaA = gatherSym(&pair->bodyA, SOLVER(inverseInertia));
  pair->inverseInertiaB = gatherSym(&pair->bodyB, SOLVER(inverseInertia));
  pair->crowding = maximum(gatherRow(&pair->bodyA, SOLVER(inverseInertia.xz)).w,
                           gatherRow(&pair->bodyB, SOLVER(inverseInertia.xz)).w);
  pair->hold = softenForCrowding(step, step->joint, pair->crowding);
  pair->limit = softenForCrowding(step, step->limit, pair->crowding);

  Row armA = gatherRow(&pair->joint, JOINT(armA)), armB = gatherRow(&pair->joint, JOINT(armB));
  pair->localArmA = armA.v;
  pair->localArmB = armB.v;
  pair->localFrameA = gatherQuat(&pair->joint, JOINT(frameA));
  pair->localFrameB = gatherQuat(&pair->joint, JOINT(frameB));
  pair->isHinge = armA.w > 0.0f;
  pair->maxFrictionImpulse = step->h * armB.w;
  pair->linearSum = pair->angularSum = zeroVec3();
}

TB_INLINE Frames measurePair(JointPair* pair) {
  Quat rotationA = gatherQuat(&pair->bodyA, SOLVER(rotation));
  Quat rotationB = gatherQuat(&pair->bodyB, SOLVER(rotation));
  Vec3 shift = sub(gatherRow(&pair->bodyB, SOLVER(shift)).v, gatherRow(&pair->bodyA, SOLVER(shift)).v);
  pair->armA = rotate(rotationA, pair->localArmA);
  pair->armB = rotate(rotationB, pair->localArmB);
  pair->gap = add(add(pair->startOffset, shift), sub(pair->armB, pair->armA));
  return (Frames){compose(rotationA, pair->localFrameA), compose(rotationB, pair->localFrameB)};
}

// The speed of the end of B's arm relative to the end of A's.
TB_INLINE Vec3 driftOf(const JointPair* pair, Velocity a, Velocity b) {
  return sub(add(b.linear, cross(b.angular, pair->armB)), add(a.linear, cross(a.angular, pair->armA)));
}

TB_INLINE void applyImpulses(const JointPair* pair, Velocity a, Velocity b, Vec3 linear, Vec3 angular) {
  a.linear = subScaled(a.linear, pair->inverseMassA, linear);
  a.angular = sub(a.angular, mulSym(pair->inverseInertiaA, add(cross(pair->armA, linear), angular)));
  b.linear = addScaled(b.linear, pair->inverseMassB, linear);
  b.angular = add(b.angular, mulSym(pair->inverseInertiaB, add(cross(pair->armB, linear), angular)));
  scatterVelocity(&pair->bodyA, a);
  scatterVelocity(&pair->bodyB, b);
}

TB_INLINE size_t effortOffset(tbJointEffort effort) {
  return JOINT(efforts) + effort * sizeof(tbJointRow);
}

TB_INLINE Vec3 loadEffort(const JointPair* pair, tbJointEffort effort) {
  return gatherRow(&pair->joint, effortOffset(effort)).v;
}

TB_INLINE void storeEffort(const JointPair* pair, tbJointEffort effort, Vec3 value) {
  scatterRow(&pair->joint, effortOffset(effort), fitToStore(value), splat(0.0f));
}

// The rotation between the frames, as a twist about z and then a swing.
typedef struct SwingTwist {
  Real twist, swing;
  Real swingX, swingY;       // the swing's quaternion
  Real halfSine, halfCosine; // of the swing
  Real twistGain;            // the twist changes at this times the spin about the sum of the two z axes
} SwingTwist;

// Angles come from the tangents of their quarters, which stay within -1 to 1.
TB_INLINE SwingTwist splitRotation(Quat q) {
  Real sign = choose(q.w < 0.0f, splat(-1.0f), splat(1.0f));
  Real cosineSquared = maximum(q.w * q.w + q.z * q.z, splat(1e-12f));
  Real cosine = squareRoot(cosineSquared), sine = squareRoot(q.x * q.x + q.y * q.y);
  return (SwingTwist){
      .twist = 4.0f * arcTangent(sign * q.z / (cosine + sign * q.w)),
      .swing = 4.0f * arcTangent(sine / (1.0f + cosine)),
      .swingX = (q.w * q.x - q.y * q.z) / cosine,
      .swingY = (q.w * q.y + q.x * q.z) / cosine,
      .halfSine = sine,
      .halfCosine = cosine,
      // Twist has no meaning at a swing of 180 degrees; the floor keeps its axis finite there.
      .twistGain = 0.5f / maximum(cosineSquared, splat(0.01f)),
  };
}

// A coordinate held between two bounds.
typedef struct Stop {
  Real mass;
  Real lowerGap, upperGap;
  Real impulse;
} Stop;

// The total impulse that the stop needs.
TB_INLINE Real stopImpulse(const Step* step, LaneSoftness soft, float pushSpeed, const Stop* stop, Real speed,
                           bool isRelaxing) {
  Real impulse = stop->impulse;
  if (isRelaxing) {
    return relaxedImpulse(step, impulse, stop->mass, speed, stop->lowerGap) -
           relaxedImpulse(step, -impulse, stop->mass, -speed, stop->upperGap);
  }
  Real rate = soft.biasRate, share = soft.massScale;
  return softImpulse(step, rate, share, pushSpeed, impulse, stop->mass, speed, stop->lowerGap) -
         softImpulse(step, rate, share, pushSpeed, -impulse, stop->mass, -speed, stop->upperGap);
}
