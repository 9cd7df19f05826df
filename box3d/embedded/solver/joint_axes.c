// Any joint, as six axes of which each is held, or else has any of a spring, a motor and a limit.
//
// The held axes are solved together and exactly, by elimination. Springs, motors and limits see the inertia that is
// left, such as a door's about its edge, which is what gives a spring its true frequency.
#include "embedded/solver/joint_axes.h"

TB_INLINE Six toWorld(const AxesBlock* block, Six local) {
  return (Six){{mulMat(block->slideAxes, local.linear), mulMat(block->turnAxes, local.angular)}};
}

TB_INLINE Six toLocal(const AxesBlock* block, Vec3 linear, Vec3 angular) {
  return (Six){{mulTransposed(block->slideAxes, linear), mulTransposed(block->turnAxes, angular)}};
}

TB_INLINE void sumImpulses(AxesBlock* block) {
  Six total = addSix(addSix(block->holdImpulse, block->springImpulse), block->motorImpulse);
  total.angular = add(total.angular, block->frictionImpulse);
  FOR_EACH_AXIS(axis, block->sets.limited) {
    total = addScaledSix(total, block->axes[axis].stop.impulse, block->axes[axis].direction);
  }
  block->totalImpulse = total;
  total = toWorld(block, total);
  block->pair.linear = total.linear;
  block->pair.angular = total.angular;
}

static void loadAxis(const Step* step, AxesBlock* block, int index) {
  size_t offset = JOINT(axes) + (size_t)index * sizeof(tbJointAxis);
  Row parts = gatherRow(&block->pair.joint, offset + offsetof(tbJointAxis, isHeld));
  Row targets = gatherRow(&block->pair.joint, offset + offsetof(tbJointAxis, rest));
  AxisLanes* axis = &block->axes[index];
  axis->isHeld = parts.v.x > 0.0f;
  axis->isSprung = parts.v.y > 0.0f;
  axis->isLimited = parts.v.z > 0.0f;
  axis->maxMotorImpulse = step->h * parts.w;
  axis->rest = targets.v.x;
  axis->lower = targets.v.y;
  axis->upper = targets.v.z;
  axis->motorSpeed = targets.w;

  block->sets.held |= (unsigned)anyLane(axis->isHeld) << index;
  block->sets.sprung |= (unsigned)anyLane(axis->isSprung) << index;
  block->sets.limited |= (unsigned)anyLane(axis->isLimited) << index;
  block->sets.motorized |= (unsigned)anyLane(axis->maxMotorImpulse > 0.0f) << index;
}

static void loadImpulses(AxesBlock* block) {
  const JointPair* pair = &block->pair;
  Vec3 worldDrive = loadEffort(pair, tb_drive);
  Six stop = {{mulTransposed(block->slideAxes, loadEffort(pair, tb_linearStop)), loadEffort(pair, tb_angularStop)}};
  Six spring = toLocal(block, loadEffort(pair, tb_linearSpring), loadEffort(pair, tb_angularSpring));
  if (hasEulerAngles(block)) spring.angular = loadEffort(pair, tb_angularSpring);
  Six drive = toLocal(block, worldDrive, worldDrive);
  for (int i = 0; i < tb_jointAxisCount; i++) {
    AxisLanes* axis = &block->axes[i];
    block->holdImpulse.at[i] = zeroUnless(axis->isHeld, stop.at[i]);
    axis->stop.impulse = zeroUnless(axis->isLimited, stop.at[i]);
    block->springImpulse.at[i] = zeroUnless(axis->isSprung, spring.at[i]);
    block->motorImpulse.at[i] = zeroUnless(axis->maxMotorImpulse > 0.0f, drive.at[i]);
  }
  block->frictionImpulse = chooseVec3(pair->maxFrictionImpulse > 0.0f, drive.angular, zeroVec3());
  sumImpulses(block);
}

TB_INLINE void loadSprings(const Step* step, SpringLanes* springs, Real hertz, Real dampingRatio) {
  springs->angle = 2.0f * TB_PI * minimum(step->h * hertz, splat(MAX_SPRING_STIFFNESS));
  springs->dampingRatio = dampingRatio;
}

static void loadSharedSprings(const Step* step, AxesBlock* block) {
  Row springs = gatherRow(&block->pair.joint, JOINT(slideSpring));
  loadSprings(step, &block->slideSprings, springs.v.x, springs.v.y);
  loadSprings(step, &block->turnSprings, springs.v.z, springs.w);
  block->restRotation = gatherQuat(&block->pair.joint, JOINT(restRotation));
}

static void loadAxisSprings(const Step* step, AxesBlock* block) {
  for (int axis = 0; axis < tb_jointAxisCount; axis += 2) {
    Row two = gatherRow(&block->pair.joint, JOINT(axisSprings) + (size_t)axis * sizeof(tbAxisSpring));
    block->axes[axis].stiffness = step->h * step->h * two.v.x;
    block->axes[axis].damping = step->h * two.v.y;
    block->axes[axis + 1].stiffness = step->h * step->h * two.v.z;
    block->axes[axis + 1].damping = step->h * two.w;
  }
}

void tbLoadAxes(const Step* step, AxesBlock* block) {
  Row traits = gatherRow(&block->pair.joint, JOINT(isRadial));
  block->isStiff = traits.v.y > 0.0f;
  // So stiff a hold is stable along a chain, but not where it branches.
  Mask isInChain = block->isStiff & (block->pair.crowding <= 2.0f);
  LaneSoftness* soft = &block->pair.hold;
  soft->biasRate = choose(isInChain, splat(step->weld.biasRate), soft->biasRate);
  soft->massScale = choose(isInChain, splat(step->weld.massScale), soft->massScale);
  block->isRadial = traits.v.x > 0.0f;
  hasEulerAngles(block) ? loadAxisSprings(step, block) : loadSharedSprings(step, block);
  // A hinge's friction is its motor here.
  block->pair.maxFrictionImpulse = zeroUnless(~block->pair.isHinge, block->pair.maxFrictionImpulse);
  block->hasFriction = anyLane(block->pair.maxFrictionImpulse > 0.0f);
  block->sets = (AxisSets){0};
  for (int axis = 0; axis < tb_jointAxisCount; axis++) loadAxis(step, block, axis);
  block->holdCount = __builtin_popcount(block->sets.held);
  block->springCount = __builtin_popcount(block->sets.sprung);
  tbMeasureAxes(step, block, true);
  loadImpulses(block);
}

// One visit to a block.
typedef struct Visit {
  Six speed;  // as it will be once the held axes have answered `change`
  Six change; // of the impulse
} Visit;

// Turns the impulses that would hold the axes still into soft ones that close their errors. What leaks is only the
// share of the impulse that is an axis's own: if the share that balances later axes leaked, they would answer with
// more.
TB_INLINE void softenHolds(const AxesBlock* block, Real* wanted, Six* speed) {
  for (int i = 0; i < block->holdCount; i++) {
    const Eliminated* hold = &block->holds[i];
    Real own = hold->mass * dotSix(hold->response, block->totalImpulse);
    Real soft =
        block->pair.hold.massScale * (own + wanted[i] + block->pair.hold.biasRate * block->corrections[i]) - own;
    soft = zeroUnless(hold->lanes, soft);
    *speed = addScaledSix(*speed, soft - wanted[i], hold->response);
    wanted[i] = soft;
  }
}

// `speed` is what it would be if the held axes were still.
static void solveSprings(AxesBlock* block, Six speed, Visit* visit) {
  const SpringLanes *slide = &block->slideSprings, *turn = &block->turnSprings;
  speed.linear = add(add(speed.linear, slide->bias), mulMat(slide->give, block->springImpulse.linear));
  speed.angular = add(add(speed.angular, turn->bias), mulMat(turn->give, block->springImpulse.angular));
  Real wanted[tb_jointAxisCount];
  cancelSpeeds(block->springs, block->springCount, speed, wanted);
  substitute(block->springs, wanted, block->springCount, &visit->change, &block->springImpulse);
  FOR_EACH_AXIS(axis, block->sets.sprung) {
    visit->speed = addScaledSix(visit->speed, visit->change.at[axis], block->response.columns[axis]);
  }
}

TB_INLINE void solveMotor(AxesBlock* block, int axis, Visit* visit) {
  const Six* response = &block->response.columns[axis];
  Real most = block->axes[axis].maxMotorImpulse, old = block->motorImpulse.at[axis];
  Real total = old + reciprocalOrZero(response->at[axis]) * (block->axes[axis].motorSpeed - visit->speed.at[axis]);
  total = zeroUnless(most > 0.0f, minimum(maximum(total, -most), most));
  block->motorImpulse.at[axis] = total;
  visit->change.at[axis] += total - old;
  visit->speed = addScaledSix(visit->speed, total - old, *response);
}

// It uses the lighter inertia of the free bodies, for the reason that the pivot kernel gives.
TB_INLINE void solveFriction(AxesBlock* block, Visit* visit) {
  Real most = block->pair.maxFrictionImpulse;
  Vec3 total = clampLength(sub(block->frictionImpulse, mulSym(block->freeMass, visit->speed.angular)), most);
  total = chooseVec3(most > 0.0f, total, zeroVec3());
  Vec3 change = sub(total, block->frictionImpulse);
  block->frictionImpulse = total;
  visit->change.angular = add(visit->change.angular, change);
  visit->speed = addSix(visit->speed, respondTo(&block->response, tb_turnX, change));
}

TB_INLINE void solveLimit(const Step* step, AxesBlock* block, int axis, bool isRelaxing, Visit* visit) {
  AxisLanes* limit = &block->axes[axis];
  // A cap on the speed is also one on the force, and a rope must hold any load.
  float pushSpeed = axis < tb_turnX ? TB_NO_LIMIT : MAX_ANGULAR_PUSH_SPEED;
  Real total =
      stopImpulse(step, block->pair.limit, pushSpeed, &limit->stop, dotSix(limit->direction, visit->speed), isRelaxing);
  total = zeroUnless(limit->isLimited, total);
  Real change = total - limit->stop.impulse;
  limit->stop.impulse = total;
  visit->change = addScaledSix(visit->change, change, limit->direction);
  visit->speed = addScaledSix(visit->speed, change, limit->response);
}

// The arms' ends move on arcs, and part in a substep even if their speeds are equal, so a spinning weld would stretch.
// Only the spin that both bodies share counts, and only while they hold together: a wobble, squared, feeds itself.
TB_INLINE Vec3 arcDrift(const Step* step, const AxesBlock* block, Vec3 spinA, Vec3 spinB) {
  const JointPair* pair = &block->pair;
  Vec3 spin = chooseVec3(dot(spinA, spinA) < dot(spinB, spinB), spinA, spinB), span = sub(pair->armB, pair->armA);
  Mask isWhole = block->isStiff & (dot(pair->gap, pair->gap) < 1e-3f * dot(span, span));
  return chooseVec3(isWhole, scale(splat(0.5f * step->h), cross(spin, cross(spin, span))), zeroVec3());
}

TB_INLINE void solveBlock(const Step* step, AxesBlock* block, bool isRelaxing) {
  const JointPair* pair = &block->pair;
  Velocity a = gatherVelocity(&pair->bodyA), b = gatherVelocity(&pair->bodyB);
  Vec3 drift = driftOf(pair, a, b);
  if (!isRelaxing) drift = add(drift, arcDrift(step, block, a.angular, b.angular));
  Six speed = toLocal(block, drift, sub(b.angular, a.angular));
  Real wanted[tb_jointAxisCount];
  speed = cancelSpeeds(block->holds, block->holdCount, speed, wanted);
  Visit visit = {speed, zeroSix()};

  // A spring's push is real, so relaxing does not take it back.
  if (!isRelaxing) {
    softenHolds(block, wanted, &visit.speed);
    if (block->springCount > 0) solveSprings(block, speed, &visit);
  }
  FOR_EACH_AXIS(axis, block->sets.motorized) solveMotor(block, axis, &visit);
  if (block->hasFriction) solveFriction(block, &visit);
  FOR_EACH_AXIS(axis, block->sets.limited) solveLimit(step, block, axis, isRelaxing, &visit);
  substitute(block->holds, wanted, block->holdCount, &visit.change, &block->holdImpulse);

  Six change = toWorld(block, visit.change);
  applyImpulses(pair, a, b, change.linear, change.angular);
}

void tbSolveAxes(const Step* step, AxesBlock* block) {
  solveBlock(step, block, false);
}

void tbRelaxAxes(const Step* step, AxesBlock* block) {
  tbMeasureAxes(step, block, false);
  solveBlock(step, block, true);
  sumImpulses(block);
}

void tbStoreAxes(const AxesBlock* block) {
  const JointPair* pair = &block->pair;
  Six stop = block->holdImpulse, drive = block->motorImpulse, spring = toWorld(block, block->springImpulse);
  FOR_EACH_AXIS(axis, block->sets.limited) stop.at[axis] += block->axes[axis].stop.impulse;
  drive.angular = add(drive.angular, block->frictionImpulse);
  drive = toWorld(block, drive);
  storeEffort(pair, tb_linearStop, mulMat(block->slideAxes, stop.linear));
  storeEffort(pair, tb_angularStop, stop.angular);
  storeEffort(pair, tb_drive, add(drive.linear, drive.angular));
  storeEffort(pair, tb_linearSpring, spring.linear);
  storeEffort(pair, tb_angularSpring, hasEulerAngles(block) ? block->springImpulse.angular : spring.angular);
}
