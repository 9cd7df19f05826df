// A bounding volume hierarchy that is built in one go, for casts and overlaps. All zeros is an empty one.
#pragma once

#include "core/array.h"
#include "geometry/bounds.h"
#include "geometry/quad.h"

#define TB_BVH_WIDTH 4
#define TB_BVH_MAX_DEPTH 40
#define TB_BVH_STACK_SIZE ((TB_BVH_WIDTH - 1) * TB_BVH_MAX_DEPTH + 1)

// A slot is one lane of a node: TB_BVH_WIDTH x node + lane. One that is vacant has emptyBounds.
typedef struct tbBvhNode {
  Quad sides[2][3];               // the children's low and high bounds, by axis
  int32_t children[TB_BVH_WIDTH]; // a node's index or ~item; zero where vacant
  int32_t parentSlot;             // TB_NONE for the root, which is node 0
} tbBvhNode;

typedef struct tbBvh {
  tbArray(tbBvhNode) nodes;
} tbBvh;

// An item on its way into a tree.
typedef struct tbBvhLeaf {
  tbBounds bounds;
  int item;
} tbBvhLeaf;

// Item i has bounds[i].
void tbBvh_Build(tbBvh* bvh, const tbBounds* bounds, int count);
// Shuffles the leaves, and allocates only if the tree outgrows its old nodes.
void tbBvh_BuildFromLeaves(tbBvh* bvh, tbBvhLeaf* leaves, int count);
void tbBvh_Destroy(tbBvh* bvh);

// Appends the items whose bounds overlap, in an order that depends only on what was built.
void tbBvh_Query(const tbBvh* bvh, const tbBounds* bounds, tbIndexArray* found);

// These keep the shape of the tree, which grows slower to search as its items stray.
void tbBvh_Refit(tbBvh* bvh, int slot, tbBounds bounds);
void tbBvh_Vacate(tbBvh* bvh, int slot);

static inline int tbBvh_CountSlots(const tbBvh* bvh) {
  return TB_BVH_WIDTH * bvh->nodes.count;
}

// TB_NONE where the slot holds a node or nothing.
static inline int tbBvh_ItemAt(const tbBvh* bvh, int slot) {
  int child = bvh->nodes.items[slot / TB_BVH_WIDTH].children[slot % TB_BVH_WIDTH];
  return child < 0 ? ~child : TB_NONE;
}

static inline tbBounds tbBvhNode_GetBounds(const tbBvhNode* node, int lane) {
  const Quad *low = node->sides[0], *high = node->sides[1];
  return (tbBounds){{low[0][lane], low[1][lane], low[2][lane]}, {high[0][lane], high[1][lane], high[2][lane]}};
}

static inline tbBounds tbBvh_BoundsAt(const tbBvh* bvh, int slot) {
  return tbBvhNode_GetBounds(&bvh->nodes.items[slot / TB_BVH_WIDTH], slot % TB_BVH_WIDTH);
}

static inline void tbBvhNode_SetBounds(tbBvhNode* node, int lane, tbBounds bounds) {
  for (int axis = 0; axis < 3; axis++) {
    node->sides[0][axis][lane] = component(bounds.low, axis);
    node->sides[1][axis][lane] = component(bounds.high, axis);
  }
}

static inline tbBounds tbBvhNode_UniteBounds(const tbBvhNode* node) {
  tbBounds all = tbBvhNode_GetBounds(node, 0);
  for (int lane = 1; lane < TB_BVH_WIDTH; lane++) all = unite(all, tbBvhNode_GetBounds(node, lane));
  return all;
}
