#include "official/adapter.h"

// Box3D has no plane, so a slab stands in for one. A wider slab would cost precision, and a
// thicker one would multiply rolling resistance, which Box3D scales by the larger shape.
#define SLAB_HALF_WIDTH 500.0f
#define SLAB_HALF_DEPTH 0.5f

static const tbOfficialBody* bodyAt(const tbBackendWorld* backend, int index) {
  return &((const tbOfficialWorld*)backend)->bodies.items[index];
}

static b3Filter toB3Filter(tbFilter filter) {
  return (b3Filter){filter.category, filter.mask, -filter.family};
}

static b3SurfaceMaterial materialOf(const tbBodyProperties* properties) {
  b3SurfaceMaterial material = b3DefaultSurfaceMaterial();
  material.friction = properties->friction;
  material.restitution = properties->restitution;
  material.rollingResistance = properties->rollingResistance;
  return material;
}

static b3ShapeId createBox(b3BodyId body, const b3ShapeDef* def, tbVec3 halfExtents, b3Transform frame) {
  b3BoxHull box = b3MakeTransformedBoxHull(halfExtents.x, halfExtents.y, halfExtents.z, frame);
  return b3CreateHullShape(body, def, &box.base);
}

static b3ShapeId createSlab(b3BodyId body, const b3ShapeDef* def, tbPlane plane) {
  b3Vec3 normal = toB3Vec3(plane.normal);
  b3Transform frame = {b3MulSV(plane.offset - SLAB_HALF_DEPTH, normal),
                       b3ComputeQuatBetweenUnitVectors((b3Vec3){0.0f, 1.0f, 0.0f}, normal)};
  return createBox(body, def, (tbVec3){SLAB_HALF_WIDTH, SLAB_HALF_DEPTH, SLAB_HALF_WIDTH}, frame);
}

static b3ShapeId createCapsule(b3BodyId body, const b3ShapeDef* def, tbCapsule capsule) {
  b3Vec3 a = toB3Vec3(capsule.centerA), b = toB3Vec3(capsule.centerB);
  // Box3D asks for a sphere in place of a very short capsule.
  if (b3Distance(a, b) <= B3_LINEAR_SLOP) {
    return b3CreateSphereShape(body, def, &(b3Sphere){b3Lerp(a, b, 0.5f), capsule.radius});
  }
  return b3CreateCapsuleShape(body, def, &(b3Capsule){a, b, capsule.radius});
}

static b3ShapeId createShape(b3BodyId body, const tbShapeDef* shape, const tbBodyProperties* properties) {
  b3ShapeDef def = b3DefaultShapeDef();
  def.baseMaterial = materialOf(properties);
  def.filter = toB3Filter(shape->filter);
  def.updateBodyMass = false;

  const tbGeometry* g = &shape->geometry;
  switch (g->type) {
    case tb_sphere:
      return b3CreateSphereShape(body, &def, &(b3Sphere){toB3Vec3(g->sphere.center), g->sphere.radius});
    case tb_capsule:
      return createCapsule(body, &def, g->capsule);
    case tb_box:
      return createBox(body, &def, g->box.halfExtents, toB3Transform(g->box.frame));
    default:
      return createSlab(body, &def, g->plane);
  }
}

static b3MassData toB3MassData(const tbMassData* data) {
  tbSym3 i = data->inertia;
  b3Matrix3 inertia = {{i.xx, i.xy, i.xz}, {i.xy, i.yy, i.yz}, {i.xz, i.yz, i.zz}};
  return (b3MassData){data->mass, toB3Vec3(data->center), inertia};
}

void tbOfficial_CreateBody(tbBackendWorld* backend, int index, const tbBodyDef* def, const tbMassData* mass) {
  static const b3BodyType types[tb_bodyTypeCount] = {b3_staticBody, b3_kinematicBody, b3_dynamicBody};
  tbOfficialWorld* world = (tbOfficialWorld*)backend;

  b3BodyDef bodyDef = b3DefaultBodyDef();
  bodyDef.type = types[def->type];
  bodyDef.position = toB3Vec3(def->state.transform.position);
  bodyDef.rotation = toB3Quat(def->state.transform.rotation);
  bodyDef.linearDamping = def->properties.linearDamping;
  bodyDef.angularDamping = def->properties.angularDamping;
  bodyDef.gravityScale = def->properties.gravityScale;
  bodyDef.sleepThreshold = sleepThresholdOf(&world->settings, bodyDef.type, mass->radius);
  bodyDef.userData = (void*)(intptr_t)index;

  tbOfficialBody body = {b3CreateBody(world->id, &bodyDef), NULL, def->shapeCount, mass->radius};
  body.shapes = tbAllocateZeroed((size_t)def->shapeCount * sizeof(b3ShapeId));
  for (int i = 0; i < def->shapeCount; i++) body.shapes[i] = createShape(body.id, &def->shapes[i], &def->properties);
  tbInclude(world->bodies, index);
  world->bodies.items[index] = body;

  if (def->type == tb_staticBody) return;
  // This also measures the extents that sleep and continuous collision use.
  b3Body_ApplyMassFromShapes(body.id);
  if (def->type == tb_dynamicBody) b3Body_SetMassData(body.id, toB3MassData(mass));
  // In v0.1.0, only this brings the inertia in world space up to date.
  b3Body_SetTransform(body.id, bodyDef.position, bodyDef.rotation);
  tbOfficial_SetVelocity(backend, index, def->state.linearVelocity, def->state.angularVelocity);
}

static bool wakeOwner(b3ShapeId shape, void* context) {
  (void)context;
  b3Body_SetAwake(b3Shape_GetBody(shape), true);
  return true;
}

static void wakeNeighbours(b3BodyId body) {
  b3QueryFilter everything = b3DefaultQueryFilter();
  everything.categoryBits = everything.maskBits = UINT64_MAX;
  b3World_OverlapAABB(b3Body_GetWorld(body), b3Body_ComputeAABB(body), everything, wakeOwner, NULL);

  tbArray(b3JointId) joints = {0};
  tbResize(joints, b3Body_GetJointCount(body));
  if (joints.count > 0) b3Body_GetJoints(body, joints.items, joints.count);
  for (int i = 0; i < joints.count; i++) b3Joint_WakeBodies(joints.items[i]);
  tbFree(joints.items);
}

void tbOfficial_RenewContacts(b3BodyId body) {
  if (b3Body_GetContactCapacity(body) == 0) return;
  b3Vec3 linear = b3Body_GetLinearVelocity(body), angular = b3Body_GetAngularVelocity(body);
  b3Body_Disable(body);
  b3Body_Enable(body);
  b3Body_SetLinearVelocity(body, linear);
  b3Body_SetAngularVelocity(body, angular);
}

void tbOfficial_DestroyBody(tbBackendWorld* backend, int index) {
  tbOfficialBody* body = &((tbOfficialWorld*)backend)->bodies.items[index];
  wakeNeighbours(body->id);
  b3DestroyBody(body->id);
  tbFree(body->shapes);
  *body = (tbOfficialBody){0};
}

tbBodyState tbOfficial_GetState(const tbBackendWorld* backend, int index) {
  b3BodyId body = bodyAt(backend, index)->id;
  b3Transform transform = b3Body_GetTransform(body);
  b3Quat q = transform.q;
  return (tbBodyState){
      .transform = {fromB3Vec3(transform.p), {q.v.x, q.v.y, q.v.z, q.s}},
      .linearVelocity = fromB3Vec3(b3Body_GetLinearVelocity(body)),
      .angularVelocity = fromB3Vec3(b3Body_GetAngularVelocity(body)),
  };
}

bool tbOfficial_IsAwake(const tbBackendWorld* backend, int index) {
  return b3Body_IsAwake(bodyAt(backend, index)->id);
}

void tbOfficial_SetAwake(tbBackendWorld* backend, int index, bool isAwake) {
  if (isAwake || ((tbOfficialWorld*)backend)->settings.enableSleep)
    b3Body_SetAwake(bodyAt(backend, index)->id, isAwake);
}

void tbOfficial_SetProperties(tbBackendWorld* backend, int index, const tbBodyProperties* properties) {
  const tbOfficialBody* body = bodyAt(backend, index);
  b3Body_SetLinearDamping(body->id, properties->linearDamping);
  b3Body_SetAngularDamping(body->id, properties->angularDamping);
  b3Body_SetGravityScale(body->id, properties->gravityScale);
  b3Body_SetAwake(body->id, true);

  b3SurfaceMaterial old = b3Shape_GetSurfaceMaterial(body->shapes[0]), material = materialOf(properties);
  if (old.friction == material.friction && old.restitution == material.restitution &&
      old.rollingResistance == material.rollingResistance)
    return;
  for (int i = 0; i < body->shapeCount; i++) b3Shape_SetSurfaceMaterial(body->shapes[i], material);
  tbOfficial_RenewContacts(body->id);
}

void tbOfficial_SetFilter(tbBackendWorld* backend, int index, int shapeIndex, tbFilter filter) {
  const tbOfficialBody* body = bodyAt(backend, index);
  b3Shape_SetFilter(body->shapes[shapeIndex], toB3Filter(filter), true);
  b3Body_SetAwake(body->id, true);
}

// Box3D's teleport wakes nothing, which would leave whatever lay on the body asleep in the air.
void tbOfficial_SetTransform(tbBackendWorld* backend, int index, tbTransform transform) {
  b3BodyId body = bodyAt(backend, index)->id;
  wakeNeighbours(body);
  b3Body_SetTransform(body, toB3Vec3(transform.position), toB3Quat(transform.rotation));
  wakeNeighbours(body);
  b3Body_SetAwake(body, true);
}

void tbOfficial_SetVelocity(tbBackendWorld* backend, int index, tbVec3 linear, tbVec3 angular) {
  b3BodyId body = bodyAt(backend, index)->id;
  b3Body_SetLinearVelocity(body, toB3Vec3(linear));
  b3Body_SetAngularVelocity(body, toB3Vec3(angular));
}

void tbOfficial_ApplyImpulse(tbBackendWorld* backend, int index, tbVec3 linear, tbVec3 angular) {
  b3BodyId body = bodyAt(backend, index)->id;
  b3Body_ApplyLinearImpulseToCenter(body, toB3Vec3(linear), true);
  b3Body_ApplyAngularImpulse(body, toB3Vec3(angular), true);
}

void tbOfficial_ApplyForce(tbBackendWorld* backend, int index, tbVec3 force, tbVec3 torque) {
  b3BodyId body = bodyAt(backend, index)->id;
  b3Body_ApplyForceToCenter(body, toB3Vec3(force), true);
  b3Body_ApplyTorque(body, toB3Vec3(torque), true);
}
