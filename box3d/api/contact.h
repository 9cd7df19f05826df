// What touched in the last step, and the events that steps leave.
#pragma once

#include "api/world.h"

// A point nearer than this is touching, and so is one that pushed.
#define TB_TOUCHING_GAP 0.005f

typedef struct tbContact {
  tbBodyId bodyA, bodyB;
  tbVec3 point;
  tbVec3 normal;            // from A to B
  float separation;         // negative in an overlap
  float normalImpulse;      // N s, of the last substep
  float totalNormalImpulse; // of the whole step
  float normalVelocity;     // before the step; negative when closing
} tbContact;

static inline bool tbContact_IsTouching(const tbContact* contact) {
  return contact->separation < TB_TOUCHING_GAP || contact->totalNormalImpulse > 0.0f;
}

// The body's contact points, touching or nearly, with the body as B. Valid until the next call on the world.
const tbContact* tbBody_GetContacts(tbWorld* world, tbBodyId body, int* count);

typedef struct tbContactCounts {
  int movingPairs;     // pairs of touching bodies of which neither is static
  int bodiesOnStatics; // bodies that touch a static one
} tbContactCounts;

tbContactCounts tbWorld_CountContacts(tbWorld* world);

typedef enum tbEventType {
  tb_contactBegan, // two bodies, however many of their shapes touch
  tb_contactEnded, // either body may have been destroyed
  tb_contactHit,
  tb_sensorEntered, // body A is the sensor
  tb_sensorLeft,    // either body may have been destroyed
  tb_jointBroke,    // the joint has been destroyed
} tbEventType;

typedef struct tbEvent {
  tbEventType type;
  int64_t tick; // the world's tick after the step that left it
  tbBodyId bodyA, bodyB;
  tbJointId joint;
  // For began and hit: at the point that closed fastest, with the normal from A to B.
  tbVec3 point, normal;
  float speed; // of closing
} tbEvent;

// The last step's events, in a repeatable order. Valid until the next step or restore.
const tbEvent* tbWorld_GetEvents(const tbWorld* world, int* count);
