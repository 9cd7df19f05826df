#include "core/world.h"

static void keepDefinition(tbWorld* world, int index, const tbJointDef* def) {
  world->joints.items[index] = *def;
  tbBits_Set(&world->breakableJoints, index, def->breakForce > 0.0f || def->breakTorque > 0.0f);
}

bool tbRecreateJoint(tbWorld* world, tbJointId joint, const tbJointDef* def) {
  if (!tbIdPool_Claim(&world->jointIds, joint, TB_MAX_JOINTS)) return false;
  tbInclude(world->joints, joint.index);
  tbBits_Include(&world->breakableJoints, joint.index);
  keepDefinition(world, joint.index, def);
  world->bodies.items[def->bodyA.index].jointCount++;
  world->bodies.items[def->bodyB.index].jointCount++;
  world->engine->createJoint(world->backend, joint.index, def);
  return true;
}

tbJointId tbCreateJoint(tbWorld* world, const tbJointDef* def) {
  tbJointId joint = tbIdPool_Peek(&world->jointIds);
  if (!tbRecreateJoint(world, joint, def)) return (tbJointId){0};
  world->jointIds.lastGeneration = joint.generation;
  return joint;
}

void tbDestroyJoint(tbWorld* world, tbJointId joint) {
  const tbJointDef* def = &world->joints.items[joint.index];
  world->engine->destroyJoint(world->backend, joint.index);
  world->bodies.items[def->bodyA.index].jointCount--;
  world->bodies.items[def->bodyB.index].jointCount--;
  tbBits_Remove(&world->breakableJoints, joint.index);
  tbIdPool_Release(&world->jointIds, joint.index);
}

bool tbJoint_IsValid(const tbWorld* world, tbJointId joint) {
  return tbIdPool_Has(&world->jointIds, joint);
}

tbJointType tbJoint_GetType(const tbWorld* world, tbJointId joint) {
  return world->joints.items[joint.index].type;
}

void tbJoint_Tune(tbWorld* world, tbJointId joint, const tbJointDef* def) {
  const tbJointDef* old = &world->joints.items[joint.index];
  tbJointDef tuned = *def;
  tuned.type = old->type;
  tuned.bodyA = old->bodyA;
  tuned.bodyB = old->bodyB;
  tuned.localFrameB = old->localFrameB;
  tuned.collideConnected = old->collideConnected;
  keepDefinition(world, joint.index, &tuned);
  world->engine->tuneJoint(world->backend, joint.index, &tuned);
}

tbJointLoad tbJoint_GetLoad(const tbWorld* world, tbJointId joint) {
  return world->engine->getJointLoad(world->backend, joint.index);
}
