// What an engine supplies to implement engine.h. The core owns ids and mass properties, so an engine sees
// only plain indices, which are dense and always live.
#pragma once

#include "core/mass.h"
#include "engine.h"

typedef struct tbBackendWorld tbBackendWorld;

struct tbEngine {
  tbEngineInfo (*getInfo)(void);

  tbBackendWorld* (*createWorld)(int simdLevel, const tbWorldSettings* settings);
  void (*destroyWorld)(tbBackendWorld* world);
  void (*setSettings)(tbBackendWorld* world, const tbWorldSettings* settings);
  int (*getAwakeDynamicCount)(const tbBackendWorld* world);
  // *scratch starts as NULL and is the engine's to keep between steps.
  void (*step)(void** scratch, tbBackendWorld* const* worlds, int count);
  void (*destroyScratch)(void* scratch);
  void (*readMovedStates)(const tbBackendWorld* world, tbBodyState* states);

  void (*createBody)(tbBackendWorld* world, int body, const tbBodyDef* def, const tbMassData* mass);
  void (*destroyBody)(tbBackendWorld* world, int body);
  tbBodyState (*getState)(const tbBackendWorld* world, int body);
  bool (*isAwake)(const tbBackendWorld* world, int body);
  void (*setAwake)(tbBackendWorld* world, int body, bool isAwake);
  void (*setProperties)(tbBackendWorld* world, int body, const tbBodyProperties* properties);
  void (*setFilter)(tbBackendWorld* world, int body, int shapeIndex, tbFilter filter);
  void (*setTransform)(tbBackendWorld* world, int body, tbTransform transform);
  void (*setVelocity)(tbBackendWorld* world, int body, tbVec3 linear, tbVec3 angular);
  // Both act at the centre of mass.
  void (*applyImpulse)(tbBackendWorld* world, int body, tbVec3 linear, tbVec3 angular);
  void (*applyForce)(tbBackendWorld* world, int body, tbVec3 force, tbVec3 torque);

  void (*createJoint)(tbBackendWorld* world, int joint, const tbJointDef* def);
  void (*destroyJoint)(tbBackendWorld* world, int joint);
};

extern const tbEngine tb_embeddedEngine;
extern const tbEngine tb_officialEngine; // only in a build that links Box3D

#define TB_MAX_ENGINES 2
