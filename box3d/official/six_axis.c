// Box3D has no six-axis joint, so each becomes the nearest joint that it has. docs/engines.md lists the choices.
#include "official/adapter.h"

#define MAX_TWIST (0.99f * TB_PI)
#define MAX_ROPE_LENGTH 1e6f
// In radians. A chain that leans on the rims of narrower cones whirls round them without end.
#define MIN_CONE_ANGLE 0.17f

static bool isLocked(tbAxisDef axis) {
  return axis.lower == axis.upper;
}

static bool isFree(tbAxisDef axis) {
  return axis.lower > axis.upper;
}

static float middleOf(tbAxisDef axis) {
  return isFree(axis) ? 0.0f : 0.5f * (axis.lower + axis.upper);
}

// From the middle to either limit.
static float halfRangeOf(tbAxisDef axis, float ifFree) {
  return isFree(axis) ? ifFree : 0.5f * (axis.upper - axis.lower);
}

static int countUnlocked(const tbAxisDef three[3]) {
  return !isLocked(three[0]) + !isLocked(three[1]) + !isLocked(three[2]);
}

static Vec3 halfRangesOf(const tbAxisDef three[3], float ifFree) {
  return (Vec3){halfRangeOf(three[0], ifFree), halfRangeOf(three[1], ifFree), halfRangeOf(three[2], ifFree)};
}

static Quat turnAbout(int axis, float angle) {
  Quat turn = rotationAboutZ(angle);
  Vec3 v = alongAxis(axis, turn.z);
  return (Quat){v.x, v.y, v.z, turn.w};
}

static Quat fromEuler(Vec3 angles) {
  return compose(turnAbout(2, angles.z), compose(turnAbout(1, angles.y), turnAbout(0, angles.x)));
}

// Takes z to that axis, and keeps the order of the three.
static Quat turnZTo(int axis) {
  return axis == 0 ? (Quat){0.5f, 0.5f, 0.5f, 0.5f} : axis == 1 ? (Quat){-0.5f, -0.5f, -0.5f, 0.5f} : identityQuat();
}

// What Box3D tunes a spring to: the sum of the two bodies' inverse masses, or of their inverse moments about the axis.
static float responseOf(const tbBackendWorld* world, const tbJointDef* def, int axis) {
  float sum = 0.0f;
  for (int side = 0; side < 2; side++) {
    const tbMassData* mass = &bodyAt(world, (side ? def->bodyB : def->bodyA).index)->mass;
    if (mass->mass == 0.0f) continue;
    Vec3 direction = column(axesOf((side ? def->localFrameB : def->localFrameA).rotation), axis % 3);
    sum += axis < tb_turnX ? 1.0f / mass->mass : dot(direction, mulSym(invertSym(toSym3(mass->inertia)), direction));
  }
  return sum;
}

static tbSpring springOf(const tbBackendWorld* world, const tbJointDef* def, int axis) {
  float response = responseOf(world, def, axis), rate = sqrtf(def->axes[axis].stiffness * response);
  if (!(rate > 0.0f)) return (tbSpring){0};
  float dampingRatio = 0.5f * def->axes[axis].damping * response / rate;
  return (tbSpring){true, minimum(rate / (2.0f * TB_PI), 1e6f), minimum(dampingRatio, 1e6f)};
}

// Its coordinate is measured from the middle of the limits.
static void keepOneAxis(tbJointDef* near, const tbBackendWorld* world, const tbJointDef* def, int axis) {
  tbAxisDef given = def->axes[axis];
  float reach = axis < tb_turnX ? MAX_ROPE_LENGTH : MAX_TWIST, play = minimum(halfRangeOf(given, 0.0f), reach);
  near->limit = (tbLimit){!isFree(given), -play, play};
  near->spring = springOf(world, def, axis);
  near->rest = clamp(given.rest - middleOf(given), -reach, reach);
}

// It twists about the axis with the least play, and has the softer spring of the other two.
static void makeBall(tbJointDef* near, const tbBackendWorld* world, const tbJointDef* def, int twist, Quat middle) {
  const tbAxisDef* turns = &def->axes[tb_turnX];
  int first = (twist + 1) % 3, second = (twist + 2) % 3;
  keepOneAxis(near, world, def, tb_turnX + twist);
  near->maxSwingX = halfRangeOf(turns[first], TB_PI);
  near->maxSwingY = halfRangeOf(turns[second], TB_PI);
  near->enableSwingLimit = maximum(near->maxSwingX, near->maxSwingY) < TB_PI;
  tbSpring a = springOf(world, def, tb_turnX + first), b = springOf(world, def, tb_turnX + second);
  near->spring = a.hertz < b.hertz ? a : b;
  Quat rest = compose(conjugate(middle), fromEuler((Vec3){turns[0].rest, turns[1].rest, turns[2].rest}));
  near->restRotation = compose(conjugate(turnZTo(twist)), compose(rest, turnZTo(twist)));
}

static void makeRope(tbJointDef* near, const tbBackendWorld* world, const tbJointDef* def) {
  Vec3 plays = halfRangesOf(def->axes, MAX_ROPE_LENGTH);
  near->limit = (tbLimit){true, 0.0f, minimum(length(plays), MAX_ROPE_LENGTH)};
  near->spring = springOf(world, def, largestAxis(plays));
  near->spring.isEnabled = true;
}

tbJointDef tbOfficial_NearestJoint(const tbBackendWorld* world, const tbJointDef* def) {
  const tbAxisDef *slides = &def->axes[tb_slideX], *turns = &def->axes[tb_turnX];
  tbJointDef near = {.bodyA = def->bodyA, .bodyB = def->bodyB, .collideConnected = def->collideConnected};
  int slideCount = countUnlocked(slides), turnCount = countUnlocked(turns), axis = 2;
  Quat middle = fromEuler((Vec3){middleOf(turns[0]), middleOf(turns[1]), middleOf(turns[2])});
  Vec3 turnPlays = halfRangesOf(turns, TB_PI);
  if (slideCount > 1) {
    near.type = tb_distanceJoint;
    makeRope(&near, world, def);
  } else if (turnCount > 1 && component(turnPlays, largestAxis(turnPlays)) >= MIN_CONE_ANGLE) {
    near.type = tb_ballJoint;
    axis = largestAxis(negate(turnPlays));
    makeBall(&near, world, def, axis, middle);
  } else if (turnCount > 0) {
    near.type = tb_hingeJoint;
    axis = largestAxis(turnPlays);
    keepOneAxis(&near, world, def, tb_turnX + axis);
  } else if (slideCount == 1) {
    near.type = tb_sliderJoint;
    axis = largestAxis(halfRangesOf(slides, MAX_ROPE_LENGTH));
    keepOneAxis(&near, world, def, axis);
  } else {
    near.type = tb_weldJoint;
  }

  // The two frames coincide in the middle of the limits. A slider's axis is one of A's, and any other is one of B's.
  Quat onA = near.type == tb_sliderJoint ? turnZTo(axis) : compose(middle, turnZTo(axis));
  Vec3 center = {middleOf(slides[0]), middleOf(slides[1]), middleOf(slides[2])};
  near.localFrameA = (tbTransform){transformPoint(def->localFrameA, center), compose(def->localFrameA.rotation, onA)};
  near.localFrameB =
      (tbTransform){def->localFrameB.position, compose(def->localFrameB.rotation, compose(conjugate(middle), onA))};
  return near;
}
