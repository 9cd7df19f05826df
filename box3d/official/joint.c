// Our joints as Box3D's. Each is made bare and then tuned, so that its settings are translated in one place.
#include <float.h>

#include "official/adapter.h"

static float hertzOf(tbSpring spring) {
  return spring.isEnabled ? spring.hertz : 0.0f;
}

// Box3D's ball joint has no spring at its anchor. Its motor joint has one, but no limits.
static b3JointType typeFor(const tbJointDef* def) {
  static const b3JointType types[tb_jointTypeCount] = {
      [tb_ballJoint] = b3_sphericalJoint, [tb_hingeJoint] = b3_revoluteJoint,    [tb_filterJoint] = b3_filterJoint,
      [tb_weldJoint] = b3_weldJoint,      [tb_distanceJoint] = b3_distanceJoint, [tb_sliderJoint] = b3_prismaticJoint,
  };
  bool isLimited = def->enableSwingLimit || def->limit.isEnabled;
  return def->type == tb_ballJoint && hertzOf(def->anchorSpring) > 0.0f && !isLimited ? b3_motorJoint
                                                                                      : types[def->type];
}

static b3Transform turned(tbTransform frame, Quat turn) {
  return toB3Transform((tbTransform){frame.position, compose(frame.rotation, turn)});
}

// Box3D's sliders run along x.
static b3Transform frameFor(const tbJointDef* def, tbTransform frame) {
  return def->type == tb_sliderJoint ? turned(frame, (Quat){-0.5f, -0.5f, -0.5f, 0.5f}) : toB3Transform(frame);
}

static void fillBase(b3JointDef* base, const tbOfficialWorld* world, const tbJointDef* def) {
  base->bodyIdA = world->bodies.items[def->bodyA.index].id;
  base->bodyIdB = world->bodies.items[def->bodyB.index].id;
  base->localFrameA = frameFor(def, def->localFrameA);
  base->localFrameB = frameFor(def, def->localFrameB);
  base->constraintHertz = world->settings.jointHertz;
  base->constraintDampingRatio = world->settings.jointDampingRatio;
  // Only setting this afterwards ends the contacts that the two already have.
  base->collideConnected = true;
}

static b3JointId createBare(const tbOfficialWorld* world, const tbJointDef* def) {
  switch (typeFor(def)) {
    case b3_sphericalJoint: {
      b3SphericalJointDef ball = b3DefaultSphericalJointDef();
      fillBase(&ball.base, world, def);
      return b3CreateSphericalJoint(world->id, &ball);
    }
    case b3_motorJoint: {
      b3MotorJointDef softBall = b3DefaultMotorJointDef();
      fillBase(&softBall.base, world, def);
      softBall.maxSpringForce = softBall.maxSpringTorque = FLT_MAX;
      return b3CreateMotorJoint(world->id, &softBall);
    }
    case b3_revoluteJoint: {
      b3RevoluteJointDef hinge = b3DefaultRevoluteJointDef();
      fillBase(&hinge.base, world, def);
      return b3CreateRevoluteJoint(world->id, &hinge);
    }
    case b3_weldJoint: {
      b3WeldJointDef weld = b3DefaultWeldJointDef();
      fillBase(&weld.base, world, def);
      return b3CreateWeldJoint(world->id, &weld);
    }
    case b3_distanceJoint: {
      b3DistanceJointDef distance = b3DefaultDistanceJointDef();
      fillBase(&distance.base, world, def);
      return b3CreateDistanceJoint(world->id, &distance);
    }
    case b3_prismaticJoint: {
      b3PrismaticJointDef slider = b3DefaultPrismaticJointDef();
      fillBase(&slider.base, world, def);
      return b3CreatePrismaticJoint(world->id, &slider);
    }
    default: {
      b3FilterJointDef filter = b3DefaultFilterJointDef();
      fillBase(&filter.base, world, def);
      return b3CreateFilterJoint(world->id, &filter);
    }
  }
}

// Friction is a motor that holds zero speed with a limited torque.
static void tuneBall(b3JointId joint, const tbJointDef* def) {
  b3SphericalJoint_EnableConeLimit(joint, def->enableSwingLimit);
  b3SphericalJoint_SetConeLimit(joint, minimum(maximum(def->maxSwingX, def->maxSwingY), 0.5f * B3_PI));
  b3SphericalJoint_EnableTwistLimit(joint, def->limit.isEnabled);
  if (def->limit.isEnabled) b3SphericalJoint_SetTwistLimits(joint, def->limit.lower, def->limit.upper);
  b3SphericalJoint_EnableSpring(joint, def->spring.isEnabled);
  b3SphericalJoint_SetSpringHertz(joint, def->spring.hertz);
  b3SphericalJoint_SetSpringDampingRatio(joint, def->spring.dampingRatio);
  if (def->spring.isEnabled) b3SphericalJoint_SetTargetRotation(joint, toB3Quat(def->restRotation));
  b3SphericalJoint_EnableMotor(joint, def->frictionTorque > 0.0f);
  b3SphericalJoint_SetMaxMotorTorque(joint, def->frictionTorque);
}

static void tuneSoftBall(b3JointId joint, const tbJointDef* def) {
  b3MotorJoint_SetLinearHertz(joint, def->anchorSpring.hertz);
  b3MotorJoint_SetLinearDampingRatio(joint, def->anchorSpring.dampingRatio);
  b3MotorJoint_SetAngularHertz(joint, hertzOf(def->spring));
  b3MotorJoint_SetAngularDampingRatio(joint, def->spring.dampingRatio);
  if (def->spring.isEnabled) b3Joint_SetLocalFrameA(joint, turned(def->localFrameA, def->restRotation));
  b3MotorJoint_SetMaxVelocityTorque(joint, def->frictionTorque);
}

static void tuneHinge(b3JointId joint, const tbJointDef* def) {
  b3RevoluteJoint_EnableLimit(joint, def->limit.isEnabled);
  if (def->limit.isEnabled) b3RevoluteJoint_SetLimits(joint, def->limit.lower, def->limit.upper);
  b3RevoluteJoint_EnableSpring(joint, def->spring.isEnabled);
  b3RevoluteJoint_SetSpringHertz(joint, def->spring.hertz);
  b3RevoluteJoint_SetSpringDampingRatio(joint, def->spring.dampingRatio);
  b3RevoluteJoint_SetTargetAngle(joint, def->rest);
  tbMotor motor = def->motor.isEnabled ? def->motor : (tbMotor){def->frictionTorque > 0.0f, 0.0f, def->frictionTorque};
  b3RevoluteJoint_EnableMotor(joint, motor.isEnabled);
  b3RevoluteJoint_SetMotorSpeed(joint, motor.speed);
  b3RevoluteJoint_SetMaxMotorTorque(joint, motor.maxEffort);
}

static void tuneWeld(b3JointId joint, const tbJointDef* def) {
  b3WeldJoint_SetLinearHertz(joint, hertzOf(def->anchorSpring));
  b3WeldJoint_SetLinearDampingRatio(joint, def->anchorSpring.dampingRatio);
  b3WeldJoint_SetAngularHertz(joint, hertzOf(def->spring));
  b3WeldJoint_SetAngularDampingRatio(joint, def->spring.dampingRatio);
}

static void tuneDistance(b3JointId joint, const tbJointDef* def) {
  // Box3D takes a joint with equal limits for a rod.
  bool isPinned = def->spring.isEnabled && def->limit.isEnabled && def->limit.lower == def->limit.upper;
  b3DistanceJoint_SetLength(joint, isPinned ? def->limit.lower : def->rest);
  b3DistanceJoint_EnableLimit(joint, def->limit.isEnabled);
  if (def->limit.isEnabled) b3DistanceJoint_SetLengthRange(joint, def->limit.lower, def->limit.upper);
  b3DistanceJoint_EnableSpring(joint, def->spring.isEnabled);
  b3DistanceJoint_SetSpringHertz(joint, def->spring.hertz);
  b3DistanceJoint_SetSpringDampingRatio(joint, def->spring.dampingRatio);
  b3DistanceJoint_EnableMotor(joint, def->motor.isEnabled);
  b3DistanceJoint_SetMotorSpeed(joint, def->motor.speed);
  b3DistanceJoint_SetMaxMotorForce(joint, def->motor.maxEffort);
}

static void tuneSlider(b3JointId joint, const tbJointDef* def) {
  b3PrismaticJoint_EnableLimit(joint, def->limit.isEnabled);
  if (def->limit.isEnabled) b3PrismaticJoint_SetLimits(joint, def->limit.lower, def->limit.upper);
  b3PrismaticJoint_EnableSpring(joint, def->spring.isEnabled);
  b3PrismaticJoint_SetSpringHertz(joint, def->spring.hertz);
  b3PrismaticJoint_SetSpringDampingRatio(joint, def->spring.dampingRatio);
  b3PrismaticJoint_SetTargetTranslation(joint, def->rest);
  b3PrismaticJoint_EnableMotor(joint, def->motor.isEnabled);
  b3PrismaticJoint_SetMotorSpeed(joint, def->motor.speed);
  b3PrismaticJoint_SetMaxMotorForce(joint, def->motor.maxEffort);
}

static void tune(const tbOfficialJoint* joint) {
  static void (*const tuners[])(b3JointId, const tbJointDef*) = {
      [b3_sphericalJoint] = tuneBall, [b3_motorJoint] = tuneSoftBall,    [b3_revoluteJoint] = tuneHinge,
      [b3_weldJoint] = tuneWeld,      [b3_distanceJoint] = tuneDistance, [b3_prismaticJoint] = tuneSlider,
  };
  if (joint->def.type != tb_filterJoint) tuners[typeFor(&joint->def)](joint->id, &joint->def);
  b3Joint_WakeBodies(joint->id);
}

void tbOfficial_CreateJoint(tbBackendWorld* backend, int index, const tbJointDef* given) {
  tbOfficialWorld* world = (tbOfficialWorld*)backend;
  tbJointDef def = given->type == tb_sixAxisJoint ? tbOfficial_NearestJoint(backend, given) : *given;
  tbInclude(world->joints, index);
  tbOfficialJoint* joint = &world->joints.items[index];
  *joint = (tbOfficialJoint){createBare(world, &def), def};
  b3Joint_SetUserData(joint->id, (void*)(intptr_t)index);
  b3Joint_SetCollideConnected(joint->id, def.collideConnected);
  tune(joint);
}

void tbOfficial_DestroyJoint(tbBackendWorld* backend, int index) {
  tbOfficialJoint* joint = &((tbOfficialWorld*)backend)->joints.items[index];
  // Only this makes Box3D look again for contacts between two bodies that already overlap.
  b3Joint_SetCollideConnected(joint->id, true);
  b3DestroyJoint(joint->id, true);
  joint->id = b3_nullJointId;
}

void tbOfficial_ResetJoint(tbBackendWorld* backend, int index) {
  tbJointDef def = ((tbOfficialWorld*)backend)->joints.items[index].def;
  tbOfficial_DestroyJoint(backend, index);
  tbOfficial_CreateJoint(backend, index, &def);
}

void tbOfficial_TuneJoint(tbBackendWorld* backend, int index, const tbJointDef* def) {
  tbOfficialJoint* joint = &((tbOfficialWorld*)backend)->joints.items[index];
  joint->def = *def;
  if (def->type != tb_sixAxisJoint && typeFor(def) == b3Joint_GetType(joint->id)) {
    b3Joint_SetLocalFrameA(joint->id, frameFor(def, def->localFrameA));
    tune(joint);
  } else {
    tbOfficial_ResetJoint(backend, index);
  }
}
