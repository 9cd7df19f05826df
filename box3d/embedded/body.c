#include "embedded/world.h"

static void copyProperties(tbBody* body, const tbBodyProperties* properties, const tbMassData* mass) {
  bool hasMass = body->type == tb_dynamicBody;
  body->friction = properties->friction;
  body->restitution = properties->restitution;
  body->rollingResistance = properties->rollingResistance;
  body->isBullet = properties->isBullet;
  body->motion.linearDamping = properties->linearDamping;
  body->motion.angularDamping = properties->angularDamping;
  body->motion.gravityScale = properties->gravityScale;
  body->motion.locks = hasMass ? properties->locks : 0;
  body->motion.inverseMass = hasMass ? 1.0f / mass->mass : 0.0f;
  body->motion.localInertia = mass->inertia;
}

void tbPlaceBody(tbBody* body, tbTransform transform) {
  body->motion.origin = transform.position;
  body->motion.rotation = transform.rotation;
  body->motion.center = transformPoint(transform, body->motion.localCenter);
}

void tbEmbedded_CreateBody(tbBackendWorld* backend, int index, const tbBodyDef* def, const tbMassData* mass) {
  tbEmbeddedWorld* world = (tbEmbeddedWorld*)backend;
  tbInclude(world->bodies, index);
  tbInclude(world->changes, index);
  tbBits_Include(&world->awake, index);

  tbBody* body = &world->bodies.items[index];
  *body = (tbBody){.type = def->type, .firstJointEnd = TB_NONE, .nextSleeper = index};
  body->motion.localCenter = mass->center;
  body->motion.radius = mass->radius;
  tbPlaceBody(body, def->state.transform);
  copyProperties(body, &def->properties, mass);
  tbCreateShapes(world, index, def);
  tbWakeBody(world, index);
  if (def->type != tb_staticBody) {
    tbEmbedded_SetVelocity(backend, index, def->state.linearVelocity, def->state.angularVelocity);
  }
}

void tbEmbedded_DestroyBody(tbBackendWorld* backend, int index) {
  tbEmbeddedWorld* world = (tbEmbeddedWorld*)backend;
  tbWakeAround(world, index);
  tbDestroyShapes(world, index);
  tbBits_Remove(&world->awake, index);
  world->bodies.items[index].type = tb_staticBody;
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

void tbEmbedded_SetProperties(tbBackendWorld* backend, int index, const tbBodyProperties* properties,
                              const tbMassData* mass) {
  tbEmbeddedWorld* world = (tbEmbeddedWorld*)backend;
  copyProperties(&world->bodies.items[index], properties, mass);
  tbWakeAround(world, index);
}

// It wakes both what it could touch before and what it can touch now.
void tbEmbedded_SetFilters(tbBackendWorld* backend, int index, const tbFilter* filters) {
  tbEmbeddedWorld* world = (tbEmbeddedWorld*)backend;
  tbBody* body = &world->bodies.items[index];
  tbWakeAround(world, index);
  for (int i = 0; i < body->shapeCount; i++) body->shapes[i].filter = filters[i];
  tbResetShapes(world, index, tb_moved);
  tbWakeAround(world, index);
}

void tbEmbedded_SetTransform(tbBackendWorld* backend, int index, tbTransform transform) {
  tbEmbeddedWorld* world = (tbEmbeddedWorld*)backend;
  tbWakeAround(world, index);
  tbPlaceBody(&world->bodies.items[index], transform);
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
    tbBits_Set(&world->awake, index, moves);
    tbResetShapes(world, index, tb_moved);
  }
}

void tbEmbedded_ApplyImpulse(tbBackendWorld* backend, int index, tbVec3 linear, tbVec3 angular) {
  tbEmbeddedWorld* world = (tbEmbeddedWorld*)backend;
  tbBodyMotion* motion = &world->bodies.items[index].motion;
  Vec3 localSpin = mulSym(invertSym(toSym3(motion->localInertia)), unrotate(motion->rotation, angular));
  motion->linearVelocity = addScaled(motion->linearVelocity, motion->inverseMass, linear);
  motion->angularVelocity = add(motion->angularVelocity, rotate(motion->rotation, localSpin));
  tbWakeBody(world, index);
}

void tbEmbedded_ApplyForce(tbBackendWorld* backend, int index, tbVec3 force, tbVec3 torque, bool wakes) {
  tbEmbeddedWorld* world = (tbEmbeddedWorld*)backend;
  tbBodyMotion* motion = &world->bodies.items[index].motion;
  motion->force = add(motion->force, force);
  motion->torque = add(motion->torque, torque);
  if (wakes) tbWakeBody(world, index);
}
