#include "query/queries.h"

#include "query/hooks.h"

// Hands the world's changes on to the parts that have started.
static tbQueries* collectChanges(tbWorld* world) {
  if (world->queries == NULL) world->queries = tbAllocateZeroed(sizeof *world->queries);
  tbQueries* queries = world->queries;
  if (queries->present.isStarted) tbSparseBits_Unite(&queries->present.outdated, &world->stale);
  if (queries->past.view.isStarted) tbSparseBits_Unite(&queries->past.view.outdated, &world->stale);
  if (tbHistory_IsStarted(&queries->history)) tbSparseBits_Unite(&queries->unrecorded, &world->stale);
  if (queries->sensing.isStarted) tbSparseBits_Unite(&queries->sensing.changed, &world->stale);
  tbSparseBits_Clear(&world->stale);
  return queries;
}

static void startView(tbView* view, const tbWorld* world) {
  tbSparseBits_AddAll(&view->outdated, &world->bodyIds.live);
  view->isStarted = true;
}

static void destroyView(tbView* view) {
  tbIndex_Destroy(&view->index);
  tbSparseBits_Destroy(&view->outdated);
}

// A body shows only if it is still the one that had the pose.
static void showBody(tbView* view, const tbWorld* world, int body, tbBodyPose pose) {
  const tbBodySlot* slot = &world->bodies.items[body];
  bool isShown = tbIdPool_Has(&world->bodyIds, (tbId){body, pose.generation});
  tbIndex_SetBody(&view->index, body, isShown ? slot->shapes : NULL, isShown ? slot->shapeCount : 0, pose.transform);
}

static tbView* showPresent(tbWorld* world) {
  tbView* view = &collectChanges(world)->present;
  if (!view->isStarted) startView(view, world);
  tbForEachSparseBit(body, &view->outdated) showBody(view, world, body, tbGetBodyPose(world, body));
  return view;
}

static void recordChanges(tbWorld* world) {
  tbQueries* queries = collectChanges(world);
  tbForEachSparseBit(body, &queries->unrecorded) tbHistory_Note(&queries->history, world, body);
  tbSparseBits_Clear(&queries->unrecorded);
}

// Returns the poses to the present, and then undoes the log.
static void seek(tbPast* past, const tbHistory* history, int ticksAgo) {
  tbSparseBits_Unite(&past->view.outdated, &past->displaced);
  tbSparseBits_Clear(&past->displaced);
  tbForEachSparseBit(body, &past->view.outdated) past->poses.items[body] = tbHistory_GetLatest(history, body);

  for (int ago = 0; ago <= ticksAgo; ago++) {
    const tbPoseChangeArray* changes = &history->ticks.items[history->ticks.count - 1 - ago];
    for (int i = changes->count - 1; i >= 0; i--) {
      past->poses.items[changes->items[i].body] = changes->items[i].before;
      tbSparseBits_Add(&past->displaced, changes->items[i].body);
    }
  }
  tbSparseBits_Unite(&past->view.outdated, &past->displaced);
  past->tick = history->tick - ticksAgo;
}

static tbView* showPast(tbWorld* world, int ticksAgo) {
  recordChanges(world);
  tbPast* past = &world->queries->past;
  if (!past->view.isStarted) {
    startView(&past->view, world);
    past->tick = TB_NONE;
  }
  tbInclude(past->poses, world->bodies.count - 1);

  if (past->tick == world->tick - ticksAgo) {
    tbSparseBits_Unite(&past->displaced, &past->view.outdated);
  } else {
    seek(past, &world->queries->history, ticksAgo);
  }
  tbForEachSparseBit(body, &past->view.outdated) showBody(&past->view, world, body, past->poses.items[body]);
  return &past->view;
}

const tbIndex* tbQueries_GetIndex(tbWorld* world, int ticksAgo, int searchCount) {
  tbView* view = ticksAgo == 0 ? showPresent(world) : showPast(world, ticksAgo);
  tbSparseBits_Clear(&view->outdated);
  tbIndex_Commit(&view->index, searchCount);
  return &view->index;
}

static bool hasHistory(const tbWorld* world) {
  return world->queries != NULL && tbHistory_IsStarted(&world->queries->history);
}

static void forgetHistory(tbQueries* queries) {
  tbHistory_Destroy(&queries->history);
  tbSparseBits_Destroy(&queries->unrecorded);
  destroyView(&queries->past.view);
  tbFree(queries->past.poses.items);
  tbSparseBits_Destroy(&queries->past.displaced);
  queries->past = (tbPast){0};
}

int tbWorld_GetHistoryDepth(const tbWorld* world) {
  int depth = hasHistory(world) ? world->queries->history.ticks.count - 1 : 0;
  return depth < world->settings.historyLength ? depth : world->settings.historyLength;
}

void tbQueries_RecordHistory(tbWorld* world) {
  if (world->settings.historyLength == 0) {
    if (hasHistory(world)) forgetHistory(world->queries);
  } else if (hasHistory(world)) {
    recordChanges(world);
  } else {
    tbHistory_Start(&collectChanges(world)->history, world);
  }
}

void tbQueries_AdvanceHistory(tbWorld* world) {
  if (!hasHistory(world)) return;
  recordChanges(world);
  tbHistory_Advance(&world->queries->history, world->settings.historyLength);
}

void tbQueries_MarkHistory(tbWorld* world) {
  if (hasHistory(world)) recordChanges(world);
}

void tbQueries_RewindHistory(tbWorld* world) {
  if (!hasHistory(world)) return;
  tbQueries* queries = collectChanges(world);
  queries->past.tick = TB_NONE;
  if (!tbHistory_Rewind(&queries->history, world)) forgetHistory(queries);
}

void tbQueries_Destroy(tbWorld* world) {
  tbQueries* queries = world->queries;
  if (queries == NULL) return;
  forgetHistory(queries);
  destroyView(&queries->present);
  tbSorter_Destroy(&queries->sensing.pairs);
  tbSparseBits_Destroy(&queries->sensing.changed);
  tbSparseBits_Destroy(&queries->ignored);
  tbSparseBits_Destroy(&queries->found);
  tbFree(queries->overlapping.items);
  tbFree(queries);
  world->queries = NULL;
}
