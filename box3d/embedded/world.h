// The embedded engine's world, and the stages of its step.
//
// Every stage visits bodies, joints and pairs in order of index, and only a shape's tight bounds decide whether it
// makes a contact. So a result depends on what a snapshot holds, never on the shape of a tree or on a pool's history.
#pragma once

#include "core/sort.h"
#include "embedded/body.h"
#include "embedded/collision/tree.h"
#include "embedded/joint.h"

// Two shapes whose loose bounds overlap. B is dynamic; if both are, it has the higher id.
typedef struct tbPair {
  int shapeA, shapeB;
  int manifold; // the first; TB_NONE while they are apart
  // Of its manifold if it has just one, else zero. This spares later stages a trip to memory.
  int lonePointCount;
} tbPair;

typedef tbArray(tbPair) tbPairArray;

static inline uint64_t keyOfPair(const tbPair* pair) {
  return (uint64_t)pair->shapeB << 32 | (uint64_t)pair->shapeA;
}

// Why a body's pairs must be looked for again. One that is replaced also loses its contacts.
typedef enum tbChange { tb_unchanged, tb_moved, tb_replaced } tbChange;

typedef struct tbEmbeddedWorld {
  tbWorldSettings settings;
  tbSolveFunction* solve;
  tbArray(tbBody) bodies;
  tbBits awake;               // a kinematic body is awake while it has a velocity
  tbIndexArray steppedBodies; // those awake at the last step, in order
  bool areShapesBehind;       // awake bodies have moved since their shapes were placed
  tbArray(tbJoint) joints;

  tbArray(uint8_t) changes; // a tbChange for each body
  tbIndexArray changedBodies;
  tbTree sceneryTree; // static and kinematic shapes
  tbTree dynamicTree;
  uint64_t dynamicCategories; // every category that a dynamic shape has had

  tbPairArray pairs; // in order of their keys
  tbArray(tbManifold) manifolds;
  tbIndexArray spareManifolds;
} tbEmbeddedWorld;

static inline bool isAwake(const tbEmbeddedWorld* world, int body) {
  return tbBits_Has(&world->awake, body);
}

static inline bool isDynamic(const tbEmbeddedWorld* world, int body) {
  return world->bodies.items[body].type == tb_dynamicBody;
}

static inline const tbShape* shapeAt(const tbEmbeddedWorld* world, int shape) {
  return &world->bodies.items[bodyOfShape(shape)].shapes[indexInBody(shape)];
}

static inline tbChange changeOfPair(const tbEmbeddedWorld* world, const tbPair* pair) {
  uint8_t a = world->changes.items[bodyOfShape(pair->shapeA)], b = world->changes.items[bodyOfShape(pair->shapeB)];
  return (tbChange)(a > b ? a : b);
}

// Whether it has manifolds, and they are of these bodies as they now stand.
static inline bool isInContact(const tbEmbeddedWorld* world, const tbPair* pair) {
  return pair->manifold != TB_NONE && changeOfPair(world, pair) != tb_replaced;
}

// body.c
void tbEmbedded_CreateBody(tbBackendWorld* world, int body, const tbBodyDef* def, const tbMassData* mass);
void tbEmbedded_DestroyBody(tbBackendWorld* world, int body);
tbBodyState tbEmbedded_GetState(const tbBackendWorld* world, int body);
bool tbEmbedded_IsAwake(const tbBackendWorld* world, int body);
void tbEmbedded_SetAwake(tbBackendWorld* world, int body, bool isAwake);
void tbEmbedded_SetProperties(tbBackendWorld* world, int body, const tbBodyProperties* properties,
                              const tbMassData* mass);
void tbEmbedded_SetFilters(tbBackendWorld* world, int body, const tbFilter* filters);
void tbEmbedded_SetTransform(tbBackendWorld* world, int body, tbTransform transform);
void tbEmbedded_SetVelocity(tbBackendWorld* world, int body, tbVec3 linear, tbVec3 angular);
void tbEmbedded_ApplyImpulse(tbBackendWorld* world, int body, tbVec3 linear, tbVec3 angular);
void tbEmbedded_ApplyForce(tbBackendWorld* world, int body, tbVec3 force, tbVec3 torque, bool wakes);
void tbPlaceBody(tbBody* body, tbTransform transform);

// joint.c
bool tbJointsAllowCollision(const tbEmbeddedWorld* world, int bodyA, int bodyB);

// shape.c
void tbCreateShapes(tbEmbeddedWorld* world, int body, const tbBodyDef* def);
void tbDestroyShapes(tbEmbeddedWorld* world, int body);
void tbMarkChanged(tbEmbeddedWorld* world, int body, tbChange change);
// Places a body's shapes as if at rest, and has their pairs looked for again.
void tbResetShapes(tbEmbeddedWorld* world, int body, tbChange change);
// Places the shapes of those bodies that are in the range, and makes their bounds cover the coming step. Appends the
// bodies whose leaves must then be moved.
void tbSweepShapes(tbEmbeddedWorld* world, const tbBits* bodies, tbRange range, tbIndexArray* escaped);
// Gives a body's shapes new loose bounds, and has their pairs looked for again.
void tbMoveLeaves(tbEmbeddedWorld* world, int body, tbChange change);
// Between steps, makes every shape's bounds those of its body at rest.
void tbCatchUpShapes(tbEmbeddedWorld* world);

// sleep.c
void tbWakeBody(tbEmbeddedWorld* world, int body);
// Wakes whatever may be resting on the body or hanging from it, and the body itself.
void tbWakeAround(tbEmbeddedWorld* world, int body);
void tbPutIslandToSleep(tbEmbeddedWorld* world, const int* bodies, int count);
void tbPutBodyToSleep(tbEmbeddedWorld* world, int body);

// pairs.c
typedef struct tbPairScratch {
  tbIndexArray found;
  tbSorter sorter;
  tbPairArray merged;
} tbPairScratch;

// Pairs are updated by these four, in order. The range is of `changedBodies`.
void tbRefreshTrees(tbEmbeddedWorld* world);
void tbFindPairs(const tbEmbeddedWorld* world, tbRange range, tbPairScratch* scratch);
void tbMergePairScratch(const tbEmbeddedWorld* world, tbPairScratch* from, tbPairScratch* to);
void tbCommitPairs(tbEmbeddedWorld* world, tbPairScratch* scratch);
// The first pair in which B is this body or a later one.
int tbFirstPairFrom(const tbEmbeddedWorld* world, int bodyB);
void tbDestroyPairScratch(tbPairScratch* scratch);

// tunnelling.c
// After the solver, puts back the bodies that have gone through static scenery. The range is of `steppedBodies`.
void tbUndoTunnelling(tbEmbeddedWorld* world, tbRange range);

// report.c
void tbEmbedded_ListContacts(const tbBackendWorld* world, const tbBits* bodies, tbContactArray* contacts);

// state.c
tbSavedBody tbEmbedded_SaveBody(const tbBackendWorld* world, int body);
void tbEmbedded_RestoreBodies(tbBackendWorld* world, const tbBits* live, const tbSavedBody* saved);
void tbEmbedded_SaveExtras(const tbBackendWorld* world, const tbBits* liveJoints, tbWriter* writer);
bool tbEmbedded_CheckExtras(const tbBackendWorld* world, const tbBits* liveJoints, const tbSavedBody* saved,
                            tbReader* reader);
void tbEmbedded_RestoreExtras(tbBackendWorld* world, const tbBits* liveJoints, tbReader* reader);

// step.c
void tbEmbedded_Step(void** scratch, tbThreadPool* pool, tbBackendWorld* const* worlds, int count);
void tbEmbedded_DestroyScratch(void* scratch);
