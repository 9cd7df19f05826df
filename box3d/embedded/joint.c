#include "embedded/world.h"

static tbJointMotion makeMotion(const tbEmbeddedWorld* world, const tbJointDef* def) {
  bool isHinge = def->type == tb_hingeJoint;
  float middleTwist = def->limit.isEnabled ? 0.5f * (def->limit.lower + def->limit.upper) : 0.0f;
  float ballSwing = def->enableSwingLimit ? def->maxSwingX : TB_NO_LIMIT;
  return (tbJointMotion){
      .armA = sub(def->localFrameA.position, world->bodies.items[def->bodyA.index].motion.localCenter),
      .armB = sub(def->localFrameB.position, world->bodies.items[def->bodyB.index].motion.localCenter),
      .frameA = def->localFrameA.rotation,
      .frameB = compose(def->localFrameB.rotation, rotationAboutZ(-middleTwist)),
      .isHinge = isHinge ? 1.0f : 0.0f,
      .frictionTorque = def->frictionTorque,
      .maxTwist = def->limit.isEnabled ? def->limit.upper - middleTwist : TB_NO_LIMIT,
      .maxSwing = isHinge ? 0.0f : ballSwing,
  };
}

// Either body's shapes will do to have the pairs between the two looked for again.
static void disturb(tbEmbeddedWorld* world, const tbJoint* joint) {
  tbWakeBody(world, joint->bodies[0]);
  tbWakeBody(world, joint->bodies[1]);
  bool isSecondDynamic = world->bodies.items[joint->bodies[1]].type == tb_dynamicBody;
  if (!joint->collideConnected) tbResetShapes(world, joint->bodies[isSecondDynamic], tb_moved);
}

void tbEmbedded_CreateJoint(tbBackendWorld* backend, int index, const tbJointDef* def) {
  tbEmbeddedWorld* world = (tbEmbeddedWorld*)backend;
  tbInclude(world->joints, index);
  tbJoint* joint = &world->joints.items[index];
  *joint = (tbJoint){
      .motion = makeMotion(world, def),
      .bodies = {def->bodyA.index, def->bodyB.index},
      .isActive = def->type != tb_filterJoint,
      .collideConnected = def->collideConnected && def->type != tb_filterJoint,
  };
  for (int side = 0; side < 2; side++) {
    tbBody* body = &world->bodies.items[joint->bodies[side]];
    joint->nextEnds[side] = body->firstJointEnd;
    body->firstJointEnd = 2 * index + side;
    body->jointCount++;
  }
  disturb(world, joint);
}

void tbEmbedded_DestroyJoint(tbBackendWorld* backend, int index) {
  tbEmbeddedWorld* world = (tbEmbeddedWorld*)backend;
  tbJoint* joint = &world->joints.items[index];
  for (int side = 0; side < 2; side++) {
    tbBody* body = &world->bodies.items[joint->bodies[side]];
    int* link = &body->firstJointEnd;
    while (*link != 2 * index + side) link = &world->joints.items[*link / 2].nextEnds[*link % 2];
    *link = joint->nextEnds[side];
    body->jointCount--;
  }
  joint->isActive = false;
  disturb(world, joint);
}

bool tbJointsAllowCollision(const tbEmbeddedWorld* world, int bodyA, int bodyB) {
  const tbBody *a = &world->bodies.items[bodyA], *b = &world->bodies.items[bodyB];
  bool walkA = a->jointCount < b->jointCount;
  for (int end = (walkA ? a : b)->firstJointEnd; end != TB_NONE;) {
    const tbJoint* joint = &world->joints.items[end / 2];
    if (joint->bodies[1 - end % 2] == (walkA ? bodyB : bodyA) && !joint->collideConnected) return false;
    end = joint->nextEnds[end % 2];
  }
  return true;
}

void tbEmbedded_TuneJoint(tbBackendWorld* backend, int index, const tbJointDef* def) {
  tbEmbeddedWorld* world = (tbEmbeddedWorld*)backend;
  tbJoint* joint = &world->joints.items[index];
  joint->motion = makeMotion(world, def);
  disturb(world, joint);
}

tbJointLoad tbEmbedded_GetJointLoad(const tbBackendWorld* backend, int index) {
  const tbEmbeddedWorld* world = (const tbEmbeddedWorld*)backend;
  const tbJointMotion* motion = &world->joints.items[index].motion;
  float rate = (float)world->settings.substepCount / world->settings.timeStep;
  return (tbJointLoad){scale(rate, motion->pointImpulse), scale(rate, motion->frictionImpulse)};
}

void tbGetJointImpulses(const tbJoint* joint, float impulses[TB_JOINT_IMPULSE_COUNT]) {
  Vec3 rows[] = {joint->motion.pointImpulse, joint->motion.limitImpulses, joint->motion.frictionImpulse};
  memcpy(impulses, rows, sizeof(rows));
}

void tbSetJointImpulses(tbJoint* joint, const float impulses[TB_JOINT_IMPULSE_COUNT]) {
  memcpy(&joint->motion.pointImpulse, impulses, sizeof(Vec3));
  memcpy(&joint->motion.limitImpulses, impulses + 3, sizeof(Vec3));
  memcpy(&joint->motion.frictionImpulse, impulses + 6, sizeof(Vec3));
}
