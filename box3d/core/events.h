// Events come of comparing the pairs of bodies that touch, or overlap a sensor, with those of the step before.
#pragma once

#include "core/backend.h"
#include "core/sort.h"

typedef struct tbBodyPair {
  tbBodyId a, b;
  bool wasHit; // in the last step
} tbBodyPair;

static inline uint64_t tbKeyOfPair(const tbBodyPair* pair) {
  return (uint64_t)pair->a.index << 32 | (uint64_t)pair->b.index;
}

// In order of their keys.
typedef tbArray(tbBodyPair) tbBodyPairArray;

// The last step's contact points, listed when first asked for.
typedef struct tbContactList {
  bool isListed;
  tbContactArray all;
  tbIndexArray firstOfBody, nextOfEnd; // an end is 2 x contact + side
  tbContactArray ofBody;
} tbContactList;

typedef struct tbEvents {
  tbArray(tbEvent) list;
  tbBodyPairArray touching; // a has the lower index
  tbBodyPairArray sensed;   // a is the sensor
  tbContactList contacts;
  tbBodyPairArray found;
  tbSorter sorter;
} tbEvents;

// Call straight after a step.
void tbFindEvents(tbWorld* world);
// Call when contact events are switched on or off. What already touches does not then begin.
void tbResetContactEvents(tbWorld* world);
void tbDestroyEvents(tbEvents* events);

static inline tbBodyPair tbPairOfContact(const tbContact* contact) {
  bool isInOrder = contact->bodyA.index < contact->bodyB.index;
  return isInOrder ? (tbBodyPair){contact->bodyA, contact->bodyB, false}
                   : (tbBodyPair){contact->bodyB, contact->bodyA, false};
}

// The engine's contacts for a set of bodies, or for all if it is NULL, with whole ids.
void tbWorld_AppendContacts(const tbWorld* world, const tbBits* bodies, tbContactArray* contacts);
// Leaves one entry for each pair of bodies that touch, in order, whose value is the contact that closed fastest.
void tbSortTouchingContacts(const tbContactArray* contacts, tbSorter* sorter);
