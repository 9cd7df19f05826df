// Ball joints and hinges, in one kernel so that they share lanes.
//
// Solving the anchor and the limits in turn converges slowly for limbs, which pivot far from their centres
// of mass. So the anchor is eliminated first (a Schur complement): the limits and friction then see the
// inertia of bodies turning about the joint, and each joint is close to exact after one visit.
#include "embedded/solver/joints.h"

// A joint that starts far past its limit swings back no faster than this, in radians per second.
#define MAX_LIMIT_PUSH_SPEED 30.0f

#define JOINT(field) offsetof(tbJointMotion, field)
#define SOLVER(field) offsetof(tbSolverBody, field)

// Column i is the spin that a unit impulse along axis i, at the arm's end, gives.
TB_INLINE Mat3 spinPerImpulse(Sym3 inverseInertia, Vec3 arm) {
  Mat3 i = expand(inverseInertia);
  return (Mat3){subScaled(scale(arm.z, i.y), arm.y, i.z), subScaled(scale(arm.x, i.z), arm.z, i.x),
                subScaled(scale(arm.y, i.x), arm.x, i.y)};
}

// The speed of the arm's end that comes of that spin.
TB_INLINE Sym3 speedPerImpulse(Mat3 spin, Vec3 arm) {
  Vec3 x = cross(spin.x, arm), y = cross(spin.y, arm), z = cross(spin.z, arm);
  return (Sym3){x.x, y.y, z.z, y.x, z.x, z.y};
}

TB_INLINE void measureMasses(JointBlock* block) {
  Mat3 spinA = spinPerImpulse(block->inverseInertiaA, block->armA);
  Mat3 spinB = spinPerImpulse(block->inverseInertiaB, block->armB);
  Sym3 response = addSym(speedPerImpulse(spinA, block->armA), speedPerImpulse(spinB, block->armB));
  // The small extra terms outweigh rounding, which could make a tiny body on a long arm's masses negative.
  Real linear = block->inverseMassA + block->inverseMassB + 1e-5f * (response.xx + response.yy + response.zz);
  response.xx += linear;
  response.yy += linear;
  response.zz += linear;
  Sym3 mass = block->pointMass = invertSym(response);

  Mat3 speedPerTwist = transpose((Mat3){add(spinA.x, spinB.x), add(spinA.y, spinB.y), add(spinA.z, spinB.z)});
  block->coupling = (Mat3){mulSym(mass, speedPerTwist.x), mulSym(mass, speedPerTwist.y), mulSym(mass, speedPerTwist.z)};
  Sym3 free = addSym(block->inverseInertiaA, block->inverseInertiaB);
  Sym3 held = subSym(free, symmetricProduct(speedPerTwist, block->coupling));
  Real least = 1e-4f * (free.xx + free.yy + free.zz);
  held.xx += least;
  held.yy += least;
  held.zz += least;
  block->spinResponse = held;
}

TB_INLINE void measureLimit(JointBlock* block, int index, Vec3 axis, Real angle, Real lower, Real upper) {
  AngleLimit* limit = &block->limits[index];
  limit->axis = axis;
  limit->response = mulSym(block->spinResponse, axis);
  limit->mass = reciprocalOrZero(dot(axis, limit->response));
  limit->lowerGap = angle - lower;
  limit->upperGap = upper - angle;
}

// Splits the rotation between the frames into a twist and then a swing. Angles come from the tangents of
// their quarters, which stay within -1 to 1.
TB_INLINE void measureLimits(JointBlock* block, Quat frameA, Quat frameB) {
  Quat q = compose(conjugate(frameA), frameB);
  Real sign = choose(q.w < 0.0f, splat(-1.0f), splat(1.0f));
  Real swingCosineSquared = maximum(q.w * q.w + q.z * q.z, splat(1e-12f));
  Real swingCosine = squareRoot(swingCosineSquared), swingSine = squareRoot(q.x * q.x + q.y * q.y);
  Real twist = 4.0f * arcTangent(sign * q.z / (swingCosine + sign * q.w));
  Real swing = 4.0f * arcTangent(swingSine / (1.0f + swingCosine));
  Real swingX = (q.w * q.x - q.y * q.z) / swingCosine, swingY = (q.w * q.y + q.x * q.z) / swingCosine;

  // Twist has no meaning at a swing of 180 degrees; the floor keeps its axis finite there.
  Mat3 axesA = axesOf(frameA);
  Vec3 twistAxis = scale(0.5f / maximum(swingCosineSquared, splat(0.01f)), add(axesA.z, axesOf(frameB).z));
  measureLimit(block, TWIST_LIMIT, twistAxis, twist, -block->maxTwist, block->maxTwist);

  Mask isHinge = block->isHinge;
  Vec3 swingAxis = scale(reciprocalOrZero(swingSine), addScaled(scale(swingX, axesA.x), swingY, axesA.y));
  Real slack = zeroUnless(~isHinge, splat(TB_NO_LIMIT));
  measureLimit(block, SWING_LIMIT, chooseVec3(isHinge, axesA.x, swingAxis), choose(isHinge, 2.0f * swingX, swing),
               -slack, block->maxSwing);
  if (block->limitCount < LIMIT_COUNT) return;
  Real zero = splat(0.0f);
  measureLimit(block, SECOND_SWING_LIMIT, chooseVec3(isHinge, axesA.y, zeroVec3()), 2.0f * swingY, zero, zero);
}

static void measureBlock(JointBlock* block) {
  Quat rotationA = gatherQuat(&block->bodyA, SOLVER(rotation)), rotationB = gatherQuat(&block->bodyB, SOLVER(rotation));
  Vec3 shift = sub(gatherRow(&block->bodyB, SOLVER(shift)).v, gatherRow(&block->bodyA, SOLVER(shift)).v);
  block->armA = rotate(rotationA, block->localArmA);
  block->armB = rotate(rotationB, block->localArmB);
  block->gap = add(add(block->startOffset, shift), sub(block->armB, block->armA));
  measureMasses(block);
  measureLimits(block, compose(rotationA, block->localFrameA), compose(rotationB, block->localFrameB));
}

static void loadBlock(const Step* step, JointBlock* block, const tbConstraint* joints, int count) {
  static const tbJointMotion noJoint = {.frameA.w = 1.0f, .frameB.w = 1.0f};
  findBodies(step, joints, count, &block->bodyA, &block->bodyB);
  for (int lane = 0; lane < TB_LANES; lane++)
    block->joint.at[lane] = lane < count ? joints[lane].joint : (void*)&noJoint;

  Row centerA = gatherRow(&block->bodyA, SOLVER(startCenter)), centerB = gatherRow(&block->bodyB, SOLVER(startCenter));
  block->startOffset = sub(centerB.v, centerA.v);
  block->inverseMassA = centerA.w;
  block->inverseMassB = centerB.w;
  block->inverseInertiaA = gatherSym(&block->bodyA, SOLVER(inverseInertia));
  block->inverseInertiaB = gatherSym(&block->bodyB, SOLVER(inverseInertia));

  Row armA = gatherRow(&block->joint, JOINT(armA)), armB = gatherRow(&block->joint, JOINT(armB));
  Vec3 bounds = gatherRow(&block->joint, JOINT(maxTwist)).v;
  block->localArmA = armA.v;
  block->localArmB = armB.v;
  block->localFrameA = gatherQuat(&block->joint, JOINT(frameA));
  block->localFrameB = gatherQuat(&block->joint, JOINT(frameB));
  block->isHinge = armA.w > 0.0f;
  block->limitCount = anyLane(block->isHinge) ? LIMIT_COUNT : SECOND_SWING_LIMIT;
  block->maxFrictionImpulse = step->h * armB.w;
  block->hasFriction = anyLane(armB.w > 0.0f);
  if (block->hasFriction) block->freeMass = invertSym(addSym(block->inverseInertiaA, block->inverseInertiaB));
  block->maxTwist = bounds.x;
  block->maxSwing = bounds.y;

  Vec3 limitImpulses = gatherRow(&block->joint, JOINT(limitImpulses)).v;
  block->limits[TWIST_LIMIT].impulse = limitImpulses.x;
  block->limits[SWING_LIMIT].impulse = limitImpulses.y;
  block->limits[SECOND_SWING_LIMIT].impulse = limitImpulses.z;
  block->pointImpulse = gatherRow(&block->joint, JOINT(pointImpulse)).v;
  block->frictionImpulse = gatherRow(&block->joint, JOINT(frictionImpulse)).v;

  for (int lane = count; lane < TB_LANES; lane++) block->joint.at[lane] = step->sink;
  measureBlock(block);
}

void tbLoadJoints(const Step* step, JointBlock* blocks, const tbConstraint* joints, int jointCount) {
  for (int first = 0, count; first < jointCount; first += count) {
    count = blockLength(joints + first, jointCount - first);
    loadBlock(step, blocks++, joints + first, count);
  }
}

TB_INLINE void applyImpulses(const JointBlock* block, Velocity a, Velocity b, Vec3 linear, Vec3 angular) {
  a.linear = subScaled(a.linear, block->inverseMassA, linear);
  a.angular = sub(a.angular, mulSym(block->inverseInertiaA, add(cross(block->armA, linear), angular)));
  b.linear = addScaled(b.linear, block->inverseMassB, linear);
  b.angular = add(b.angular, mulSym(block->inverseInertiaB, add(cross(block->armB, linear), angular)));
  scatterVelocity(&block->bodyA, a);
  scatterVelocity(&block->bodyB, b);
}

TB_INLINE Vec3 angularImpulseOf(const JointBlock* block) {
  Vec3 total = block->frictionImpulse;
  for (int i = 0; i < block->limitCount; i++) total = addScaled(total, block->limits[i].impulse, block->limits[i].axis);
  return total;
}

void tbWarmStartJoints(const JointBlock* blocks, int count) {
  for (const JointBlock* block = blocks; block < blocks + count; block++) {
    Velocity a = gatherVelocity(&block->bodyA), b = gatherVelocity(&block->bodyB);
    applyImpulses(block, a, b, block->pointImpulse, angularImpulseOf(block));
  }
}

TB_INLINE Real limitImpulse(const Step* step, const AngleLimit* limit, Real speed, bool isRelaxing) {
  Real impulse = limit->impulse;
  if (isRelaxing) {
    return relaxedImpulse(step, impulse, limit->mass, speed, limit->lowerGap) -
           relaxedImpulse(step, -impulse, limit->mass, -speed, limit->upperGap);
  }
  Real rate = splat(step->limit.biasRate), share = splat(step->limit.massScale);
  return softImpulse(step, rate, share, MAX_LIMIT_PUSH_SPEED, impulse, limit->mass, speed, limit->lowerGap) -
         softImpulse(step, rate, share, MAX_LIMIT_PUSH_SPEED, -impulse, limit->mass, -speed, limit->upperGap);
}

// A hinge has friction about its own axis only. A ball uses the lighter inertia of the free bodies: with the
// exact one, friction and limits overshoot each other in turn, and a light link buzzes.
TB_INLINE Vec3 frictionImpulse(const JointBlock* block, Vec3 spin) {
  const AngleLimit* twist = &block->limits[TWIST_LIMIT];
  Vec3 ball = sub(block->frictionImpulse, mulSym(block->freeMass, spin));
  Vec3 hinge = scale(dot(subScaled(block->frictionImpulse, twist->mass, spin), twist->axis), twist->axis);
  return clampLength(chooseVec3(block->isHinge, hinge, ball), block->maxFrictionImpulse);
}

TB_INLINE void solveBlock(const Step* step, JointBlock* block, bool isRelaxing) {
  Velocity a = gatherVelocity(&block->bodyA), b = gatherVelocity(&block->bodyB);

  // `drift` is the anchors' relative speed that the impulse must cancel.
  Vec3 drift = sub(add(b.linear, cross(b.angular, block->armB)), add(a.linear, cross(a.angular, block->armA)));
  Vec3 linear, spin = sub(b.angular, a.angular);
  if (isRelaxing) {
    linear = negate(mulSym(block->pointMass, drift));
    spin = sub(spin, mulTransposed(block->coupling, drift));
  } else {
    // Softness leaks a share of the impulse. The part that only balances the limits must not leak: they would
    // answer with more of it, and a hinge with a long arm would tear itself apart.
    Vec3 own = add(block->pointImpulse, mulMat(block->coupling, angularImpulseOf(block)));
    Vec3 rigid = mulSym(block->pointMass, addScaled(drift, splat(step->joint.biasRate), block->gap));
    linear = sub(scale(splat(step->joint.massScale), sub(own, rigid)), own);
    spin = add(spin, add(mulSym(block->inverseInertiaA, cross(block->armA, linear)),
                         mulSym(block->inverseInertiaB, cross(block->armB, linear))));
  }

  Vec3 angular = zeroVec3();
  if (block->hasFriction) {
    Vec3 total = frictionImpulse(block, spin);
    angular = sub(total, block->frictionImpulse);
    block->frictionImpulse = total;
    spin = add(spin, mulSym(block->spinResponse, angular));
  }
  for (AngleLimit* limit = block->limits; limit < block->limits + block->limitCount; limit++) {
    Real total = limitImpulse(step, limit, dot(limit->axis, spin), isRelaxing);
    Real change = total - limit->impulse;
    limit->impulse = total;
    spin = addScaled(spin, change, limit->response);
    angular = addScaled(angular, change, limit->axis);
  }

  linear = sub(linear, mulMat(block->coupling, angular));
  block->pointImpulse = add(block->pointImpulse, linear);
  applyImpulses(block, a, b, linear, angular);
}

void tbSolveJoints(const Step* step, JointBlock* blocks, int count) {
  for (JointBlock* block = blocks; block < blocks + count; block++) solveBlock(step, block, false);
}

void tbRelaxJoints(const Step* step, JointBlock* blocks, int count) {
  for (JointBlock* block = blocks; block < blocks + count; block++) {
    measureBlock(block);
    solveBlock(step, block, true);
  }
}

void tbStoreJoints(const JointBlock* blocks, int count) {
  Real zero = splat(0.0f);
  for (const JointBlock* block = blocks; block < blocks + count; block++) {
    const AngleLimit* limits = block->limits;
    scatterRow(&block->joint, JOINT(pointImpulse), zeroUnlessSane(block->pointImpulse), zero);
    scatterRow(&block->joint, JOINT(limitImpulses),
               zeroUnlessSane((Vec3){limits[0].impulse, limits[1].impulse, limits[2].impulse}), zero);
    scatterRow(&block->joint, JOINT(frictionImpulse), zeroUnlessSane(block->frictionImpulse), zero);
  }
}
