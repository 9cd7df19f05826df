// The one interface to rigid-body physics. Nothing above it knows which engine runs.
//
// Units are metres, kilograms, seconds and radians; vectors are in world space unless named local.
// Like Box3D's release build, these functions trust their arguments: the caller checks ids with the
// IsValid functions and keeps numbers finite and quaternions of unit length.
// One thread at a time may use a world or a workspace; separate ones are independent.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TB_MAX_BODIES (1 << 20)
#define TB_MAX_JOINTS (1 << 20)
#define TB_MAX_SHAPES_PER_BODY 1024

typedef struct tbVec3 {
  float x, y, z;
} tbVec3;

typedef struct tbQuat {
  float x, y, z, w;
} tbQuat;

typedef struct tbTransform {
  tbVec3 position;
  tbQuat rotation;
} tbTransform;

// Engines

typedef struct tbEngine tbEngine;

typedef enum tbCapability {
  tb_wideCones = 1 << 0,         // swing limits past 90 degrees
  tb_infinitePlanes = 1 << 1,    // a plane has no edge and no underside
  tb_angularSpeedLimit = 1 << 2, // tbWorldSettings.maxAngularSpeed acts
  tb_unlimitedWorlds = 1 << 3,   // more than 128 worlds in a process
  tb_selectableSimd = 1 << 4,    // a world can choose its SIMD level
} tbCapability;

typedef struct tbEngineInfo {
  const char* name;
  int version[3];
  uint32_t capabilities;
} tbEngineInfo;

// The engines built in, the default first. NULL past the last.
const tbEngine* tbGetEngine(int index);
tbEngineInfo tbEngine_GetInfo(const tbEngine* engine);

// The embedded engine's SIMD levels that this processor runs, the widest first. NULL past the last.
const char* tbGetSimdLevel(int index);

// Worlds

typedef struct tbWorld tbWorld;

typedef struct tbWorldSettings {
  tbVec3 gravity;
  float timeStep;
  int substepCount;
  float jointHertz;
  float jointDampingRatio;
  float maxLinearSpeed;
  float maxAngularSpeed;
  float restitutionThreshold; // slower impacts do not bounce
  // A body is still below sleepLinearSpeed + sleepAngularSpeed x its bounding radius.
  float sleepLinearSpeed;
  float sleepAngularSpeed;
  bool enableSleep;
  bool enableContinuous;
} tbWorldSettings;

// simdLevel indexes tbGetSimdLevel. Returns NULL when the engine has no room for another world.
tbWorld* tbCreateWorld(const tbEngine* engine, int simdLevel, const tbWorldSettings* settings);
void tbDestroyWorld(tbWorld* world);
void tbWorld_SetSettings(tbWorld* world, const tbWorldSettings* settings);
int tbWorld_GetAwakeDynamicCount(const tbWorld* world);

// Memory that a step needs only while it runs, so that many worlds can share it.
typedef struct tbWorkspace tbWorkspace;

tbWorkspace* tbCreateWorkspace(void);
void tbDestroyWorkspace(tbWorkspace* workspace);

// Advances each of several distinct worlds by its own time step. Neighbours in the list with equal settings
// share SIMD lanes; the bits of a world's result do not depend on its company.
void tbStepWorlds(tbWorkspace* workspace, tbWorld* const* worlds, int count);

// Shapes

typedef enum tbShapeType { tb_sphere, tb_capsule, tb_box, tb_plane, tb_shapeTypeCount } tbShapeType;

typedef struct tbSphere {
  tbVec3 center;
  float radius;
} tbSphere;

typedef struct tbCapsule {
  tbVec3 centerA, centerB;
  float radius;
} tbCapsule;

typedef struct tbBox {
  tbTransform frame;
  tbVec3 halfExtents;
} tbBox;

// Solid where dot(normal, point) <= offset. For static bodies only.
typedef struct tbPlane {
  tbVec3 normal;
  float offset;
} tbPlane;

typedef struct tbGeometry {
  tbShapeType type;
  union {
    tbSphere sphere;
    tbCapsule capsule;
    tbBox box;
    tbPlane plane;
  };
} tbGeometry;

// Two shapes collide when each one's mask holds the other's category, unless they share a non-zero family.
typedef struct tbFilter {
  uint64_t category;
  uint64_t mask;
  int32_t family;
} tbFilter;

typedef struct tbShapeDef {
  tbGeometry geometry; // in the body's frame
  tbFilter filter;
  bool isWeightless;
} tbShapeDef;

// Bodies

// The index is dense and is reused; the generation tells its users apart. All zeros is null.
typedef struct tbBodyId {
  int32_t index;
  uint32_t generation;
} tbBodyId;

typedef enum tbBodyType { tb_staticBody, tb_kinematicBody, tb_dynamicBody, tb_bodyTypeCount } tbBodyType;

typedef struct tbBodyProperties {
  float friction;          // a contact takes the geometric mean of its two bodies'
  float restitution;       // a contact takes the larger
  float rollingResistance; // a contact takes the larger; for spheres and capsules
  float linearDamping;
  float angularDamping;
  float gravityScale;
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
  float mass;               // spread evenly through the shapes that have weight; a dynamic body needs one
  const tbShapeDef* shapes; // copied; at least one
  int shapeCount;
} tbBodyDef;

// Returns null when the world holds TB_MAX_BODIES.
tbBodyId tbCreateBody(tbWorld* world, const tbBodyDef* def);
// The body's joints must be destroyed first.
void tbDestroyBody(tbWorld* world, tbBodyId body);
bool tbBody_IsValid(const tbWorld* world, tbBodyId body);
tbBodyType tbBody_GetType(const tbWorld* world, tbBodyId body);
int tbBody_GetShapeCount(const tbWorld* world, tbBodyId body);
int tbBody_GetJointCount(const tbWorld* world, tbBodyId body);
tbBodyState tbBody_GetState(const tbWorld* world, tbBodyId body);
bool tbBody_IsAwake(const tbWorld* world, tbBodyId body);

// Sleep is shared by all the bodies that touch or are jointed.
void tbBody_SetAwake(tbWorld* world, tbBodyId body, bool isAwake);
void tbBody_SetProperties(tbWorld* world, tbBodyId body, const tbBodyProperties* properties);
void tbBody_SetFilter(tbWorld* world, tbBodyId body, int shapeIndex, tbFilter filter);
void tbBody_SetTransform(tbWorld* world, tbBodyId body, tbTransform transform);
// For kinematic and dynamic bodies.
void tbBody_SetVelocity(tbWorld* world, tbBodyId body, tbVec3 linear, tbVec3 angular);
// Gives a kinematic body the velocity that takes it to the target in one step.
void tbBody_MoveTo(tbWorld* world, tbBodyId body, tbTransform target);

// For dynamic bodies. A NULL point is the centre of mass. Forces and torques last one step.
void tbBody_ApplyImpulse(tbWorld* world, tbBodyId body, tbVec3 impulse, const tbVec3* point);
void tbBody_ApplyAngularImpulse(tbWorld* world, tbBodyId body, tbVec3 impulse);
void tbBody_ApplyForce(tbWorld* world, tbBodyId body, tbVec3 force, const tbVec3* point);
void tbBody_ApplyTorque(tbWorld* world, tbBodyId body, tbVec3 torque);

// One more than the largest body index ever used.
int tbWorld_GetBodyIndexLimit(const tbWorld* world);
// Updates states[index] for each body that the last step moved. Call it straight after the step.
void tbWorld_ReadMovedStates(const tbWorld* world, tbBodyState* states);
void tbWorld_ReadAllStates(const tbWorld* world, tbBodyState* states);

// Joints

typedef struct tbJointId {
  int32_t index;
  uint32_t generation;
} tbJointId;

typedef enum tbJointType {
  tb_ballJoint,
  tb_hingeJoint,
  tb_filterJoint, // only keeps two bodies from colliding
  tb_jointTypeCount
} tbJointType;

// The frames' origins are held together. Twist is frame B's turn about its z axis, and swing is the angle
// between the two z axes. A hinge has no swing.
typedef struct tbJointDef {
  tbJointType type;
  tbBodyId bodyA, bodyB; // distinct
  tbTransform localFrameA, localFrameB;
  bool collideConnected;
  bool enableSwingLimit;
  bool enableTwistLimit;
  float maxSwing;
  float minTwist, maxTwist; // within 0.99 pi of zero
  float frictionTorque;
} tbJointDef;

// Returns null when the world holds TB_MAX_JOINTS.
tbJointId tbCreateJoint(tbWorld* world, const tbJointDef* def);
void tbDestroyJoint(tbWorld* world, tbJointId joint);
bool tbJoint_IsValid(const tbWorld* world, tbJointId joint);

#ifdef __cplusplus
}
#endif
