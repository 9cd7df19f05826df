#include "embedded/joint_definition.h"
#include "embedded/world.h"

static tbJointMotion makeMotion(const tbEmbeddedWorld* world, const tbJointDef* def) {
  return tbDefineJoint(def, &world->bodies.items[def->bodyA.index].motion,
                       &world->bodies.items[def->bodyB.index].motion);
}

// Either body's shapes will do to have the pairs between the two looked for again.
static void disturb(tbEmbeddedWorld* world, const tbJoint* joint) {
  tbWakeBody(world, joint->bodies[0]);
  tbWakeBody(world, joint->bodies[1]);
  bool isSecondDynamic = world->bodies.items[joint->bodies[1]].type == tb_dynamicBody;
  if (!joint->collideConnected) tbResetShapes(world, joint->bodies[isSecondDynamic], tb_moved);
}

static int* nextOf(tbEmbeddedWorld* world, int end) {
  return &world->joints.items[end / 2].nextEnds[end % 2];
}

static int* previousOf(tbEmbeddedWorld* world, int end) {
  return &world->joints.items[end / 2].previousEnds[end % 2];
}

// Makes two ends neighbours in the body's list. Either may be TB_NONE.
static void linkEnds(tbEmbeddedWorld* world, tbBody* body, int previous, int next) {
  *(previous == TB_NONE ? &body->firstJointEnd : nextOf(world, previous)) = next;
  if (next != TB_NONE) *previousOf(world, next) = previous;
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
    linkEnds(world, body, 2 * index + side, body->firstJointEnd);
    linkEnds(world, body, TB_NONE, 2 * index + side);
    body->jointCount++;
    if (joint->isActive && body->type == tb_dynamicBody) body->motion.jointCount += 1.0f;
  }
  disturb(world, joint);
}

void tbEmbedded_DestroyJoint(tbBackendWorld* backend, int index) {
  tbEmbeddedWorld* world = (tbEmbeddedWorld*)backend;
  tbJoint* joint = &world->joints.items[index];
  for (int side = 0; side < 2; side++) {
    tbBody* body = &world->bodies.items[joint->bodies[side]];
    linkEnds(world, body, joint->previousEnds[side], joint->nextEnds[side]);
    body->jointCount--;
    if (joint->isActive && body->type == tb_dynamicBody) body->motion.jointCount -= 1.0f;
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
  tbJointMotion tuned = makeMotion(world, def);
  // The kernels drop the impulses that no longer apply, except that the pivot kernel never looks at the springs'.
  for (int i = 0; i < tb_jointEffortCount; i++) {
    bool isSpring = i == tb_linearSpring || i == tb_angularSpring;
    if (!isSpring || !tuned.isPlain) tuned.efforts[i] = joint->motion.efforts[i];
  }
  joint->motion = tuned;
  tbWakeBody(world, joint->bodies[0]);
  tbWakeBody(world, joint->bodies[1]);
}

tbJointLoad tbEmbedded_GetJointLoad(const tbBackendWorld* backend, int index) {
  const tbJointRow* efforts = ((const tbEmbeddedWorld*)backend)->joints.items[index].motion.efforts;
  return (tbJointLoad){efforts[tb_meanForce].value, efforts[tb_meanTorque].value};
}

static bool drives(const tbJointAxis* axis) {
  return axis->motorSpeed != 0.0f && axis->maxMotorEffort > 0.0f;
}

bool tbIsMotorRunning(const tbJointMotion* joint) {
  const tbJointAxis* turn = &joint->axes[tb_turnZ];
  if (drives(turn)) return signOf(turn->motorSpeed) * joint->efforts[tb_angularStop].value.z >= 0.0f;
  // A slider's stop also holds it sideways, which rounding must not make look like a push against the motor.
  Vec3 stop = joint->efforts[tb_linearStop].value, drive = joint->efforts[tb_drive].value;
  return drives(&joint->axes[tb_slideZ]) && dot(stop, drive) >= -1e-4f * length(stop) * length(drive);
}

void tbGetJointEfforts(const tbJoint* joint, float efforts[TB_JOINT_EFFORT_FLOATS]) {
  for (int i = 0; i < tb_jointEffortCount; i++) memcpy(efforts + 3 * i, &joint->motion.efforts[i].value, sizeof(Vec3));
}

void tbSetJointEfforts(tbJoint* joint, const float efforts[TB_JOINT_EFFORT_FLOATS]) {
  for (int i = 0; i < tb_jointEffortCount; i++) memcpy(&joint->motion.efforts[i].value, efforts + 3 * i, sizeof(Vec3));
}
