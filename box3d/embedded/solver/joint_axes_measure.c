// What the axes kernel needs to know of its joints' poses: each axis's error, and the inertia that it meets.
#include "embedded/solver/joint_axes.h"
#include "embedded/solver/joint_cone.h"
#include "embedded/solver/joint_euler.h"

// Added to each response as a share of its largest terms. It outweighs rounding, which could make the masses of a
// tiny body on a long arm negative.
#define ROUNDING_MARGIN 2e-6f

#define SLIDES ((1u << tb_turnX) - 1u)

TB_INLINE Mat3 mulColumns(Sym3 s, Mat3 m) {
  return (Mat3){mulSym(s, m.x), mulSym(s, m.y), mulSym(s, m.z)};
}

TB_INLINE Real roundingMargin(Sym3 s) {
  return ROUNDING_MARGIN * (s.xx + s.yy + s.zz);
}

TB_INLINE Sym3 addToDiagonal(Sym3 s, Vec3 v) {
  return (Sym3){s.xx + v.x, s.yy + v.y, s.zz + v.z, s.xy, s.xz, s.yz};
}

// What unit impulses along three axes, at the end of a body's arm, do to it.
typedef struct ArmResponse {
  Sym3 speed; // of the arm's end, along the axes
  Mat3 spin;
} ArmResponse;

TB_INLINE ArmResponse measureArm(Real inverseMass, Sym3 inverseInertia, Vec3 arm, Mat3 axes) {
  Mat3 levers = {cross(arm, axes.x), cross(arm, axes.y), cross(arm, axes.z)};
  Mat3 spin = mulColumns(inverseInertia, levers);
  Vec3 leverSquares = {dot(levers.x, levers.x), dot(levers.y, levers.y), dot(levers.z, levers.z)};
  Vec3 direct = addScaled((Vec3){inverseMass, inverseMass, inverseMass}, roundingMargin(inverseInertia), leverSquares);
  return (ArmResponse){addToDiagonal(symmetricProduct(levers, spin), direct), spin};
}

static void measureResponse(AxesBlock* block) {
  const JointPair* pair = &block->pair;
  ArmResponse a = measureArm(pair->inverseMassA, pair->inverseInertiaA, pair->armA, block->slideAxes);
  ArmResponse b = measureArm(pair->inverseMassB, pair->inverseInertiaB, pair->armB, block->slideAxes);
  Sym3 free = addSym(pair->inverseInertiaA, pair->inverseInertiaB);
  Real margin = roundingMargin(free);
  Mat3 axes = block->turnAxes;
  Sym3 turning = addToDiagonal(symmetricProduct(axes, mulColumns(free, axes)), (Vec3){margin, margin, margin});
  if (block->hasFriction) block->freeMass = invertSym(turning);

  Mat3 linear = expand(addSym(a.speed, b.speed)), angular = expand(turning);
  Mat3 spin = {mulTransposed(axes, add(a.spin.x, b.spin.x)), mulTransposed(axes, add(a.spin.y, b.spin.y)),
               mulTransposed(axes, add(a.spin.z, b.spin.z))};
  Mat3 speed = transpose(spin);
  block->response = (Response){{{{linear.x, spin.x}},
                                {{linear.y, spin.y}},
                                {{linear.z, spin.z}},
                                {{speed.x, angular.x}},
                                {{speed.y, angular.y}},
                                {{speed.z, angular.z}}}};
}

TB_INLINE Mat3 diagonal(Vec3 v) {
  Real zero = splat(0.0f);
  return (Mat3){{v.x, zero, zero}, {zero, v.y, zero}, {zero, zero, v.z}};
}

TB_INLINE Mat3 turnPart(const Response* response) {
  const Six* columns = response->columns;
  return (Mat3){columns[tb_turnX].angular, columns[tb_turnY].angular, columns[tb_turnZ].angular};
}

// A spring's give, as a multiple of the response at which it has its frequency. `square` is that of the angle of its
// cycle that passes in a substep, `damper` twice that angle times its damping ratio, and `fastest` the greatest square
// that it may really have. Implicit Euler would damp it by half its angle. Here only the damper is implicit, and the
// damping that stability needs comes in with the cube of the angle.
TB_INLINE Real giveOf(Real square, Real damper, Real fastest) {
  return 1.0f / maximum(damper + square * minimum(2.0f * fastest, splat(1.0f)), splat(1e-8f));
}

// `tuned` is the response at which the springs have their frequency, and the true one is at most `excess` times it.
TB_INLINE void tuneSprings(const Step* step, SpringLanes* springs, Mat3 tuned, Real excess, Vec3 error) {
  Real square = springs->angle * springs->angle;
  Real give = giveOf(square, 2.0f * springs->dampingRatio * springs->angle, excess * square);
  springs->bias = scale(square * step->inverseH * give, error);
  springs->give = (Mat3){scale(give, tuned.x), scale(give, tuned.y), scale(give, tuned.z)};
}

// The inertia at the end of an arm changes as a body turns, and a spring that followed it would pump energy in. So
// unless all else is held, as on a slider, the slides' springs are tuned to the bodies' masses alone. The turns'
// springs are tuned to the inertia about the anchor, however soft that is.
static void tuneSharedSprings(const Step* step, AxesBlock* block, Six errors) {
  const AxisLanes* axes = block->axes;
  Response response = block->response;
  Real inverseMass = block->pair.inverseMassA + block->pair.inverseMassB, trace = splat(0.0f);
  FOR_EACH_AXIS(axis, block->sets.sprung & SLIDES) {
    trace += zeroUnless(axes[axis].isSprung, block->response.columns[axis].at[axis]);
    if (block->sets.sprung & ~SLIDES) eliminate(&response, axis, axes[axis].isSprung);
  }
  Mask isSlider = ~(Mask){0};
  FOR_EACH_AXIS(axis, ~(1u << tb_slideZ)) isSlider &= axes[axis].isHeld;
  Real alongZ = choose(isSlider, block->response.columns[tb_slideZ].at[tb_slideZ], inverseMass);
  Real excess = maximum(trace * reciprocalOrZero(alongZ), splat(1.0f));
  tuneSprings(step, &block->slideSprings, diagonal((Vec3){inverseMass, inverseMass, alongZ}), excess, errors.linear);
  tuneSprings(step, &block->turnSprings, turnPart(&response), excess, errors.angular);
}

// These have a stiffness, so their frequencies follow from the inertia that they meet.
static void tuneAxisSprings(const Step* step, AxesBlock* block, Six errors) {
  const float widestAngle = 2.0f * TB_PI * MAX_SPRING_STIFFNESS;
  Six responses = zeroSix(), squares = zeroSix(), biases = zeroSix(), gives = zeroSix();
  Real fastest = splat(0.0f);
  FOR_EACH_AXIS(axis, block->sets.sprung) {
    responses.at[axis] = zeroUnless(block->axes[axis].isSprung, positivePart(block->response.columns[axis].at[axis]));
    squares.at[axis] = minimum(block->axes[axis].stiffness * responses.at[axis], splat(widestAngle * widestAngle));
    fastest += squares.at[axis];
  }
  FOR_EACH_AXIS(axis, block->sets.sprung) {
    Real give = giveOf(squares.at[axis], block->axes[axis].damping * responses.at[axis], fastest);
    biases.at[axis] = squares.at[axis] * step->inverseH * give * errors.at[axis];
    gives.at[axis] = give * responses.at[axis];
  }
  block->slideSprings.bias = biases.linear;
  block->turnSprings.bias = biases.angular;
  block->slideSprings.give = diagonal(gives.linear);
  block->turnSprings.give = diagonal(gives.angular);
}

static void eliminateSprings(AxesBlock* block) {
  Response response;
  Mat3 slideGive = block->slideSprings.give, turnGive = block->turnSprings.give;
  Six give[] = {{{slideGive.x, zeroVec3()}}, {{slideGive.y, zeroVec3()}}, {{slideGive.z, zeroVec3()}},
                {{zeroVec3(), turnGive.x}},  {{zeroVec3(), turnGive.y}},  {{zeroVec3(), turnGive.z}}};
  for (int i = 0; i < tb_jointAxisCount; i++) response.columns[i] = addSix(block->response.columns[i], give[i]);
  Eliminated* next = block->springs;
  FOR_EACH_AXIS(axis, block->sets.sprung) {
    *next++ = eliminate(&response, axis, block->axes[axis].isSprung);
  }
}

TB_INLINE void measureTurnLimit(AxesBlock* block, int axis, Vec3 direction, Real position, Real lower, Real upper) {
  AxisLanes* limit = &block->axes[axis];
  direction = chooseVec3(limit->isLimited, direction, zeroVec3());
  limit->direction = (Six){{zeroVec3(), direction}};
  limit->response = respondTo(&block->response, tb_turnX, direction);
  limit->stop.mass = reciprocalOrZero(dotSix(limit->direction, limit->response));
  limit->stop.lowerGap = position - lower;
  limit->stop.upperGap = upper - position;
}

static void measureConeLimits(AxesBlock* block, const SwingTwist* angles, bool isFirst) {
  AxisLanes *first = &block->axes[tb_turnX], *second = &block->axes[tb_turnY];
  ConeBounds bounds = measureCone(angles, first->upper, second->upper);
  ConeBound across = bounds.across, along = bounds.along;
  measureTurnLimit(block, tb_turnX, across.axis, across.position, -across.reach, across.reach);
  measureTurnLimit(block, tb_turnY, along.axis, along.position, -along.reach, along.reach);

  // In a narrow cone the normal can jump, and the impulse must not jump with it.
  if (!isFirst) {
    Real cosine = block->coneX * across.x + block->coneY * across.y;
    Real sine = block->coneX * across.y - block->coneY * across.x;
    Real old = first->stop.impulse;
    first->stop.impulse = zeroUnless(first->isLimited, cosine * old + sine * second->stop.impulse);
    second->stop.impulse = zeroUnless(first->isLimited, cosine * second->stop.impulse - sine * old);
  }
  block->coneX = across.x;
  block->coneY = across.y;
}

// For those of the set whose positions are plain coordinates.
static void measurePlainLimits(AxesBlock* block, unsigned set, Six position) {
  FOR_EACH_AXIS(index, block->sets.limited & set) {
    AxisLanes* axis = &block->axes[index];
    axis->direction = zeroSix();
    axis->direction.at[index] = zeroUnless(axis->isLimited, splat(1.0f));
    axis->response = block->response.columns[index];
    axis->stop.mass = zeroUnless(axis->isLimited, reciprocalOrZero(axis->response.at[index]));
    axis->stop.lowerGap = position.at[index] - axis->lower;
    axis->stop.upperGap = axis->upper - position.at[index];
  }
}

static void measureSwingTwistLimits(AxesBlock* block, Quat relative, const SwingTwist* angles, bool isFirst) {
  if (block->sets.limited >> tb_turnX & 1u) measureConeLimits(block, angles, isFirst);
  if (block->sets.limited >> tb_turnZ & 1u) {
    Vec3 sum = axesOf(relative).z;
    sum.z += 1.0f;
    const AxisLanes* twist = &block->axes[tb_turnZ];
    measureTurnLimit(block, tb_turnZ, scale(angles->twistGain, sum), angles->twist, twist->lower, twist->upper);
  }
}

// The axis of the shortest turn that gives q, times its angle.
TB_INLINE Vec3 rotationVector(Quat q) {
  Real sine = length(vectorPart(q)), angle = 4.0f * arcTangent(sine / (1.0f + maximum(q.w, -q.w)));
  return scale(choose(q.w < 0.0f, -angle, angle) * reciprocalOrZero(sine), vectorPart(q));
}

// Returns the axes' errors as they will be once the held ones have closed theirs.
static Six holdAxes(AxesBlock* block, Six position) {
  measureResponse(block);
  Six errors;
  for (int axis = 0; axis < tb_jointAxisCount; axis++) errors.at[axis] = position.at[axis] - block->axes[axis].rest;
  Eliminated* next = block->holds;
  FOR_EACH_AXIS(axis, block->sets.held) {
    *next++ = eliminate(&block->response, axis, block->axes[axis].isHeld);
  }
  return cancelSpeeds(block->holds, block->holdCount, errors, block->corrections);
}

static void measureSwingTwistJoints(const Step* step, AxesBlock* block, Quat relative, bool isFirst) {
  const JointPair* pair = &block->pair;
  block->turnAxes = block->slideAxes;
  if (anyLane(block->isRadial)) {
    Real distance = length(pair->gap);
    Mask isApart = block->isRadial & (distance > 1e-9f);
    block->slideAxes.z = chooseVec3(isApart, scale(1.0f / distance, pair->gap), block->turnAxes.z);
  }
  SwingTwist angles = splitRotation(relative);
  Vec3 turn = chooseVec3(pair->isHinge, (Vec3){2.0f * angles.swingX, 2.0f * angles.swingY, angles.twist},
                         rotationVector(compose(relative, conjugate(block->restRotation))));
  Six position = {{mulTransposed(block->slideAxes, pair->gap), turn}}, errors = holdAxes(block, position);
  if (block->springCount > 0) tuneSharedSprings(step, block, errors);
  measurePlainLimits(block, SLIDES, position);
  measureSwingTwistLimits(block, relative, &angles, isFirst);
}

static void measureEulerJoints(const Step* step, AxesBlock* block, Quat relative) {
  EulerAngles euler = measureEulerAngles(relative, block->slideAxes);
  block->turnAxes = euler.gradients;
  Six position = {{mulTransposed(block->slideAxes, block->pair.gap), euler.angles}};
  for (int i = tb_turnX; i <= tb_turnZ; i++)
    position.at[i] = nearestTurn(position.at[i], 0.5f * (block->axes[i].lower + block->axes[i].upper));
  Six errors = holdAxes(block, position);
  if (block->springCount > 0) tuneAxisSprings(step, block, errors);
  measurePlainLimits(block, ~0u, position);
}

void tbMeasureAxes(const Step* step, AxesBlock* block, bool isFirst) {
  JointPair* pair = &block->pair;
  Frames frames = measurePair(pair);
  // The axes turn with A, so it is at B's origin that A pushes and is pushed.
  pair->armA = add(pair->armA, pair->gap);
  block->slideAxes = axesOf(frames.a);
  Quat relative = compose(conjugate(frames.a), frames.b);
  if (hasEulerAngles(block)) {
    measureEulerJoints(step, block, relative);
  } else {
    measureSwingTwistJoints(step, block, relative, isFirst);
  }
  if (block->springCount > 0) eliminateSprings(block);
}
