// Divides a batch's blocks among threads. A round's shares touch no body in common, so they run side by side, and
// rounds run in order. That gives the same bits as one pass over all the blocks.
#pragma once

#include "embedded/solver/solver.h"

// Handing a thread less than this costs more than it saves.
#define MIN_BLOCKS_PER_SHARE 4

typedef struct Plan {
  const tbSpanArray* spans; // shareCount for each round, the empty ones last
  int firstSpan, roundCount, shareCount;
  int blockCount;
} Plan;

static inline const tbSpan* spansOfRound(const Plan* plan, int round) {
  return &plan->spans->items[plan->firstSpan + round * plan->shareCount];
}

static inline int sharesOfRound(const Plan* plan, int round) {
  int count = plan->shareCount;
  while (count > 1 && spansOfRound(plan, round)[count - 1].blockCount == 0) count--;
  return count;
}

static inline int blocksInShare(int blockCount, int share, int shareCount) {
  int used = blockCount / MIN_BLOCKS_PER_SHARE;
  used = used < 1 ? 1 : used < shareCount ? used : shareCount;
  return share < used ? tbPartStart(blockCount, share + 1, used) - tbPartStart(blockCount, share, used) : 0;
}

// The bodies fill whole blocks.
static inline Plan planBodies(tbSpanArray* spans, int bodyCount, int shareCount) {
  Plan plan = {spans, spans->count, 1, shareCount, 0};
  for (int share = 0; share < shareCount; share++) {
    int count = blocksInShare(bodyCount / TB_LANES, share, shareCount);
    *tbAppend(*spans) = (tbSpan){plan.blockCount, count, plan.blockCount * TB_LANES, count * TB_LANES};
    plan.blockCount += count;
  }
  return plan;
}

static inline int nextBlock(const tbConstraintArray* constraints, int first) {
  return first + blockLength(constraints->items + first, constraints->count - first);
}

// Each colour is a round, unless one thread does them all.
static inline Plan planConstraints(tbSpanArray* spans, const tbConstraintArray* constraints, int shareCount) {
  Plan plan = {spans, spans->count, 0, shareCount, 0};
  for (int next = 0; next < constraints->count; plan.roundCount++) {
    int colour = constraints->items[next].colour, blockCount = 0, end = next;
    for (; end < constraints->count && (shareCount == 1 || constraints->items[end].colour == colour); blockCount++) {
      end = nextBlock(constraints, end);
    }
    for (int share = 0; share < shareCount; share++) {
      tbSpan span = {plan.blockCount, blocksInShare(blockCount, share, shareCount), next, 0};
      for (int i = 0; i < span.blockCount; i++) next = shareCount == 1 ? end : nextBlock(constraints, next);
      span.itemCount = next - span.firstItem;
      plan.blockCount += span.blockCount;
      *tbAppend(*spans) = span;
    }
  }
  return plan;
}
