#include "query/history.h"

#include <string.h>

tbBodyPose tbGetBodyPose(const tbWorld* world, int body) {
  uint32_t generation = tbIdPool_At(&world->bodyIds, body).generation;
  return generation == 0 ? (tbBodyPose){0} : (tbBodyPose){generation, tbWorld_TransformAt(world, body)};
}

static bool areSame(tbBodyPose a, tbBodyPose b) {
  return memcmp(&a, &b, sizeof a) == 0;
}

void tbHistory_Start(tbHistory* history, const tbWorld* world) {
  tbResize(history->latest, world->bodyIds.generations.count);
  for (int body = 0; body < history->latest.count; body++) history->latest.items[body] = tbGetBodyPose(world, body);
  *tbAppend(history->ticks) = (tbPoseChangeArray){0};
  history->tick = world->tick;
}

void tbHistory_Destroy(tbHistory* history) {
  for (int i = 0; i < history->ticks.count; i++) tbFree(history->ticks.items[i].items);
  for (int i = 0; i < history->spares.count; i++) tbFree(history->spares.items[i].items);
  tbFree(history->ticks.items);
  tbFree(history->spares.items);
  tbFree(history->latest.items);
  *history = (tbHistory){0};
}

static tbPoseChangeArray* presentChanges(tbHistory* history) {
  return &history->ticks.items[history->ticks.count - 1];
}

void tbHistory_Note(tbHistory* history, const tbWorld* world, int body) {
  tbInclude(history->latest, body);
  tbBodyPose pose = tbGetBodyPose(world, body), *latest = &history->latest.items[body];
  if (areSame(pose, *latest)) return;
  tbPoseChangeArray* changes = presentChanges(history);
  *tbAppend(*changes) = (tbPoseChange){body, *latest};
  *latest = pose;
}

static int countTicksToKeep(const tbHistory* history, int length) {
  int kept = 0;
  for (int64_t changes = 0; kept < length && kept < history->ticks.count; kept++) {
    changes += history->ticks.items[history->ticks.count - 1 - kept].count;
    if (changes > TB_MAX_LOGGED_CHANGES) break;
  }
  return kept;
}

void tbHistory_Advance(tbHistory* history, int length) {
  int kept = countTicksToKeep(history, length), dropped = history->ticks.count - kept;
  tbPoseChangeArray* ticks = history->ticks.items;
  if (dropped > 0) *tbAppend(history->spares) = ticks[0];
  for (int i = 1; i < dropped; i++) tbFree(ticks[i].items);
  memmove(ticks, ticks + dropped, (size_t)kept * sizeof *ticks);
  history->ticks.count = kept;

  tbPoseChangeArray next =
      history->spares.count > 0 ? history->spares.items[--history->spares.count] : (tbPoseChangeArray){0};
  next.count = 0;
  *tbAppend(history->ticks) = next;
  history->tick++;
}

static int countMisplaced(const tbHistory* history, const tbWorld* world) {
  int count = 0;
  for (int body = 0; body < world->bodyIds.generations.count; body++) {
    count += !areSame(tbHistory_GetLatest(history, body), tbGetBodyPose(world, body));
  }
  return count;
}

static tbPoseChange takeLast(tbPoseChangeArray* changes) {
  return changes->items[--changes->count];
}

bool tbHistory_Rewind(tbHistory* history, const tbWorld* world) {
  if (world->tick > history->tick || world->tick <= history->tick - history->ticks.count) return false;
  for (; history->tick > world->tick; history->tick--, history->ticks.count--) {
    for (tbPoseChangeArray* changes = presentChanges(history); changes->count > 0;) {
      tbPoseChange change = takeLast(changes);
      history->latest.items[change.body] = change.before;
    }
    *tbAppend(history->spares) = *presentChanges(history);
  }

  // The state may have been saved before, among or after that tick's edits.
  int misplaced = countMisplaced(history, world);
  for (tbPoseChangeArray* changes = presentChanges(history); misplaced > 0 && changes->count > 0;) {
    tbPoseChange change = takeLast(changes);
    tbBodyPose pose = tbGetBodyPose(world, change.body), *latest = &history->latest.items[change.body];
    misplaced += areSame(*latest, pose) - areSame(change.before, pose);
    *latest = change.before;
  }
  return misplaced == 0;
}
