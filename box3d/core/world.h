// The part of a world that is the same for every engine.
#pragma once

#include "core/array.h"
#include "core/backend.h"

// Zero marks a free slot.
typedef uint32_t tbGeneration;

typedef struct tbBodySlot {
  tbGeneration generation;
  tbBodyType type;
  tbVec3 localCenter;
  int shapeCount;
  int jointCount;
} tbBodySlot;

typedef struct tbJointSlot {
  tbGeneration generation;
  int bodyA, bodyB;
} tbJointSlot;

struct tbWorld {
  const tbEngine* engine;
  tbBackendWorld* backend;
  float timeStep;
  tbGeneration lastGeneration;
  tbArray(tbBodySlot) bodies;
  tbArray(tbJointSlot) joints;
  tbIndexArray spareBodies;
  tbIndexArray spareJoints;
};

static inline tbGeneration tbNextGeneration(tbWorld* world) {
  if (++world->lastGeneration == 0) world->lastGeneration = 1;
  return world->lastGeneration;
}
