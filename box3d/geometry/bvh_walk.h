// Visits the items of a tbBvh that a moving box may meet, roughly the nearest first. It is inline because most of a
// ray's time goes here.
#pragma once

#include <float.h>

#include "geometry/bvh.h"

// A box on a straight path. With no direction it finds what the box overlaps.
typedef struct tbSweep {
  int entrySide[3]; // by axis, the side of a node's bounds that it comes to first
  Quad leading[3], trailing[3], inverse[3];
} tbSweep;

typedef struct tbBvhWalk {
  const tbBvhNode* nodes;
  int size;
  int32_t children[TB_BVH_STACK_SIZE];
  float entries[TB_BVH_STACK_SIZE];
} tbBvhWalk;

// Covers the rounding of distances, so that no item is passed over that exact arithmetic would visit (Ize 2013).
#define TB_SWEEP_SLACK (1.0f + 8.0f * FLT_EPSILON)

static inline void tbSweep_SetAxis(tbSweep* sweep, int axis, float low, float high, float direction) {
  const float ends[2] = {high, low};
  int side = direction < 0.0f;
  sweep->entrySide[axis] = side;
  sweep->leading[axis] = splatQuad(ends[side]);
  sweep->trailing[axis] = splatQuad(ends[!side]);
  // A finite inverse never makes NaN of a zero.
  sweep->inverse[axis] = splatQuad(fabsf(direction) > 1e-30f ? 1.0f / direction : side ? -1e30f : 1e30f);
}

static inline void tbSweep_Set(tbSweep* sweep, tbBounds start, Vec3 direction) {
  tbSweep_SetAxis(sweep, 0, start.low.x, start.high.x, direction.x);
  tbSweep_SetAxis(sweep, 1, start.low.y, start.high.y, direction.y);
  tbSweep_SetAxis(sweep, 2, start.low.z, start.high.z, direction.z);
}

static inline void tbBvhWalk_Start(tbBvhWalk* walk, const tbBvh* bvh) {
  walk->nodes = bvh->nodes.items;
  walk->size = bvh->nodes.count > 0;
  walk->children[0] = 0;
  walk->entries[0] = 0.0f;
}

// Sets how far the sweep goes before it meets each child, and returns the lanes that it meets within reach.
static inline unsigned tbSweep_Meet(const tbSweep* sweep, const tbBvhNode* node, float reach, Quad* entries) {
  Quad entry = splatQuad(0.0f), exit = splatQuad(reach);
  for (int axis = 0; axis < 3; axis++) {
    int side = sweep->entrySide[axis];
    entry = maxQuad(entry, (node->sides[side][axis] - sweep->leading[axis]) * sweep->inverse[axis]);
    exit = minQuad(exit, (node->sides[!side][axis] - sweep->trailing[axis]) * sweep->inverse[axis]);
  }
  *entries = entry;
  return bitsOf(entry <= exit * TB_SWEEP_SLACK);
}

// Stacks all but the nearest of some lanes, the farthest deepest, and returns the nearest's child.
static inline int tbBvhWalk_Branch(tbBvhWalk* walk, const tbBvhNode* node, unsigned lanes, Quad entries) {
  int nearest = __builtin_ctz(lanes), floor = walk->size;
  for (lanes &= lanes - 1; lanes != 0; lanes &= lanes - 1) {
    int lane = __builtin_ctz(lanes);
    bool isNearer = entries[lane] < entries[nearest];
    int deferred = isNearer ? nearest : lane;
    nearest = isNearer ? lane : nearest;
    int at = walk->size++;
    for (; at > floor && walk->entries[at - 1] < entries[deferred]; at--) {
      walk->children[at] = walk->children[at - 1];
      walk->entries[at] = walk->entries[at - 1];
    }
    walk->children[at] = node->children[deferred];
    walk->entries[at] = entries[deferred];
  }
  return node->children[nearest];
}

// The next item within reach, which may shrink between calls, or TB_NONE.
static inline int tbBvhWalk_Next(tbBvhWalk* walk, const tbSweep* sweep, float reach) {
  while (walk->size > 0) {
    int top = --walk->size;
    if (walk->entries[top] > reach * TB_SWEEP_SLACK) continue;
    for (int child = walk->children[top];;) {
      if (child < 0) return ~child;
      Quad entries;
      unsigned lanes = tbSweep_Meet(sweep, &walk->nodes[child], reach, &entries);
      if (lanes == 0) break;
      child = tbBvhWalk_Branch(walk, &walk->nodes[child], lanes, entries);
    }
  }
  return TB_NONE;
}
