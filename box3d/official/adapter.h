// The adapter to an installed Box3D: commit 30c67b5 or tag v0.1.0, in single precision.
#pragma once

#include <box3d/box3d.h>

#include "core/array.h"
#include "core/backend.h"
#include "core/scalar.h"

#ifdef BOX3D_DOUBLE_PRECISION
#error "tumblebone needs a single-precision Box3D"
#endif

// Box3D checks nothing, so each component of a position or a velocity is kept within these.
#define TB_BOX3D_MAX_POSITION 1e6f
#define TB_BOX3D_MAX_SPEED 1e9f

typedef struct tbOfficialBody {
  b3BodyId id;       // null in a free slot
  b3ShapeId* shapes; // null for a mesh of which Box3D kept no triangle
  int shapeCount;
  tbBodyType type;
  tbBodyProperties properties;
  tbMassData mass;
  tbTransform lastSoundTransform; // where it goes back to if it runs away
  Vec3 force, torque;             // held here until the step, since Box3D cannot give them back
} tbOfficialBody;

typedef struct tbOfficialJoint {
  b3JointId id; // null in a free slot
  tbJointDef def;
} tbOfficialJoint;

typedef struct tbOfficialWorld {
  b3WorldId id;
  tbWorldSettings settings;
  int threadLimit;
  tbArray(tbOfficialBody) bodies;
  tbArray(tbOfficialJoint) joints;
  tbBits pushed;     // the bodies with a force or a torque
  tbBuffer* scratch; // for the lists that Box3D fills, also in calls that change nothing
} tbOfficialWorld;

static inline b3Vec3 toB3Vec3(Vec3 v) {
  return (b3Vec3){v.x, v.y, v.z};
}

static inline b3Quat toB3Quat(Quat q) {
  return (b3Quat){{q.x, q.y, q.z}, q.w};
}

static inline b3Transform toB3Transform(tbTransform t) {
  return (b3Transform){toB3Vec3(t.position), toB3Quat(t.rotation)};
}

static inline Vec3 fromB3Vec3(b3Vec3 v) {
  return (Vec3){v.x, v.y, v.z};
}

static inline Quat fromB3Quat(b3Quat q) {
  return (Quat){q.v.x, q.v.y, q.v.z, q.s};
}

static inline tbOfficialBody* bodyAt(const tbBackendWorld* world, int index) {
  return &((const tbOfficialWorld*)world)->bodies.items[index];
}

static inline int indexOf(b3BodyId body) {
  return (int)(intptr_t)b3Body_GetUserData(body);
}

// Written this way round so that NaN fails.
static inline bool isWithin(Vec3 v, float limit) {
  return fabsf(v.x) <= limit && fabsf(v.y) <= limit && fabsf(v.z) <= limit;
}

// A slow platform must not fall asleep.
static inline float sleepThresholdOf(const tbWorldSettings* settings, tbBodyType type, float radius) {
  return type == tb_kinematicBody ? 0.0f : settings->sleepLinearSpeed + settings->sleepAngularSpeed * radius;
}

// world.c. Guards what all threads share: Box3D's table of worlds, and the twins of hulls and meshes.
void tbOfficial_Lock(void);
void tbOfficial_Unlock(void);

// hull.c. The caller owns the result.
b3HullData* tbOfficial_ConvertHull(const tbHull* hull);

// shape.c
b3ShapeId tbOfficial_CreateShape(b3BodyId body, const tbShapeDef* shape, const tbBodyProperties* properties);
void tbOfficial_SetShapeMaterial(b3ShapeId shape, const tbBodyProperties* properties);
void tbOfficial_SetShapeFilter(b3ShapeId shape, tbFilter filter);

// body.c
void tbOfficial_CreateBody(tbBackendWorld* world, int body, const tbBodyDef* def, const tbMassData* mass);
void tbOfficial_DestroyBody(tbBackendWorld* world, int body);
tbBodyState tbOfficial_GetState(const tbBackendWorld* world, int body);
bool tbOfficial_IsAwake(const tbBackendWorld* world, int body);
void tbOfficial_SetAwake(tbBackendWorld* world, int body, bool isAwake);
void tbOfficial_SetProperties(tbBackendWorld* world, int body, const tbBodyProperties* properties,
                              const tbMassData* mass);
void tbOfficial_SetFilters(tbBackendWorld* world, int body, const tbFilter* filters);
void tbOfficial_SetTransform(tbBackendWorld* world, int body, tbTransform transform);
void tbOfficial_SetVelocity(tbBackendWorld* world, int body, tbVec3 linear, tbVec3 angular);
void tbOfficial_ApplyImpulse(tbBackendWorld* world, int body, tbVec3 linear, tbVec3 angular);
void tbOfficial_ApplyForce(tbBackendWorld* world, int body, tbVec3 force, tbVec3 torque, bool wakes);
// Valid until the world's scratch is next used.
const b3JointId* tbOfficial_GetJoints(tbBackendWorld* world, int body, int* count);
// Gives a body a state, and none of the contacts that it had.
void tbOfficial_ResetBody(tbBackendWorld* world, int body, tbBodyState state);

// joint.c
void tbOfficial_CreateJoint(tbBackendWorld* world, int joint, const tbJointDef* def);
void tbOfficial_DestroyJoint(tbBackendWorld* world, int joint);
void tbOfficial_TuneJoint(tbBackendWorld* world, int joint, const tbJointDef* def);
// Makes a joint anew, without the impulses that it had built up.
void tbOfficial_ResetJoint(tbBackendWorld* world, int joint);

// six_axis.c. The joint of another type that stands in for a six-axis one.
tbJointDef tbOfficial_NearestJoint(const tbBackendWorld* world, const tbJointDef* def);

// load.c
tbJointLoad tbOfficial_GetJointLoad(const tbBackendWorld* world, int joint);

// contact.c
void tbOfficial_ListContacts(const tbBackendWorld* world, const tbBits* bodies, tbContactArray* contacts);

// step.c
void tbOfficial_Step(void** scratch, tbThreadPool* pool, tbBackendWorld* const* worlds, int count);
void tbOfficial_MarkStepped(const tbBackendWorld* world, tbBits* bodies);

// state.c
tbSavedBody tbOfficial_SaveBody(const tbBackendWorld* world, int body);
void tbOfficial_RestoreBodies(tbBackendWorld* world, const tbBits* live, const tbSavedBody* saved);
