#include "embedded/world.h"

static void copyProperties(tbBody* body, const tbBodyProperties* properties) {
  body->friction = properties->friction;
  body->restitution = properties->restitution;
  body->rollingResistance = properties->rollingResistance;
  body->motion.linearDamping = properties->linearDamping;
  body->motion.angularDamping = properties->angularDamping;
  body->motion.gravityScale = properties->gravityScale;
}

static void place(tbBodyMotion* motion, tbTransform transform) {
  motion->origin = transform.position;
  motion->rotation = transform.rotation;
  motion->center = transformPoint(transform, motion->localCenter);
}

void tbEmbedded_CreateBody(tbBackendWorld* backend, int index, const tbBodyDef* def, const tbMassData* mass) {
  tbEmbeddedWorld* world = (tbEmbeddedWorld*)backend;
  tbInclude(world->bodies, index);
  if (index >> 6 == world->awakeBits.count) *tbAppend(world->awakeBits) = 0;

  tbBody* body = &world->bodies.items[index];
  *body = (tbBody){.type = def->type, .firstShape = TB_NONE, .firstJointEnd = TB_NONE, .nextSleeper = index};
  body->motion.inverseMass = def->type == tb_dynamicBody ? 1.0f / mass->mass : 0.0f;
  body->motion.localCenter = mass->center;
  body->motion.localInertia = mass->inertia;
  body->motion.radius = mass->radius;
  place(&body->motion, def->state.transform);
  copyProperties(body, &def->properties);

  for (int i = 0, previous = TB_NONE; i < def->shapeCount; i++) {
    int shape = tbCreateShape(world, index, &def->shapes[i]);
    *(previous == TB_NONE ? &body->firstShape : &world->shapes.items[previous].nextShape) = shape;
    previous = shape;
  }
  tbWakeBody(world, index);
  if (def->type != tb_staticBody) {
    tbEmbedded_SetVelocity(backend, index, def->state.linearVelocity, def->state.angularVelocity);
  }
}

void tbEmbedded_DestroyBody(tbBackendWorld* backend, int index) {
  tbEmbeddedWorld* world = (tbEmbeddedWorld*)backend;
  tbBody* body = &world->bodies.items[index];
  tbWakeAround(world, index);
  for (int shape = body->firstShape; shape != TB_NONE; shape = world->shapes.items[shape].nextShape) {
    tbDestroyShape(world, shape);
  }
  markAwake(world, index, false);
  body->type = tb_staticBody;
}

tbBodyState tbEmbedded_GetState(const tbBackendWorld* backend, int index) {
  return stateOf(&((const tbEmbeddedWorld*)backend)->bodies.items[index]);
}

bool tbEmbedded_IsAwake(const tbBackendWorld* backend, int index) {
  return isAwake((const tbEmbeddedWorld*)backend, index);
}

void tbEmbedded_SetAwake(tbBackendWorld* backend, int index, bool awake) {
  (awake ? tbWakeBody : tbPutBodyToSleep)((tbEmbeddedWorld*)backend, index);
}

void tbEmbedded_SetProperties(tbBackendWorld* backend, int index, const tbBodyProperties* properties) {
  tbEmbeddedWorld* world = (tbEmbeddedWorld*)backend;
  copyProperties(&world->bodies.items[index], properties);
  tbWakeAround(world, index);
}

void tbEmbedded_SetFilter(tbBackendWorld* backend, int index, int shapeIndex, tbFilter filter) {
  tbEmbeddedWorld* world = (tbEmbeddedWorld*)backend;
  int shape = world->bodies.items[index].firstShape;
  for (int i = 0; i < shapeIndex; i++) shape = world->shapes.items[shape].nextShape;
  tbWakeAround(world, index);
  world->shapes.items[shape].filter = filter;
  tbResetShapes(world, index, tb_moved);
}

void tbEmbedded_SetTransform(tbBackendWorld* backend, int index, tbTransform transform) {
  tbEmbeddedWorld* world = (tbEmbeddedWorld*)backend;
  tbWakeAround(world, index);
  place(&world->bodies.items[index].motion, transform);
  tbResetShapes(world, index, tb_replaced);
  tbWakeAround(world, index);
}

void tbEmbedded_SetVelocity(tbBackendWorld* backend, int index, tbVec3 linear, tbVec3 angular) {
  tbEmbeddedWorld* world = (tbEmbeddedWorld*)backend;
  tbBody* body = &world->bodies.items[index];
  body->motion.linearVelocity = linear;
  body->motion.angularVelocity = angular;
  bool moves = !isZero(linear) || !isZero(angular);
  if (body->type == tb_dynamicBody) {
    if (moves) tbWakeBody(world, index);
  } else if (moves != isAwake(world, index)) {
    markAwake(world, index, moves);
    tbResetShapes(world, index, tb_moved);
  }
}

void tbEmbedded_ApplyImpulse(tbBackendWorld* backend, int index, tbVec3 linear, tbVec3 angular) {
  tbEmbeddedWorld* world = (tbEmbeddedWorld*)backend;
  tbBodyMotion* motion = &world->bodies.items[index].motion;
  tbSym3 i = motion->localInertia;
  Vec3 localSpin = mulSym(invertSym((Sym3){i.xx, i.yy, i.zz, i.xy, i.xz, i.yz}), unrotate(motion->rotation, angular));
  motion->linearVelocity = addScaled(motion->linearVelocity, motion->inverseMass, linear);
  motion->angularVelocity = add(motion->angularVelocity, rotate(motion->rotation, localSpin));
  tbWakeBody(world, index);
}

void tbEmbedded_ApplyForce(tbBackendWorld* backend, int index, tbVec3 force, tbVec3 torque) {
  tbEmbeddedWorld* world = (tbEmbeddedWorld*)backend;
  tbBodyMotion* motion = &world->bodies.items[index].motion;
  motion->force = add(motion->force, force);
  motion->torque = add(motion->torque, torque);
  tbWakeBody(world, index);
}
