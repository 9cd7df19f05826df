// Rigid bodies.
#pragma once

#include "api/shape.h"
#include "api/world.h"

#define TB_MAX_BODIES (1 << 20)
#define TB_MAX_SHAPES_PER_BODY 1024

typedef enum tbBodyType { tb_staticBody, tb_kinematicBody, tb_dynamicBody, tb_bodyTypeCount } tbBodyType;

// Along and about the world's axes.
typedef enum tbAxisLock {
  tb_lockLinearX = 1 << 0,
  tb_lockLinearY = 1 << 1,
  tb_lockLinearZ = 1 << 2,
  tb_lockAngularX = 1 << 3,
  tb_lockAngularY = 1 << 4,
  tb_lockAngularZ = 1 << 5,
  tb_allLocks = (1 << 6) - 1,
} tbAxisLock;

typedef struct tbBodyProperties {
  float mass;              // spread evenly through the shapes that have weight; a dynamic body needs one
  float friction;          // a contact takes the geometric mean of its two bodies'
  float restitution;       // a contact takes the larger
  float rollingResistance; // a contact takes the larger; torque over normal force and radius, for round shapes
  float linearDamping;     // per second: a velocity decays about as exp(-damping x time)
  float angularDamping;    // likewise
  float gravityScale;
  uint32_t locks; // tbAxisLock bits, for a dynamic body
  bool isBullet;  // continuous collision against everything, moving bodies too
  bool isSensor;  // collides with nothing, and reports what overlaps it
} tbBodyProperties;

typedef struct tbBodyState {
  tbTransform transform;
  tbVec3 linearVelocity; // of the centre of mass
  tbVec3 angularVelocity;
} tbBodyState;

typedef struct tbBodyDef {
  tbBodyType type;
  tbBodyState state;
  tbBodyProperties properties;
  const tbShapeDef* shapes; // copied
  int shapeCount;           // a static or kinematic body with none is an anchor for joints
} tbBodyDef;

typedef struct tbSym3 {
  float xx, yy, zz, xy, xz, yz;
} tbSym3;

typedef struct tbMassData {
  float mass;     // zero unless the body is dynamic
  tbVec3 center;  // in the body's frame
  tbSym3 inertia; // kg m^2 about the centre, along the body's axes
  float radius;   // of the sphere about the centre that holds every shape
} tbMassData;

// Returns null when the world holds TB_MAX_BODIES.
tbBodyId tbCreateBody(tbWorld* world, const tbBodyDef* def);
// Brings back a body of a saved state under its old id. Returns false if the id is null or its index is taken.
bool tbRecreateBody(tbWorld* world, tbBodyId body, const tbBodyDef* def);
// The body's joints must be destroyed first.
void tbDestroyBody(tbWorld* world, tbBodyId body);
bool tbBody_IsValid(const tbWorld* world, tbBodyId body);
tbBodyType tbBody_GetType(const tbWorld* world, tbBodyId body);
int tbBody_GetShapeCount(const tbWorld* world, tbBodyId body);
int tbBody_GetJointCount(const tbWorld* world, tbBodyId body);
tbBodyState tbBody_GetState(const tbWorld* world, tbBodyId body);
tbMassData tbBody_GetMassData(const tbWorld* world, tbBodyId body);
bool tbBody_IsAwake(const tbWorld* world, tbBodyId body);

// Sleep is shared by all the bodies that touch or are jointed.
void tbBody_SetAwake(tbWorld* world, tbBodyId body, bool isAwake);
void tbBody_SetProperties(tbWorld* world, tbBodyId body, const tbBodyProperties* properties);
// Adds inertia about every axis of a dynamic body, in place of what it added before. tbBody_GetMassData and saved
// states leave it out.
void tbBody_SetArmature(tbWorld* world, tbBodyId body, float inertia);
// One filter for each of the body's shapes.
void tbBody_SetFilters(tbWorld* world, tbBodyId body, const tbFilter* filters);
void tbBody_SetTransform(tbWorld* world, tbBodyId body, tbTransform transform);
// For kinematic and dynamic bodies.
void tbBody_SetVelocity(tbWorld* world, tbBodyId body, tbVec3 linear, tbVec3 angular);
// Gives a kinematic body the velocity that takes it to the target in that time.
void tbBody_MoveTo(tbWorld* world, tbBodyId body, tbTransform target, float seconds);

// For dynamic bodies. A NULL point is the centre of mass. Forces and torques last one step.
void tbBody_ApplyImpulse(tbWorld* world, tbBodyId body, tbVec3 impulse, const tbVec3* point);
void tbBody_ApplyAngularImpulse(tbWorld* world, tbBodyId body, tbVec3 impulse);
void tbBody_ApplyForce(tbWorld* world, tbBodyId body, tbVec3 force, const tbVec3* point);
void tbBody_ApplyTorque(tbWorld* world, tbBodyId body, tbVec3 torque);
// A force at the centre of mass and a torque that, like gravity, let the body fall asleep. A sleeper ignores them.
void tbBody_ApplyLoad(tbWorld* world, tbBodyId body, tbVec3 force, tbVec3 torque);

// More than every body index in use. It never falls.
int tbWorld_GetBodyIndexLimit(const tbWorld* world);
// Updates states[index] for each body that the last step moved. Call it straight after the step.
void tbWorld_ReadSteppedStates(const tbWorld* world, tbBodyState* states);
void tbWorld_ReadAllStates(const tbWorld* world, tbBodyState* states);
// Lists, in order, the indices of the bodies created, stepped, teleported or restored since the last call, and
// returns how many. Needs room for tbWorld_GetBodyIndexLimit.
int tbWorld_TakeMovedBodies(tbWorld* world, int32_t* indices);
