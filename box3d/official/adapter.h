// The adapter to an installed Box3D: commit 30c67b5 or tag v0.1.0, in single precision.
#pragma once

#include <box3d/box3d.h>

#include "core/array.h"
#include "core/backend.h"

#ifdef BOX3D_DOUBLE_PRECISION
#error "tumblebone needs a single-precision Box3D"
#endif

typedef struct tbOfficialBody {
  b3BodyId id; // null in a free slot
  b3ShapeId* shapes;
  int shapeCount;
  float radius;
} tbOfficialBody;

typedef struct tbOfficialWorld {
  b3WorldId id;
  tbWorldSettings settings;
  tbArray(tbOfficialBody) bodies;
  tbArray(b3JointId) joints; // null in a free slot
} tbOfficialWorld;

static inline b3Vec3 toB3Vec3(tbVec3 v) {
  return (b3Vec3){v.x, v.y, v.z};
}

static inline b3Quat toB3Quat(tbQuat q) {
  return (b3Quat){{q.x, q.y, q.z}, q.w};
}

static inline b3Transform toB3Transform(tbTransform t) {
  return (b3Transform){toB3Vec3(t.position), toB3Quat(t.rotation)};
}

static inline tbVec3 fromB3Vec3(b3Vec3 v) {
  return (tbVec3){v.x, v.y, v.z};
}

// A slow platform must not fall asleep.
static inline float sleepThresholdOf(const tbWorldSettings* settings, b3BodyType type, float radius) {
  return type == b3_kinematicBody ? 0.0f : settings->sleepLinearSpeed + settings->sleepAngularSpeed * radius;
}

// Box3D's contacts keep the material and the filtering that they began with.
void tbOfficial_RenewContacts(b3BodyId body);

void tbOfficial_CreateBody(tbBackendWorld* world, int body, const tbBodyDef* def, const tbMassData* mass);
void tbOfficial_DestroyBody(tbBackendWorld* world, int body);
tbBodyState tbOfficial_GetState(const tbBackendWorld* world, int body);
bool tbOfficial_IsAwake(const tbBackendWorld* world, int body);
void tbOfficial_SetAwake(tbBackendWorld* world, int body, bool isAwake);
void tbOfficial_SetProperties(tbBackendWorld* world, int body, const tbBodyProperties* properties);
void tbOfficial_SetFilter(tbBackendWorld* world, int body, int shapeIndex, tbFilter filter);
void tbOfficial_SetTransform(tbBackendWorld* world, int body, tbTransform transform);
void tbOfficial_SetVelocity(tbBackendWorld* world, int body, tbVec3 linear, tbVec3 angular);
void tbOfficial_ApplyImpulse(tbBackendWorld* world, int body, tbVec3 linear, tbVec3 angular);
void tbOfficial_ApplyForce(tbBackendWorld* world, int body, tbVec3 force, tbVec3 torque);

void tbOfficial_CreateJoint(tbBackendWorld* world, int joint, const tbJointDef* def);
void tbOfficial_DestroyJoint(tbBackendWorld* world, int joint);
