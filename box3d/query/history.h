// Where bodies were: their latest poses, and a log that undoes each change.
#pragma once

#include "core/world.h"

// Older ticks are dropped sooner than let the log pass this, which is 600 MB.
#define TB_MAX_LOGGED_CHANGES (1 << 24)

// All zeros where there is no body.
typedef struct tbBodyPose {
  uint32_t generation;
  tbTransform transform;
} tbBodyPose;

tbBodyPose tbGetBodyPose(const tbWorld* world, int body);

typedef struct tbPoseChange {
  int body;
  tbBodyPose before;
} tbPoseChange;

// What changed in one tick, in order: first the caller's edits, then the step that ended it.
typedef tbArray(tbPoseChange) tbPoseChangeArray;

// All zeros is one that has not started.
typedef struct tbHistory {
  tbArray(tbBodyPose) latest;        // by body
  tbArray(tbPoseChangeArray) ticks;  // the oldest first, and the present one last
  int64_t tick;                      // the present one
  tbArray(tbPoseChangeArray) spares; // of ticks dropped or undone, to use again
} tbHistory;

void tbHistory_Start(tbHistory* history, const tbWorld* world);
void tbHistory_Destroy(tbHistory* history);

static inline bool tbHistory_IsStarted(const tbHistory* history) {
  return history->ticks.count > 0;
}

static inline tbBodyPose tbHistory_GetLatest(const tbHistory* history, int body) {
  return body < history->latest.count ? history->latest.items[body] : (tbBodyPose){0};
}

// Logs where the body is now, if that has changed.
void tbHistory_Note(tbHistory* history, const tbWorld* world, int body);
// Begins the next tick, and keeps at most `length` before it.
void tbHistory_Advance(tbHistory* history, int length);

// Undoes the log as far as the moment when every body was as it is now, at the world's tick. Returns false if there
// was none, and the history is then of no use.
bool tbHistory_Rewind(tbHistory* history, const tbWorld* world);
