// What an engine supplies to implement engine.h: dynamics alone. The core owns ids, definitions, mass properties,
// queries, sensors and events, so an engine sees only plain indices, which are always live.
#pragma once

#include "core/bits.h"
#include "core/mass.h"
#include "engine.h"

typedef struct tbBackendWorld tbBackendWorld;
typedef struct tbThreadPool tbThreadPool;
typedef struct tbWriter tbWriter;
typedef struct tbReader tbReader;

typedef tbArray(tbContact) tbContactArray;

// Past anything that steps can reach, yet safe to compute with.
#define TB_MAX_SAVED_POSITION 1e16f

// What every engine saves of a body, and can restore.
typedef struct tbSavedBody {
  tbBodyState state;
  tbVec3 force, torque; // applied since the last step
  bool isAwake;
} tbSavedBody;

struct tbEngine {
  tbEngineInfo (*getInfo)(void);
  // What it holds besides the memory of core/array.h. May be NULL.
  size_t (*getAllocatedBytes)(void);

  tbBackendWorld* (*createWorld)(int simdLevel, const tbWorldSettings* settings);
  void (*destroyWorld)(tbBackendWorld* world);
  void (*setSettings)(tbBackendWorld* world, const tbWorldSettings* settings);
  int (*getAwakeDynamicCount)(const tbBackendWorld* world);
  // *scratch starts as NULL and is the engine's to keep between steps.
  void (*step)(void** scratch, tbThreadPool* pool, tbBackendWorld* const* worlds, int count);
  void (*destroyScratch)(void* scratch);
  // Adds the bodies that the last step moved. Called straight after the step.
  void (*markStepped)(const tbBackendWorld* world, tbBits* bodies);
  // Appends, once each, the points of the contacts in which a body of the set takes part; NULL means all. It fills
  // in only the indices of the ids. Contacts of a body since destroyed are left out.
  void (*listContacts)(const tbBackendWorld* world, const tbBits* bodies, tbContactArray* contacts);

  // A new index may lie far past all others. A sensor's shapes come with filters that collide with nothing.
  // Hulls and meshes outlive the body.
  void (*createBody)(tbBackendWorld* world, int body, const tbBodyDef* def, const tbMassData* mass);
  void (*destroyBody)(tbBackendWorld* world, int body);
  tbBodyState (*getState)(const tbBackendWorld* world, int body);
  bool (*isAwake)(const tbBackendWorld* world, int body);
  void (*setAwake)(tbBackendWorld* world, int body, bool isAwake);
  // The centre of mass and the radius never change.
  void (*setProperties)(tbBackendWorld* world, int body, const tbBodyProperties* properties, const tbMassData* mass);
  void (*setFilters)(tbBackendWorld* world, int body, const tbFilter* filters);
  void (*setTransform)(tbBackendWorld* world, int body, tbTransform transform);
  // The core has already taken out the parts along locked axes.
  void (*setVelocity)(tbBackendWorld* world, int body, tbVec3 linear, tbVec3 angular);
  // Both act at the centre of mass.
  void (*applyImpulse)(tbBackendWorld* world, int body, tbVec3 linear, tbVec3 angular);
  void (*applyForce)(tbBackendWorld* world, int body, tbVec3 force, tbVec3 torque, bool wakes);

  void (*createJoint)(tbBackendWorld* world, int joint, const tbJointDef* def);
  void (*destroyJoint)(tbBackendWorld* world, int joint);
  // The definition is whole, with its old type, bodies and frames.
  void (*tuneJoint)(tbBackendWorld* world, int joint, const tbJointDef* def);
  tbJointLoad (*getJointLoad)(const tbBackendWorld* world, int joint);

  tbSavedBody (*saveBody)(const tbBackendWorld* world, int body);
  // saved[i] is for body i, where `live` has it.
  void (*restoreBodies)(tbBackendWorld* world, const tbBits* live, const tbSavedBody* saved);
  // What else it takes to go on bit for bit. All three are NULL in an engine without tb_exactRestore.
  void (*saveExtras)(const tbBackendWorld* world, const tbBits* liveJoints, tbWriter* writer);
  bool (*checkExtras)(const tbBackendWorld* world, const tbBits* liveJoints, const tbSavedBody* saved,
                      tbReader* reader);
  // After restoreBodies, with bytes that have passed the check.
  void (*restoreExtras)(tbBackendWorld* world, const tbBits* liveJoints, tbReader* reader);
};

extern const tbEngine tb_embeddedEngine;
extern const tbEngine tb_officialEngine; // only in a build that links Box3D

#define TB_MAX_ENGINES 2
