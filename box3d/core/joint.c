#include "core/world.h"

tbJointId tbCreateJoint(tbWorld* world, const tbJointDef* def) {
  if (world->joints.count - world->spareJoints.count == TB_MAX_JOINTS) return (tbJointId){0};

  int index = tbAcquire(world->joints, world->spareJoints);
  tbJointId id = {index, tbNextGeneration(world)};
  world->joints.items[index] = (tbJointSlot){id.generation, def->bodyA.index, def->bodyB.index};
  world->bodies.items[def->bodyA.index].jointCount++;
  world->bodies.items[def->bodyB.index].jointCount++;
  world->engine->createJoint(world->backend, index, def);
  return id;
}

void tbDestroyJoint(tbWorld* world, tbJointId joint) {
  tbJointSlot* slot = &world->joints.items[joint.index];
  world->engine->destroyJoint(world->backend, joint.index);
  world->bodies.items[slot->bodyA].jointCount--;
  world->bodies.items[slot->bodyB].jointCount--;
  slot->generation = 0;
  *tbAppend(world->spareJoints) = joint.index;
}

bool tbJoint_IsValid(const tbWorld* world, tbJointId joint) {
  return joint.generation != 0 && joint.index >= 0 && joint.index < world->joints.count &&
         world->joints.items[joint.index].generation == joint.generation;
}
