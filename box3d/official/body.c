#include "official/adapter.h"

// Box3D inverts an inertia through its determinant, which a float holds only for moments within this range.
#define MIN_MOMENT 1e-10f
#define MAX_MOMENT 1e12f

static b3MotionLocks toB3Locks(uint32_t locks) {
  return (b3MotionLocks){locks & tb_lockLinearX,  locks & tb_lockLinearY,  locks & tb_lockLinearZ,
                         locks & tb_lockAngularX, locks & tb_lockAngularY, locks & tb_lockAngularZ};
}

static b3Matrix3 inertiaOf(const tbOfficialBody* body) {
  const uint32_t turning = tb_lockAngularX | tb_lockAngularY | tb_lockAngularZ;
  if ((body->properties.locks & turning) == turning) return b3Mat3_zero;

  tbSym3 i = body->mass.inertia;
  b3Matrix3 inertia = {{i.xx, i.xy, i.xz}, {i.xy, i.yy, i.yz}, {i.xz, i.yz, i.zz}};
  float trace = i.xx + i.yy + i.zz;
  if (trace > MAX_MOMENT) inertia = b3MulSM(MAX_MOMENT / trace, inertia);
  return b3AddMM(inertia, b3MulSM(MIN_MOMENT, b3Mat3_identity));
}

static void applyMass(const tbOfficialBody* body) {
  b3Body_SetMassData(body->id, (b3MassData){body->mass.mass, toB3Vec3(body->mass.center), inertiaOf(body)});
  // In v0.1.0, only this brings the inertia in world space up to date.
  b3Body_SetTransform(body->id, b3Body_GetPosition(body->id), b3Body_GetRotation(body->id));
}

// Box3D damps kinematic bodies too, which then fall short of their targets.
static float dampingOf(tbBodyType type, float damping) {
  return type == tb_dynamicBody ? damping : 0.0f;
}

void tbOfficial_CreateBody(tbBackendWorld* backend, int index, const tbBodyDef* def, const tbMassData* mass) {
  static const b3BodyType types[tb_bodyTypeCount] = {b3_staticBody, b3_kinematicBody, b3_dynamicBody};
  tbOfficialWorld* world = (tbOfficialWorld*)backend;
  const tbBodyProperties* properties = &def->properties;

  b3BodyDef bodyDef = b3DefaultBodyDef();
  bodyDef.type = types[def->type];
  bodyDef.position = toB3Vec3(def->state.transform.position);
  bodyDef.rotation = toB3Quat(def->state.transform.rotation);
  bodyDef.linearDamping = dampingOf(def->type, properties->linearDamping);
  bodyDef.angularDamping = dampingOf(def->type, properties->angularDamping);
  bodyDef.gravityScale = properties->gravityScale;
  bodyDef.sleepThreshold = sleepThresholdOf(&world->settings, def->type, mass->radius);
  bodyDef.userData = (void*)(intptr_t)index;
  if (def->type == tb_dynamicBody) {
    bodyDef.motionLocks = toB3Locks(properties->locks);
    bodyDef.isBullet = properties->isBullet;
  }

  tbInclude(world->bodies, index);
  tbBits_Include(&world->pushed, index);
  tbOfficialBody* body = bodyAt(backend, index);
  *body = (tbOfficialBody){
      .id = b3CreateBody(world->id, &bodyDef),
      .shapes = def->shapeCount > 0 ? tbAllocateZeroed((size_t)def->shapeCount * sizeof(b3ShapeId)) : NULL,
      .shapeCount = def->shapeCount,
      .type = def->type,
      .properties = *properties,
      .mass = *mass,
      .lastSoundTransform = def->state.transform,
  };
  for (int i = 0; i < def->shapeCount; i++) {
    body->shapes[i] = tbOfficial_CreateShape(body->id, &def->shapes[i], properties);
  }

  if (def->type == tb_staticBody) return;
  // This also measures the extents that sleep and continuous collision use.
  b3Body_ApplyMassFromShapes(body->id);
  if (def->type == tb_dynamicBody) applyMass(body);
  tbOfficial_SetVelocity(backend, index, def->state.linearVelocity, def->state.angularVelocity);
}

const b3JointId* tbOfficial_GetJoints(tbBackendWorld* backend, int index, int* count) {
  b3BodyId body = bodyAt(backend, index)->id;
  *count = b3Body_GetJointCount(body);
  b3JointId* joints = tbReserveBytes(((tbOfficialWorld*)backend)->scratch, (size_t)*count * sizeof(b3JointId));
  b3Body_GetJoints(body, joints, *count);
  return joints;
}

static bool wakeOwner(b3ShapeId shape, void* context) {
  (void)context;
  b3Body_SetAwake(b3Shape_GetBody(shape), true);
  return true;
}

static void wakeOverlapping(const tbOfficialBody* body) {
  b3QueryFilter everything = b3DefaultQueryFilter();
  everything.categoryBits = everything.maskBits = UINT64_MAX;
  b3World_OverlapAABB(b3Body_GetWorld(body->id), b3Body_ComputeAABB(body->id), everything, wakeOwner, NULL);
}

// Box3D's changes to a body mostly wake nothing, which would leave whatever lay on it asleep in the air.
static void wakeNeighbours(tbBackendWorld* backend, int index) {
  const tbOfficialBody* body = bodyAt(backend, index);
  b3Body_SetAwake(body->id, true);
  if (body->shapeCount > 0 && !body->properties.isSensor) wakeOverlapping(body);
  int count;
  const b3JointId* joints = tbOfficial_GetJoints(backend, index, &count);
  for (int i = 0; i < count; i++) b3Joint_WakeBodies(joints[i]);
}

void tbOfficial_DestroyBody(tbBackendWorld* backend, int index) {
  tbOfficialBody* body = bodyAt(backend, index);
  wakeNeighbours(backend, index);
  b3DestroyBody(body->id);
  tbFree(body->shapes);
  *body = (tbOfficialBody){0};
  tbBits_Remove(&((tbOfficialWorld*)backend)->pushed, index);
}

tbBodyState tbOfficial_GetState(const tbBackendWorld* backend, int index) {
  b3BodyId body = bodyAt(backend, index)->id;
  b3Transform transform = b3Body_GetTransform(body);
  return (tbBodyState){
      .transform = {fromB3Vec3(transform.p), fromB3Quat(transform.q)},
      .linearVelocity = fromB3Vec3(b3Body_GetLinearVelocity(body)),
      .angularVelocity = fromB3Vec3(b3Body_GetAngularVelocity(body)),
  };
}

// Saved state can lie far outside what any other call takes.
static Vec3 keptWithin(Vec3 v, float limit) {
  return (Vec3){clamp(v.x, -limit, limit), clamp(v.y, -limit, limit), clamp(v.z, -limit, limit)};
}

static void place(tbOfficialBody* body, tbTransform transform) {
  transform.position = keptWithin(transform.position, TB_BOX3D_MAX_POSITION);
  b3Body_SetTransform(body->id, toB3Vec3(transform.position), toB3Quat(transform.rotation));
  body->lastSoundTransform = transform;
}

void tbOfficial_ResetBody(tbBackendWorld* backend, int index, tbBodyState state) {
  tbOfficialBody* body = bodyAt(backend, index);
  b3Body_Disable(body->id);
  place(body, state.transform);
  b3Body_Enable(body->id);
  tbOfficial_SetVelocity(backend, index, state.linearVelocity, state.angularVelocity);
}

bool tbOfficial_IsAwake(const tbBackendWorld* backend, int index) {
  return b3Body_IsAwake(bodyAt(backend, index)->id);
}

void tbOfficial_SetAwake(tbBackendWorld* backend, int index, bool isAwake) {
  if (isAwake || ((tbOfficialWorld*)backend)->settings.enableSleep)
    b3Body_SetAwake(bodyAt(backend, index)->id, isAwake);
}

static bool haveSameMaterial(const tbBodyProperties* a, const tbBodyProperties* b) {
  return a->friction == b->friction && a->restitution == b->restitution && a->rollingResistance == b->rollingResistance;
}

void tbOfficial_SetProperties(tbBackendWorld* backend, int index, const tbBodyProperties* properties,
                              const tbMassData* mass) {
  tbOfficialBody* body = bodyAt(backend, index);
  tbBodyProperties old = body->properties;
  tbBodyState state = tbOfficial_GetState(backend, index);
  bool hasNewMass = old.mass != properties->mass || body->mass.inertia.xx != mass->inertia.xx;
  body->properties = *properties;
  body->mass = *mass;

  b3Body_SetLinearDamping(body->id, dampingOf(body->type, properties->linearDamping));
  b3Body_SetAngularDamping(body->id, dampingOf(body->type, properties->angularDamping));
  b3Body_SetGravityScale(body->id, properties->gravityScale);
  b3Body_SetAwake(body->id, true);
  if (body->type == tb_dynamicBody) b3Body_SetBullet(body->id, properties->isBullet);

  if (body->type == tb_dynamicBody && (old.locks != properties->locks || hasNewMass)) {
    // Setting the locks can replace the mass and its centre with Box3D's own.
    b3Body_SetMotionLocks(body->id, toB3Locks(properties->locks));
    applyMass(body);
    tbOfficial_SetVelocity(backend, index, state.linearVelocity, state.angularVelocity);
  }
  if (!haveSameMaterial(&old, properties)) {
    for (int i = 0; i < body->shapeCount; i++) tbOfficial_SetShapeMaterial(body->shapes[i], properties);
    // Box3D's contacts keep the material that they began with.
    if (b3Body_GetContactCapacity(body->id) > 0) tbOfficial_ResetBody(backend, index, state);
  }
}

void tbOfficial_SetFilters(tbBackendWorld* backend, int index, const tbFilter* filters) {
  const tbOfficialBody* body = bodyAt(backend, index);
  for (int i = 0; i < body->shapeCount; i++) tbOfficial_SetShapeFilter(body->shapes[i], filters[i]);
  b3Body_SetAwake(body->id, true);
  wakeOverlapping(body);
}

void tbOfficial_SetTransform(tbBackendWorld* backend, int index, tbTransform transform) {
  wakeNeighbours(backend, index);
  place(bodyAt(backend, index), transform);
  wakeNeighbours(backend, index);
}

void tbOfficial_SetVelocity(tbBackendWorld* backend, int index, Vec3 linear, Vec3 angular) {
  b3BodyId body = bodyAt(backend, index)->id;
  b3Body_SetLinearVelocity(body, toB3Vec3(keptWithin(linear, TB_BOX3D_MAX_SPEED)));
  b3Body_SetAngularVelocity(body, toB3Vec3(keptWithin(angular, TB_BOX3D_MAX_SPEED)));
}

void tbOfficial_ApplyImpulse(tbBackendWorld* backend, int index, Vec3 linear, Vec3 angular) {
  b3BodyId body = bodyAt(backend, index)->id;
  b3Body_ApplyLinearImpulseToCenter(body, toB3Vec3(linear), true);
  b3Body_ApplyAngularImpulse(body, toB3Vec3(angular), true);
  // A light body's spin can come out far too fast.
  tbBodyState state = tbOfficial_GetState(backend, index);
  tbOfficial_SetVelocity(backend, index, state.linearVelocity, state.angularVelocity);
}

void tbOfficial_ApplyForce(tbBackendWorld* backend, int index, Vec3 force, Vec3 torque, bool wakes) {
  tbOfficialBody* body = bodyAt(backend, index);
  body->force = add(body->force, force);
  body->torque = add(body->torque, torque);
  tbBits_Add(&((tbOfficialWorld*)backend)->pushed, index);
  if (wakes) b3Body_SetAwake(body->id, true);
}
