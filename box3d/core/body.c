#include "core/world.h"
#include "geometry/hull.h"
#include "geometry/mesh.h"

static const tbFilter touchesNothing = {0};

static Vec3 unlocked(Vec3 v, uint32_t locks) {
  return (Vec3){locks & 1 ? 0.0f : v.x, locks & 2 ? 0.0f : v.y, locks & 4 ? 0.0f : v.z};
}

static tbBodyState obeyLocks(tbBodyState state, const tbBodySlot* slot) {
  uint32_t locks = slot->type == tb_dynamicBody ? slot->properties.locks : 0;
  state.linearVelocity = unlocked(state.linearVelocity, locks / tb_lockLinearX);
  state.angularVelocity = unlocked(state.angularVelocity, locks / tb_lockAngularX);
  return state;
}

static void stopLockedAxes(tbWorld* world, tbBodyId body) {
  const tbBodySlot* slot = &world->bodies.items[body.index];
  if (slot->type != tb_dynamicBody || slot->properties.locks == 0) return;
  tbBodyState state = tbBody_GetState(world, body);
  tbBody_SetVelocity(world, body, state.linearVelocity, state.angularVelocity);
}

static tbShapeDef* copyShapes(const tbShapeDef* shapes, int count) {
  tbShapeDef* copies = tbAllocateZeroed((size_t)count * sizeof(tbShapeDef));
  for (int i = 0; i < count; i++) {
    copies[i] = shapes[i];
    if (shapes[i].geometry.type == tb_hull) tbShared_Retain(&shapes[i].geometry.hull->shared);
    if (shapes[i].geometry.type == tb_mesh) tbShared_Retain(&shapes[i].geometry.mesh->shared);
  }
  return copies;
}

void tbReleaseShapes(tbBodySlot* slot) {
  for (int i = 0; i < slot->shapeCount; i++) {
    const tbGeometry* geometry = &slot->shapes[i].geometry;
    if (geometry->type == tb_hull) tbReleaseHull(geometry->hull);
    if (geometry->type == tb_mesh) tbReleaseMesh(geometry->mesh);
  }
  tbFree(slot->shapes);
}

static void makeRoom(tbWorld* world, int index) {
  tbInclude(world->bodies, index);
  tbBits_Include(&world->sensors, index);
  tbBits_Include(&world->stepped, index);
  tbBits_Include(&world->moved, index);
}

bool tbRecreateBody(tbWorld* world, tbBodyId body, const tbBodyDef* def) {
  if (!tbIdPool_Claim(&world->bodyIds, body, TB_MAX_BODIES)) return false;
  makeRoom(world, body.index);
  tbMassData mass = tbComputeMassData(def);
  tbBodySlot* slot = &world->bodies.items[body.index];
  tbShapeDef* shapes = copyShapes(def->shapes, def->shapeCount);
  *slot = (tbBodySlot){def->type, def->properties, mass.center, shapes, def->shapeCount, 0, 0.0f};

  // The engine sees a sensor's shapes without their filters.
  for (int i = 0; def->properties.isSensor && i < def->shapeCount; i++) shapes[i].filter = touchesNothing;
  tbBodyDef forEngine = {def->type, obeyLocks(def->state, slot), def->properties, shapes, def->shapeCount};
  world->engine->createBody(world->backend, body.index, &forEngine, &mass);
  for (int i = 0; i < def->shapeCount; i++) shapes[i].filter = def->shapes[i].filter;

  tbBits_Set(&world->sensors, body.index, def->properties.isSensor);
  tbWorld_MarkMoved(world, body.index);
  tbWorld_ForgetContacts(world);
  return true;
}

tbBodyId tbCreateBody(tbWorld* world, const tbBodyDef* def) {
  tbBodyId body = tbIdPool_Peek(&world->bodyIds);
  if (!tbRecreateBody(world, body, def)) return (tbBodyId){0};
  world->bodyIds.lastGeneration = body.generation;
  return body;
}

void tbDestroyBody(tbWorld* world, tbBodyId body) {
  world->engine->destroyBody(world->backend, body.index);
  tbReleaseShapes(&world->bodies.items[body.index]);
  tbIdPool_Release(&world->bodyIds, body.index);
  tbBits_Remove(&world->sensors, body.index);
  tbBits_Remove(&world->stepped, body.index);
  tbBits_Remove(&world->moved, body.index);
  tbSparseBits_Add(&world->stale, body.index);
  tbWorld_ForgetContacts(world);
}

bool tbBody_IsValid(const tbWorld* world, tbBodyId body) {
  return tbIdPool_Has(&world->bodyIds, body);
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

static void sendFilters(tbWorld* world, int index) {
  const tbBodySlot* slot = &world->bodies.items[index];
  tbFilter filters[TB_MAX_SHAPES_PER_BODY];
  for (int i = 0; i < slot->shapeCount; i++) {
    filters[i] = slot->properties.isSensor ? touchesNothing : slot->shapes[i].filter;
  }
  if (slot->shapeCount > 0) world->engine->setFilters(world->backend, index, filters);
  tbSparseBits_Add(&world->stale, index);
  tbWorld_ForgetContacts(world);
}

tbMassData tbBody_GetMassData(const tbWorld* world, tbBodyId body) {
  const tbBodySlot* slot = &world->bodies.items[body.index];
  return tbComputeMassData(&(tbBodyDef){
      .type = slot->type, .properties = slot->properties, .shapes = slot->shapes, .shapeCount = slot->shapeCount});
}

static void sendProperties(tbWorld* world, tbBodyId body) {
  const tbBodySlot* slot = &world->bodies.items[body.index];
  tbMassData mass = tbBody_GetMassData(world, body);
  mass.inertia.xx += slot->armature;
  mass.inertia.yy += slot->armature;
  mass.inertia.zz += slot->armature;
  world->engine->setProperties(world->backend, body.index, &slot->properties, &mass);
}

void tbBody_SetArmature(tbWorld* world, tbBodyId body, float inertia) {
  world->bodies.items[body.index].armature = inertia;
  sendProperties(world, body);
}

void tbBody_SetProperties(tbWorld* world, tbBodyId body, const tbBodyProperties* properties) {
  tbBodySlot* slot = &world->bodies.items[body.index];
  bool wasSensor = slot->properties.isSensor;
  slot->properties = *properties;
  sendProperties(world, body);
  stopLockedAxes(world, body);
  tbBits_Set(&world->sensors, body.index, properties->isSensor);
  if (wasSensor != properties->isSensor) sendFilters(world, body.index);
}

void tbBody_SetFilters(tbWorld* world, tbBodyId body, const tbFilter* filters) {
  tbBodySlot* slot = &world->bodies.items[body.index];
  for (int i = 0; i < slot->shapeCount; i++) slot->shapes[i].filter = filters[i];
  sendFilters(world, body.index);
}

void tbBody_SetTransform(tbWorld* world, tbBodyId body, tbTransform transform) {
  world->engine->setTransform(world->backend, body.index, transform);
  tbWorld_MarkMoved(world, body.index);
  tbWorld_ForgetContacts(world);
}

void tbBody_SetVelocity(tbWorld* world, tbBodyId body, tbVec3 linear, tbVec3 angular) {
  tbBodyState state = {.linearVelocity = linear, .angularVelocity = angular};
  state = obeyLocks(state, &world->bodies.items[body.index]);
  world->engine->setVelocity(world->backend, body.index, state.linearVelocity, state.angularVelocity);
}

static Vec3 velocityToCover(Vec3 distance, float seconds) {
  // Rounding would otherwise keep a parked platform, and all that lies on it, awake for ever.
  if (dot(distance, distance) < 1e-12f) return zeroVec3();
  return scale(minimum(1.0f / seconds, TB_MAX_KINEMATIC_SPEED / length(distance)), distance);
}

void tbBody_MoveTo(tbWorld* world, tbBodyId body, tbTransform target, float seconds) {
  tbTransform now = tbBody_GetState(world, body).transform;
  Vec3 shift = sub(target.position, now.position);
  Vec3 turn = rotationVector(compose(target.rotation, conjugate(now.rotation)));
  tbBody_SetVelocity(world, body, velocityToCover(shift, seconds), velocityToCover(turn, seconds));
}

static Vec3 momentAbout(const tbWorld* world, tbBodyId body, Vec3 push, const Vec3* point) {
  if (point == NULL) return zeroVec3();
  Vec3 center = transformPoint(tbBody_GetState(world, body).transform, world->bodies.items[body.index].localCenter);
  return cross(sub(*point, center), push);
}

void tbBody_ApplyImpulse(tbWorld* world, tbBodyId body, tbVec3 impulse, const tbVec3* point) {
  world->engine->applyImpulse(world->backend, body.index, impulse, momentAbout(world, body, impulse, point));
  stopLockedAxes(world, body);
}

void tbBody_ApplyAngularImpulse(tbWorld* world, tbBodyId body, tbVec3 impulse) {
  world->engine->applyImpulse(world->backend, body.index, zeroVec3(), impulse);
  stopLockedAxes(world, body);
}

void tbBody_ApplyForce(tbWorld* world, tbBodyId body, tbVec3 force, const tbVec3* point) {
  world->engine->applyForce(world->backend, body.index, force, momentAbout(world, body, force, point), true);
}

void tbBody_ApplyTorque(tbWorld* world, tbBodyId body, tbVec3 torque) {
  world->engine->applyForce(world->backend, body.index, zeroVec3(), torque, true);
}

void tbBody_ApplyLoad(tbWorld* world, tbBodyId body, tbVec3 force, tbVec3 torque) {
  if (tbBody_IsAwake(world, body)) world->engine->applyForce(world->backend, body.index, force, torque, false);
}
