#include "official/adapter.h"

static void fillBase(b3JointDef* base, const tbOfficialWorld* world, const tbJointDef* def) {
  base->bodyIdA = world->bodies.items[def->bodyA.index].id;
  base->bodyIdB = world->bodies.items[def->bodyB.index].id;
  base->localFrameA = toB3Transform(def->localFrameA);
  base->localFrameB = toB3Transform(def->localFrameB);
  base->collideConnected = def->collideConnected;
  base->constraintHertz = world->settings.jointHertz;
  base->constraintDampingRatio = world->settings.jointDampingRatio;
}

// In both joints, friction is a motor that holds zero speed with a limited torque.
static b3JointId createBall(const tbOfficialWorld* world, const tbJointDef* def) {
  b3SphericalJointDef ball = b3DefaultSphericalJointDef();
  fillBase(&ball.base, world, def);
  ball.enableConeLimit = def->enableSwingLimit;
  ball.coneAngle = b3MinFloat(def->maxSwing, 0.5f * B3_PI);
  ball.enableTwistLimit = def->enableTwistLimit;
  ball.lowerTwistAngle = def->minTwist;
  ball.upperTwistAngle = def->maxTwist;
  ball.enableMotor = def->frictionTorque > 0.0f;
  ball.maxMotorTorque = def->frictionTorque;
  return b3CreateSphericalJoint(world->id, &ball);
}

static b3JointId createHinge(const tbOfficialWorld* world, const tbJointDef* def) {
  b3RevoluteJointDef hinge = b3DefaultRevoluteJointDef();
  fillBase(&hinge.base, world, def);
  hinge.enableLimit = def->enableTwistLimit;
  hinge.lowerAngle = def->minTwist;
  hinge.upperAngle = def->maxTwist;
  hinge.enableMotor = def->frictionTorque > 0.0f;
  hinge.maxMotorTorque = def->frictionTorque;
  return b3CreateRevoluteJoint(world->id, &hinge);
}

static b3JointId createFilter(const tbOfficialWorld* world, const tbJointDef* def) {
  b3FilterJointDef filter = b3DefaultFilterJointDef();
  fillBase(&filter.base, world, def);
  return b3CreateFilterJoint(world->id, &filter);
}

void tbOfficial_CreateJoint(tbBackendWorld* backend, int index, const tbJointDef* def) {
  tbOfficialWorld* world = (tbOfficialWorld*)backend;
  b3JointId joint = def->type == tb_ballJoint    ? createBall(world, def)
                    : def->type == tb_hingeJoint ? createHinge(world, def)
                                                 : createFilter(world, def);
  b3Joint_WakeBodies(joint);
  bool isSecondDynamic = b3Body_GetType(b3Joint_GetBodyB(joint)) == b3_dynamicBody;
  if (!def->collideConnected)
    tbOfficial_RenewContacts(isSecondDynamic ? b3Joint_GetBodyB(joint) : b3Joint_GetBodyA(joint));
  tbInclude(world->joints, index);
  world->joints.items[index] = joint;
}

void tbOfficial_DestroyJoint(tbBackendWorld* backend, int index) {
  b3JointId* joint = &((tbOfficialWorld*)backend)->joints.items[index];
  b3DestroyJoint(*joint, true);
  *joint = b3_nullJointId;
}
