// Events come of comparing the pairs of bodies that touch, or overlap a sensor, with those of the step before.
#pragma once

#include "core/backend.h"

typedef struct tbBodyPair {
  tbBodyId a, b;
  bool wasHit; // in the last step
} tbBodyPair;

// In order of a's index, then b's.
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
} tbEvents;
