#include "geometry/bvh.h"

void tbBvh_Destroy(tbBvh* bvh) {
  tbFree(bvh->nodes.items);
  *bvh = (tbBvh){0};
}

static unsigned findOverlappingLanes(const tbBvhNode* node, const tbBounds* bounds) {
  const Quad *low = node->sides[0], *high = node->sides[1];
  return bitsOf((low[0] <= bounds->high.x) & (low[1] <= bounds->high.y) & (low[2] <= bounds->high.z) &
                (high[0] >= bounds->low.x) & (high[1] >= bounds->low.y) & (high[2] >= bounds->low.z));
}

void tbBvh_Query(const tbBvh* bvh, const tbBounds* bounds, tbIndexArray* found) {
  int stack[TB_BVH_STACK_SIZE], size = 0;
  if (bvh->nodes.count > 0) stack[size++] = 0;
  while (size > 0) {
    const tbBvhNode* node = &bvh->nodes.items[stack[--size]];
    for (unsigned lanes = findOverlappingLanes(node, bounds); lanes != 0; lanes &= lanes - 1) {
      int child = node->children[__builtin_ctz(lanes)];
      if (child > 0) stack[size++] = child;
      if (child < 0) *tbAppend(*found) = ~child;
    }
  }
}

void tbBvh_Refit(tbBvh* bvh, int slot, tbBounds bounds) {
  while (slot != TB_NONE) {
    tbBvhNode* node = &bvh->nodes.items[slot / TB_BVH_WIDTH];
    tbBounds old = tbBvhNode_GetBounds(node, slot % TB_BVH_WIDTH);
    if (encloses(&old, &bounds) && encloses(&bounds, &old)) return;
    tbBvhNode_SetBounds(node, slot % TB_BVH_WIDTH, bounds);
    bounds = tbBvhNode_UniteBounds(node);
    slot = node->parentSlot;
  }
}

void tbBvh_Vacate(tbBvh* bvh, int slot) {
  bvh->nodes.items[slot / TB_BVH_WIDTH].children[slot % TB_BVH_WIDTH] = 0;
  tbBvh_Refit(bvh, slot, emptyBounds());
}
