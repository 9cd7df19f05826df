// Turns a joint's definition into what the solver reads.
#include "embedded/joint_definition.h"

#include "core/scalar.h"

// A narrower cone needs the axes kernel's second pair of bounds, or the swing rattles from side to side.
#define MIN_PIVOT_SWING 0.02f

// In radii of the body. On a longer arm a hinge's axes, solved one at a time, fight each other.
#define MAX_PIVOT_ARM 8.0f

static bool pulls(tbSpring spring) {
  return spring.isEnabled && spring.hertz > 0.0f;
}

static tbJointAxis held(float rest) {
  return (tbJointAxis){.isHeld = 1.0f, .rest = rest};
}

static tbJointAxis sprung(tbSpring spring, float rest) {
  return (tbJointAxis){.isSprung = pulls(spring) ? 1.0f : 0.0f, .rest = rest};
}

static tbJointAxis softened(tbSpring spring) {
  return pulls(spring) ? sprung(spring, 0.0f) : held(0.0f);
}

static void limitAxis(tbJointAxis* axis, float lower, float upper) {
  axis->isLimited = 1.0f;
  axis->lower = lower;
  axis->upper = upper;
}

static void setThreeAxes(tbJointMotion* joint, int first, tbJointAxis axis) {
  joint->axes[first] = joint->axes[first + 1] = joint->axes[first + 2] = axis;
}

// Gives the joint's coordinate its spring, motor and limit, measured from `origin`.
static void freeCoordinate(tbJointMotion* joint, int index, const tbJointDef* def, float origin) {
  tbJointAxis* axis = &joint->axes[index];
  *axis = sprung(def->spring, def->rest - origin);
  if (def->limit.isEnabled) limitAxis(axis, def->limit.lower - origin, def->limit.upper - origin);
  if (!def->motor.isEnabled) return;
  axis->maxMotorEffort = def->motor.maxEffort;
  axis->motorSpeed = def->motor.speed;
}

// The twist wraps half a turn from the origin that this gives it, so a spring takes the short way unless a limit bars
// it.
static Quat moveTwistOrigin(tbJointMotion* joint, float origin) {
  Quat turn = rotationAboutZ(-remainderf(origin, 2.0f * TB_PI));
  joint->frameB = compose(joint->frameB, turn);
  return turn;
}

static float middleOf(tbLimit limit, float otherwise) {
  return limit.isEnabled ? 0.5f * (limit.lower + limit.upper) : otherwise;
}

static void defineBall(tbJointMotion* joint, const tbJointDef* def) {
  setThreeAxes(joint, tb_slideX, softened(def->anchorSpring));
  setThreeAxes(joint, tb_turnX, sprung(def->spring, 0.0f));
  joint->frictionTorque = def->frictionTorque;
  float origin = middleOf(def->limit, 0.0f);
  joint->restRotation = compose(def->restRotation, moveTwistOrigin(joint, origin));
  if (def->limit.isEnabled) limitAxis(&joint->axes[tb_turnZ], def->limit.lower - origin, def->limit.upper - origin);
  if (def->enableSwingLimit && minimum(def->maxSwingX, def->maxSwingY) < TB_PI) {
    limitAxis(&joint->axes[tb_turnX], -def->maxSwingX, def->maxSwingX);
    limitAxis(&joint->axes[tb_turnY], -def->maxSwingY, def->maxSwingY);
  }
}

static void defineHinge(tbJointMotion* joint, const tbJointDef* def) {
  setThreeAxes(joint, tb_slideX, held(0.0f));
  setThreeAxes(joint, tb_turnX, held(0.0f));
  joint->isHinge = 1.0f;
  float origin = middleOf(def->limit, pulls(def->spring) ? def->rest : 0.0f);
  moveTwistOrigin(joint, origin);
  freeCoordinate(joint, tb_turnZ, def, origin);
  // Friction is a motor that aims to stand still.
  if (!def->motor.isEnabled) joint->axes[tb_turnZ].maxMotorEffort = def->frictionTorque;
}

static void defineWeld(tbJointMotion* joint, const tbJointDef* def) {
  setThreeAxes(joint, tb_slideX, softened(def->anchorSpring));
  setThreeAxes(joint, tb_turnX, softened(def->spring));
  joint->isStiff = 1.0f;
}

static void defineSlider(tbJointMotion* joint, const tbJointDef* def) {
  setThreeAxes(joint, tb_slideX, held(0.0f));
  setThreeAxes(joint, tb_turnX, held(0.0f));
  freeCoordinate(joint, tb_slideZ, def, 0.0f);
  joint->isStiff = 1.0f;
}

static void defineDistance(tbJointMotion* joint, const tbJointDef* def) {
  // A rod of no length has no direction.
  if (!def->spring.isEnabled && def->rest <= 0.0f) {
    setThreeAxes(joint, tb_slideX, held(0.0f));
    return;
  }
  joint->isRadial = 1.0f;
  joint->axes[tb_slideZ] = held(def->rest);
  if (!def->spring.isEnabled) return;
  freeCoordinate(joint, tb_slideZ, def, 0.0f);
  // The ends of a rope may pass through each other.
  if (def->limit.lower <= 0.0f) joint->axes[tb_slideZ].lower = -TB_NO_LIMIT;
}

static void defineSixAxes(tbJointMotion* joint, const tbJointDef* def) {
  for (int i = 0; i < tb_jointAxisCount; i++) {
    tbAxisDef given = def->axes[i];
    bool isLocked = given.lower == given.upper, isSprung = given.stiffness > 0.0f || given.damping > 0.0f;
    tbJointAxis* axis = &joint->axes[i];
    *axis = isLocked ? held(given.lower) : (tbJointAxis){.isSprung = isSprung ? 1.0f : 0.0f, .rest = given.rest};
    axis->lower = axis->upper = axis->rest;
    if (given.lower < given.upper) limitAxis(axis, given.lower, given.upper);
    joint->axisSprings[i] = (tbAxisSpring){given.stiffness, given.damping};
  }
}

static bool isPivot(const tbJointMotion* joint, const tbJointDef* def) {
  if (pulls(def->spring)) return false;
  if (def->type == tb_hingeJoint) return joint->axes[tb_turnZ].motorSpeed == 0.0f;
  bool hasPlainCone = !def->enableSwingLimit || (def->maxSwingX == def->maxSwingY && def->maxSwingX >= MIN_PIVOT_SWING);
  return def->type == tb_ballJoint && !pulls(def->anchorSpring) && hasPlainCone;
}

static bool isFarOut(const tbBodyMotion* body, Vec3 arm) {
  return body->inverseMass > 0.0f && length(arm) > MAX_PIVOT_ARM * body->radius;
}

static float reachOf(const tbJointAxis* axis) {
  return axis->isHeld > 0.0f ? 0.0f : axis->isLimited > 0.0f ? axis->upper : TB_NO_LIMIT;
}

static void describePivot(tbJointMotion* joint) {
  joint->isPlain = true;
  joint->maxTwist = reachOf(&joint->axes[tb_turnZ]);
  joint->maxSwing = reachOf(&joint->axes[tb_turnX]);
  if (joint->type == tb_hingeJoint) joint->frictionTorque = joint->axes[tb_turnZ].maxMotorEffort;
}

tbJointMotion tbDefineJoint(const tbJointDef* def, const tbBodyMotion* a, const tbBodyMotion* b) {
  tbJointMotion joint = {
      .armA = sub(def->localFrameA.position, a->localCenter),
      .armB = sub(def->localFrameB.position, b->localCenter),
      .frameA = def->localFrameA.rotation,
      .frameB = def->localFrameB.rotation,
      .type = def->type,
  };
  if (def->type == tb_sixAxisJoint) {
    defineSixAxes(&joint, def);
    return joint;
  }
  bool isLinear = def->type == tb_sliderJoint || def->type == tb_distanceJoint;
  tbSpring slideSpring = isLinear ? def->spring : def->anchorSpring;
  joint.restRotation = identityQuat();
  joint.slideSpring = (tbJointSpring){slideSpring.hertz, slideSpring.dampingRatio};
  joint.turnSpring = (tbJointSpring){def->spring.hertz, def->spring.dampingRatio};
  if (def->type == tb_ballJoint) defineBall(&joint, def);
  if (def->type == tb_hingeJoint) defineHinge(&joint, def);
  if (def->type == tb_weldJoint) defineWeld(&joint, def);
  if (def->type == tb_sliderJoint) defineSlider(&joint, def);
  if (def->type == tb_distanceJoint) defineDistance(&joint, def);
  bool isCompact = !isFarOut(a, joint.armA) && !isFarOut(b, joint.armB);
  if (isCompact && isPivot(&joint, def)) describePivot(&joint);
  return joint;
}
