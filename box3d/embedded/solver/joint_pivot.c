// Plain ball joints and hinges, in one kernel so that they share lanes. It does less than joint_axes.c, and faster.
//
// Solving the anchor and the limits in turn converges slowly for limbs, which pivot far from their centres
// of mass. So the anchor is eliminated first (a Schur complement): the limits and friction then see the
// inertia of bodies turning about the joint, and each joint is close to exact after one visit.
#include "embedded/solver/joint_pivot.h"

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

TB_INLINE void measureMasses(PivotBlock* block) {
  const JointPair* pair = &block->pair;
  Mat3 spinA = spinPerImpulse(pair->inverseInertiaA, pair->armA);
  Mat3 spinB = spinPerImpulse(pair->inverseInertiaB, pair->armB);
  Sym3 response = addSym(speedPerImpulse(spinA, pair->armA), speedPerImpulse(spinB, pair->armB));
  // The small extra terms outweigh rounding, which could make a tiny body on a long arm's masses negative.
  Real linear = pair->inverseMassA + pair->inverseMassB + 1e-5f * (response.xx + response.yy + response.zz);
  response.xx += linear;
  response.yy += linear;
  response.zz += linear;
  Sym3 mass = block->pointMass = invertSym(response);

  block->spinPerPush = (Mat3){add(spinA.x, spinB.x), add(spinA.y, spinB.y), add(spinA.z, spinB.z)};
  Mat3 speedPerTwist = transpose(block->spinPerPush);
  block->coupling = (Mat3){mulSym(mass, speedPerTwist.x), mulSym(mass, speedPerTwist.y), mulSym(mass, speedPerTwist.z)};
  Sym3 free = addSym(pair->inverseInertiaA, pair->inverseInertiaB);
  Sym3 held = subSym(free, symmetricProduct(speedPerTwist, block->coupling));
  Real least = 1e-4f * (free.xx + free.yy + free.zz);
  held.xx += least;
  held.yy += least;
  held.zz += least;
  block->spinResponse = held;
}

TB_INLINE void measureLimit(PivotBlock* block, int index, Vec3 axis, Real angle, Real lower, Real upper) {
  AngleLimit* limit = &block->limits[index];
  limit->axis = axis;
  limit->response = mulSym(block->spinResponse, axis);
  limit->stop.mass = reciprocalOrZero(dot(axis, limit->response));
  limit->stop.lowerGap = angle - lower;
  limit->stop.upperGap = upper - angle;
}

TB_INLINE void measureLimits(PivotBlock* block, Frames frames) {
  SwingTwist angles = splitRotation(compose(conjugate(frames.a), frames.b));
  Mat3 axesA = axesOf(frames.a);
  Vec3 twistAxis = scale(angles.twistGain, add(axesA.z, axesOf(frames.b).z));
  measureLimit(block, TWIST_LIMIT, twistAxis, angles.twist, -block->maxTwist, block->maxTwist);

  Mask isHinge = block->pair.isHinge;
  Vec3 swingAxis =
      scale(reciprocalOrZero(angles.halfSine), addScaled(scale(angles.swingX, axesA.x), angles.swingY, axesA.y));
  Real slack = zeroUnless(~isHinge, splat(TB_NO_LIMIT));
  measureLimit(block, SWING_LIMIT, chooseVec3(isHinge, axesA.x, swingAxis),
               choose(isHinge, 2.0f * angles.swingX, angles.swing), -slack, block->maxSwing);
  if (block->limitCount < LIMIT_COUNT) return;
  Real zero = splat(0.0f);
  measureLimit(block, SECOND_SWING_LIMIT, chooseVec3(isHinge, axesA.y, zeroVec3()), 2.0f * angles.swingY, zero, zero);
}

static void measureBlock(PivotBlock* block) {
  Frames frames = measurePair(&block->pair);
  measureMasses(block);
  measureLimits(block, frames);
}

TB_INLINE void sumAngularImpulses(PivotBlock* block) {
  Vec3 total = block->frictionImpulse;
  for (int i = 0; i < LIMIT_COUNT && i < block->limitCount; i++)
    total = addScaled(total, block->limits[i].stop.impulse, block->limits[i].axis);
  block->pair.angular = total;
}

void tbLoadPivots(PivotBlock* block) {
  JointPair* pair = &block->pair;
  Vec3 bounds = gatherRow(&pair->joint, JOINT(maxTwist)).v;
  block->maxTwist = bounds.x;
  block->maxSwing = bounds.y;
  block->limitCount = anyLane(pair->isHinge) ? LIMIT_COUNT : SECOND_SWING_LIMIT;
  block->hasFriction = anyLane(pair->maxFrictionImpulse > 0.0f);
  if (block->hasFriction) block->freeMass = invertSym(addSym(pair->inverseInertiaA, pair->inverseInertiaB));

  Vec3 stops = loadEffort(pair, tb_angularStop);
  block->limits[SWING_LIMIT].stop.impulse = stops.x;
  block->limits[SECOND_SWING_LIMIT].stop.impulse = zeroUnless(pair->isHinge, stops.y);
  block->limits[TWIST_LIMIT].stop.impulse = stops.z;
  pair->linear = loadEffort(pair, tb_linearStop);
  block->frictionImpulse = chooseVec3(pair->maxFrictionImpulse > 0.0f, loadEffort(pair, tb_drive), zeroVec3());
  measureBlock(block);
  sumAngularImpulses(block);
}

// A hinge has friction about its own axis only. A ball uses the lighter inertia of the free bodies: with the
// exact one, friction and limits overshoot each other in turn, and a light link buzzes.
TB_INLINE Vec3 frictionImpulse(const PivotBlock* block, Vec3 spin) {
  const AngleLimit* twist = &block->limits[TWIST_LIMIT];
  Vec3 ball = sub(block->frictionImpulse, mulSym(block->freeMass, spin));
  Vec3 hinge = scale(dot(subScaled(block->frictionImpulse, twist->stop.mass, spin), twist->axis), twist->axis);
  Vec3 stopping = chooseVec3(block->pair.isHinge, hinge, ball);
  Real most = block->pair.maxFrictionImpulse;
  return chooseVec3(most > 0.0f, clampLength(stopping, most), zeroVec3());
}

TB_INLINE void solveBlock(const Step* step, PivotBlock* block, bool isRelaxing) {
  JointPair* pair = &block->pair;
  Velocity a = gatherVelocity(&pair->bodyA), b = gatherVelocity(&pair->bodyB);

  Vec3 drift = driftOf(pair, a, b);
  Vec3 linear, spin = sub(b.angular, a.angular);
  if (isRelaxing) {
    linear = negate(mulSym(block->pointMass, drift));
    spin = sub(spin, mulTransposed(block->coupling, drift));
  } else {
    // Softness leaks a share of the impulse. The part that only balances the limits must not leak: they would
    // answer with more of it, and a hinge with a long arm would tear itself apart.
    Vec3 own = add(pair->linear, mulMat(block->coupling, pair->angular));
    Vec3 rigid = mulSym(block->pointMass, addScaled(drift, pair->hold.biasRate, pair->gap));
    linear = sub(scale(pair->hold.massScale, sub(own, rigid)), own);
    spin = add(spin, mulMat(block->spinPerPush, linear));
  }

  Vec3 angular = zeroVec3();
  if (block->hasFriction) {
    Vec3 total = frictionImpulse(block, spin);
    angular = sub(total, block->frictionImpulse);
    block->frictionImpulse = total;
    spin = add(spin, mulSym(block->spinResponse, angular));
  }
  for (int i = 0; i < LIMIT_COUNT && i < block->limitCount; i++) {
    AngleLimit* limit = &block->limits[i];
    Real total =
        stopImpulse(step, pair->limit, MAX_ANGULAR_PUSH_SPEED, &limit->stop, dot(limit->axis, spin), isRelaxing);
    Real change = total - limit->stop.impulse;
    limit->stop.impulse = total;
    spin = addScaled(spin, change, limit->response);
    angular = addScaled(angular, change, limit->axis);
  }

  linear = sub(linear, mulMat(block->coupling, angular));
  pair->linear = add(pair->linear, linear);
  applyImpulses(pair, a, b, linear, angular);
}

void tbSolvePivots(const Step* step, PivotBlock* block) {
  solveBlock(step, block, false);
}

void tbRelaxPivots(const Step* step, PivotBlock* block) {
  measureBlock(block);
  solveBlock(step, block, true);
  sumAngularImpulses(block);
}

void tbStorePivots(const PivotBlock* block) {
  const AngleLimit* limits = block->limits;
  Vec3 stops = {limits[SWING_LIMIT].stop.impulse, limits[SECOND_SWING_LIMIT].stop.impulse,
                limits[TWIST_LIMIT].stop.impulse};
  storeEffort(&block->pair, tb_linearStop, block->pair.linear);
  storeEffort(&block->pair, tb_angularStop, stops);
  storeEffort(&block->pair, tb_drive, block->frictionImpulse);
}
