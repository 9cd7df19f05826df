// The part of a world that is the same for every engine.
#pragma once

#include "core/backend.h"
#include "core/events.h"
#include "core/ids.h"
#include "core/sparse_bits.h"

#define TB_MAX_KINEMATIC_SPEED 1e8f

typedef struct tbBodySlot {
  tbBodyType type;
  tbBodyProperties properties;
  tbVec3 localCenter;
  tbShapeDef* shapes; // with the filters that the caller gave, also for a sensor
  int shapeCount;
  int jointCount;
  float armature;
} tbBodySlot;

typedef struct tbQueries tbQueries;

struct tbWorld {
  const tbEngine* engine;
  tbBackendWorld* backend;
  tbWorldSettings settings;
  int64_t tick;

  tbIdPool bodyIds, jointIds;
  tbArray(tbBodySlot) bodies; // by index; meaningless where the index is free
  tbArray(tbJointDef) joints; // likewise
  tbBits sensors;
  tbBits breakableJoints;

  tbBits stepped;     // the bodies that the last step moved
  tbBits moved;       // since tbWorld_TakeMovedBodies
  tbSparseBits stale; // created, destroyed, moved or filtered anew since queries last caught up, which clear it

  tbEvents events;
  tbQueries* queries; // NULL until it is needed
};

static inline tbTransform tbWorld_TransformAt(const tbWorld* world, int body) {
  return world->engine->getState(world->backend, body).transform;
}

static inline bool tbFiltersCollide(const tbFilter* a, const tbFilter* b) {
  return (a->category & b->mask) != 0 && (b->category & a->mask) != 0 && (a->family == 0 || a->family != b->family);
}

static inline void tbWorld_ForgetContacts(tbWorld* world) {
  world->events.contacts.isListed = false;
}

static inline void tbWorld_MarkMoved(tbWorld* world, int body) {
  tbBits_Add(&world->moved, body);
  tbSparseBits_Add(&world->stale, body);
}

// Frees a slot's shapes, once the engine has let go of them.
void tbReleaseShapes(tbBodySlot* slot);

// Every contact point of the last step, once. Valid until the next call on the world.
const tbContactArray* tbWorld_ListContacts(tbWorld* world);
