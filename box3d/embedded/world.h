// The embedded engine's world, and the stages of its step.
//
// Every stage visits bodies, joints and pairs in order of index, so a result depends on the world's contents
// alone, never on the shape of a tree or the history of a pool.
#pragma once

#include "core/backend.h"
#include "embedded/collision/solid.h"
#include "embedded/collision/tree.h"

// Points nearer than this become constraints, which stop a body at the surface instead of after it.
#define TB_CONTACT_MARGIN 0.02f
// Joints can whip a limb up to speed within a step, so it looks further ahead for the scenery.
#define TB_LIMB_MARGIN 0.1f

typedef struct tbBody {
  tbBodyMotion motion;
  tbBodyType type;
  Vec3 travel; // where it expects to go in this step
  float turn;  // and through what angle
  float friction, restitution, rollingResistance;
  int firstShape;
  int firstJointEnd; // 2 x joint + side
  int jointCount;
  int nextSleeper; // a sleeping island is a ring
} tbBody;

typedef struct tbShape {
  tbSolid solid;
  tbBounds looseBounds; // its leaf's, with room to move before pairs are looked for again
  float armLength;      // how far a turn of one radian can move its surface
  int body;             // TB_NONE in a free slot
  int nextShape;
  tbGeometry geometry;
  int leaf;
  tbFilter filter;
} tbShape;

typedef struct tbJoint {
  tbJointMotion motion;
  int bodies[2];
  int nextEnds[2];
  bool isActive; // neither a free slot nor a mere filter
  bool collideConnected;
} tbJoint;

// Two shapes whose loose bounds overlap.
typedef struct tbPair {
  int shapeA, shapeB;
  int bodyA, bodyB;
  int manifold; // TB_NONE while they are apart
} tbPair;

typedef tbArray(tbPair) tbPairArray;

// Why a shape's pairs must be looked for again.
typedef enum tbShapeChange { tb_unchanged, tb_moved, tb_replaced } tbShapeChange;

typedef struct tbEmbeddedWorld {
  tbWorldSettings settings;
  tbSolveFunction* solve;
  tbArray(tbBody) bodies;
  tbArray(uint64_t) awakeBits; // a kinematic body is awake while it has a velocity
  tbIndexArray steppedBodies;  // those awake at the last step, in order
  tbArray(tbJoint) joints;

  tbArray(tbShape) shapes;
  tbIndexArray spareShapes;
  tbArray(uint8_t) shapeChanges; // a tbShapeChange for each shape
  tbIndexArray changedShapes;
  tbTree sceneryTree; // static and kinematic shapes
  tbTree dynamicTree;
  uint64_t dynamicCategories; // every category that a dynamic shape has had

  tbPairArray pairs; // in order of shapeA, then shapeB
  tbArray(tbManifold) manifolds;
  tbIndexArray spareManifolds;
} tbEmbeddedWorld;

static inline bool isAwake(const tbEmbeddedWorld* world, int body) {
  return world->awakeBits.items[body >> 6] >> (body & 63) & 1;
}

static inline void markAwake(tbEmbeddedWorld* world, int body, bool awake) {
  uint64_t bit = (uint64_t)1 << (body & 63);
  uint64_t* word = &world->awakeBits.items[body >> 6];
  *word = awake ? *word | bit : *word & ~bit;
}

static inline tbTransform transformOf(const tbBody* body) {
  return (tbTransform){body->motion.origin, body->motion.rotation};
}

static inline tbBodyState stateOf(const tbBody* body) {
  return (tbBodyState){transformOf(body), body->motion.linearVelocity, body->motion.angularVelocity};
}

// body.c
void tbEmbedded_CreateBody(tbBackendWorld* world, int body, const tbBodyDef* def, const tbMassData* mass);
void tbEmbedded_DestroyBody(tbBackendWorld* world, int body);
tbBodyState tbEmbedded_GetState(const tbBackendWorld* world, int body);
bool tbEmbedded_IsAwake(const tbBackendWorld* world, int body);
void tbEmbedded_SetAwake(tbBackendWorld* world, int body, bool isAwake);
void tbEmbedded_SetProperties(tbBackendWorld* world, int body, const tbBodyProperties* properties);
void tbEmbedded_SetFilter(tbBackendWorld* world, int body, int shapeIndex, tbFilter filter);
void tbEmbedded_SetTransform(tbBackendWorld* world, int body, tbTransform transform);
void tbEmbedded_SetVelocity(tbBackendWorld* world, int body, tbVec3 linear, tbVec3 angular);
void tbEmbedded_ApplyImpulse(tbBackendWorld* world, int body, tbVec3 linear, tbVec3 angular);
void tbEmbedded_ApplyForce(tbBackendWorld* world, int body, tbVec3 force, tbVec3 torque);

// joint.c
void tbEmbedded_CreateJoint(tbBackendWorld* world, int joint, const tbJointDef* def);
void tbEmbedded_DestroyJoint(tbBackendWorld* world, int joint);
bool tbJointsAllowCollision(const tbEmbeddedWorld* world, int bodyA, int bodyB);

// shape.c
int tbCreateShape(tbEmbeddedWorld* world, int body, const tbShapeDef* def);
void tbDestroyShape(tbEmbeddedWorld* world, int shape);
// Places a body's shapes afresh, and has their pairs looked for again.
void tbResetShapes(tbEmbeddedWorld* world, int body, tbShapeChange change);
// Places the stepped bodies' shapes, and makes their bounds cover the coming step.
void tbSweepShapes(tbEmbeddedWorld* world);

// sleep.c
void tbWakeBody(tbEmbeddedWorld* world, int body);
// Wakes whatever may be resting on the body or hanging from it, and the body itself.
void tbWakeAround(tbEmbeddedWorld* world, int body);
void tbPutIslandToSleep(tbEmbeddedWorld* world, const int* bodies, int count);
void tbPutBodyToSleep(tbEmbeddedWorld* world, int body);
// Fills steppedBodies.
void tbListAwakeBodies(tbEmbeddedWorld* world);

// pairs.c
typedef struct tbPairScratch {
  tbIndexArray found;
  tbArray(uint64_t) keys;
  tbArray(uint64_t) sortedKeys;
  tbPairArray merged;
} tbPairScratch;

void tbUpdatePairs(tbEmbeddedWorld* world, tbPairScratch* scratch);
const tbPair* tbFindPair(const tbEmbeddedWorld* world, int shapeA, int shapeB);

// contacts.c
// Returns whether a contact or a joint woke any body.
bool tbUpdateContacts(tbEmbeddedWorld* world);
void tbReleaseManifold(tbEmbeddedWorld* world, tbPair* pair);

// step.c
void tbEmbedded_Step(void** scratch, tbBackendWorld* const* worlds, int count);
void tbEmbedded_DestroyScratch(void* scratch);
