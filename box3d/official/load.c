// Joints' loads. Three of Box3D's come out wrong in both supported versions, and are put right here.
#include "official/adapter.h"

// A joint this near its limit, in radians or metres, may be pressing on it.
#define NEAR_LIMIT 0.01f
// Reported when Box3D's sums overflow. It breaks any joint that can break, and its square is finite.
#define MAX_LOAD 1e18f

static Quat rotationOfFrameA(b3JointId joint) {
  return fromB3Quat(b3MulQuat(b3Body_GetRotation(b3Joint_GetBodyA(joint)), b3Joint_GetLocalFrameA(joint).q));
}

static Quat rotationOfFrameB(b3JointId joint) {
  return fromB3Quat(b3MulQuat(b3Body_GetRotation(b3Joint_GetBodyB(joint)), b3Joint_GetLocalFrameB(joint).q));
}

// The torque about the axis is counted twice.
static Vec3 correctHingeTorque(b3JointId joint, Vec3 torque) {
  Vec3 axis = axesOf(rotationOfFrameA(joint)).z;
  return subScaled(torque, 0.5f * dot(torque, axis), axis);
}

// The cone's torque points outwards. A spring's cannot be told from it, so the two then partly cancel.
static Vec3 correctBallTorque(b3JointId joint, Vec3 torque) {
  bool isAtLimit = b3SphericalJoint_IsConeLimitEnabled(joint) &&
                   b3SphericalJoint_GetConeAngle(joint) > b3SphericalJoint_GetConeLimit(joint) - NEAR_LIMIT;
  if (!isAtLimit) return torque;
  Vec3 outwards = normalizeOr(cross(axesOf(rotationOfFrameA(joint)).z, axesOf(rotationOfFrameB(joint)).z), zeroVec3());
  Vec3 friction = fromB3Vec3(b3SphericalJoint_GetMotorTorque(joint));
  return subScaled(torque, 2.0f * maximum(dot(sub(torque, friction), outwards), 0.0f), outwards);
}

// The force's parts are in the wrong order, the upper limit's points outwards, and the torque is turned into world
// space once too often.
static tbJointLoad correctSliderLoad(b3JointId joint, tbJointLoad load) {
  Quat frame = rotationOfFrameA(joint);
  Vec3 parts = unrotate(frame, load.force);
  float translation = b3PrismaticJoint_GetTranslation(joint);
  float toUpper = b3PrismaticJoint_GetUpperLimit(joint) - translation;
  if (b3PrismaticJoint_IsLimitEnabled(joint) &&
      toUpper < minimum(NEAR_LIMIT, translation - b3PrismaticJoint_GetLowerLimit(joint))) {
    parts.z -= 2.0f * maximum(parts.z - b3PrismaticJoint_GetMotorForce(joint), 0.0f);
  }
  return (tbJointLoad){rotate(frame, (Vec3){parts.z, parts.x, parts.y}), unrotate(frame, load.torque)};
}

tbJointLoad tbOfficial_GetJointLoad(const tbBackendWorld* backend, int index) {
  b3JointId joint = ((const tbOfficialWorld*)backend)->joints.items[index].id;
  tbJointLoad load = {fromB3Vec3(b3Joint_GetConstraintForce(joint)), fromB3Vec3(b3Joint_GetConstraintTorque(joint))};
  if (!isWithin(load.force, MAX_LOAD) || !isWithin(load.torque, MAX_LOAD)) {
    Vec3 overload = alongAxis(1, MAX_LOAD);
    return (tbJointLoad){overload, overload};
  }
  switch (b3Joint_GetType(joint)) {
    case b3_revoluteJoint:
      return (tbJointLoad){load.force, correctHingeTorque(joint, load.torque)};
    case b3_sphericalJoint:
      return (tbJointLoad){load.force, correctBallTorque(joint, load.torque)};
    case b3_prismaticJoint:
      return correctSliderLoad(joint, load);
    default:
      return load;
  }
}
