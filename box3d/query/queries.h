// What a world keeps for queries. Each part starts when it is first needed, and catches up only when it is used.
#pragma once

#include "core/sparse_bits.h"
#include "query/history.h"
#include "query/index.h"

// An index of the world at one moment.
typedef struct tbView {
  bool isStarted;
  tbIndex index;
  tbSparseBits outdated; // the bodies to set again before the next search
} tbView;

// The view of the past tick that was last asked for.
typedef struct tbPast {
  tbView view;
  int64_t tick;              // or TB_NONE
  tbArray(tbBodyPose) poses; // by body
  tbSparseBits displaced;    // the bodies whose poses may not be their latest
} tbPast;

// What the sensors overlapped when they last looked.
typedef struct tbSensing {
  bool isStarted;
  tbSorter pairs; // keyed as tbKeyOfPair, with the visitor for a value
  tbSparseBits changed;
} tbSensing;

struct tbQueries {
  tbView present;
  tbPast past;
  tbHistory history;
  tbSparseBits unrecorded; // the bodies that the history has yet to note
  tbSensing sensing;

  // These serve one query at a time.
  tbSparseBits ignored, found;
  tbArray(tbBodyId) overlapping;
};

// For that many searches. After this, world->queries exists.
const tbIndex* tbQueries_GetIndex(tbWorld* world, int ticksAgo, int searchCount);
