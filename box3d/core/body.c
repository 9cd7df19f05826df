#include "core/scalar.h"
#include "core/world.h"

tbBodyId tbCreateBody(tbWorld* world, const tbBodyDef* def) {
  if (world->bodies.count - world->spareBodies.count == TB_MAX_BODIES) return (tbBodyId){0};

  tbMassData mass = tbComputeMassData(def);
  int index = tbAcquire(world->bodies, world->spareBodies);
  tbBodyId id = {index, tbNextGeneration(world)};
  world->bodies.items[index] = (tbBodySlot){
      .generation = id.generation,
      .type = def->type,
      .localCenter = mass.center,
      .shapeCount = def->shapeCount,
  };
  world->engine->createBody(world->backend, index, def, &mass);
  return id;
}

void tbDestroyBody(tbWorld* world, tbBodyId body) {
  world->engine->destroyBody(world->backend, body.index);
  world->bodies.items[body.index].generation = 0;
  *tbAppend(world->spareBodies) = body.index;
}

bool tbBody_IsValid(const tbWorld* world, tbBodyId body) {
  return body.generation != 0 && body.index >= 0 && body.index < world->bodies.count &&
         world->bodies.items[body.index].generation == body.generation;
}

tbBodyType tbBody_GetType(const tbWorld* world, tbBodyId body) {
  return world->bodies.items[body.index].type;
}

int tbBody_GetShapeCount(const tbWorld* world, tbBodyId body) {
  return world->bodies.items[body.index].shapeCount;
}

int tbBody_GetJointCount(const tbWorld* world, tbBodyId body) {
  return world->bodies.items[body.index].jointCount;
}

tbBodyState tbBody_GetState(const tbWorld* world, tbBodyId body) {
  return world->engine->getState(world->backend, body.index);
}

bool tbBody_IsAwake(const tbWorld* world, tbBodyId body) {
  return world->engine->isAwake(world->backend, body.index);
}

void tbBody_SetAwake(tbWorld* world, tbBodyId body, bool isAwake) {
  world->engine->setAwake(world->backend, body.index, isAwake);
}

void tbBody_SetProperties(tbWorld* world, tbBodyId body, const tbBodyProperties* properties) {
  world->engine->setProperties(world->backend, body.index, properties);
}

void tbBody_SetFilter(tbWorld* world, tbBodyId body, int shapeIndex, tbFilter filter) {
  world->engine->setFilter(world->backend, body.index, shapeIndex, filter);
}

void tbBody_SetTransform(tbWorld* world, tbBodyId body, tbTransform transform) {
  world->engine->setTransform(world->backend, body.index, transform);
}

void tbBody_SetVelocity(tbWorld* world, tbBodyId body, tbVec3 linear, tbVec3 angular) {
  world->engine->setVelocity(world->backend, body.index, linear, angular);
}

void tbBody_MoveTo(tbWorld* world, tbBodyId body, tbTransform target) {
  tbTransform now = tbBody_GetState(world, body).transform;
  Vec3 shift = sub(target.position, now.position);
  Vec3 turn = rotationVector(compose(target.rotation, conjugate(now.rotation)));
  // Rounding would otherwise keep a parked platform, and all that lies on it, awake for ever.
  if (dot(shift, shift) < 1e-12f) shift = zeroVec3();
  if (dot(turn, turn) < 1e-12f) turn = zeroVec3();
  float rate = 1.0f / world->timeStep;
  tbBody_SetVelocity(world, body, scale(rate, shift), scale(rate, turn));
}

static Vec3 momentAbout(const tbWorld* world, tbBodyId body, Vec3 push, const Vec3* point) {
  if (point == NULL) return zeroVec3();
  Vec3 center = transformPoint(tbBody_GetState(world, body).transform, world->bodies.items[body.index].localCenter);
  return cross(sub(*point, center), push);
}

void tbBody_ApplyImpulse(tbWorld* world, tbBodyId body, tbVec3 impulse, const tbVec3* point) {
  world->engine->applyImpulse(world->backend, body.index, impulse, momentAbout(world, body, impulse, point));
}

void tbBody_ApplyAngularImpulse(tbWorld* world, tbBodyId body, tbVec3 impulse) {
  world->engine->applyImpulse(world->backend, body.index, zeroVec3(), impulse);
}

void tbBody_ApplyForce(tbWorld* world, tbBodyId body, tbVec3 force, const tbVec3* point) {
  world->engine->applyForce(world->backend, body.index, force, momentAbout(world, body, force, point));
}

void tbBody_ApplyTorque(tbWorld* world, tbBodyId body, tbVec3 torque) {
  world->engine->applyForce(world->backend, body.index, zeroVec3(), torque);
}
