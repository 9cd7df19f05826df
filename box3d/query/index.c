#include "query/index.h"

// What a proxy has for a tier when it is in no tree.
enum { UNPLACED = -1, AMONG_PLANES = -2 };

static int64_t capacityOf(int tier) {
  return (int64_t)16 << 3 * tier;
}

void tbIndex_Destroy(tbIndex* index) {
  tbFree(index->proxies.items);
  tbFree(index->spareProxies.items);
  tbFree(index->firstProxies.items);
  tbFree(index->planes.items);
  tbFree(index->homeless.items);
  for (int tier = 0; tier < TB_TIER_COUNT; tier++) tbBvh_Destroy(&index->tiers[tier].bvh);
  *index = (tbIndex){0};
}

static void takeOut(tbIndex* index, tbProxy* proxy) {
  if (proxy->tier == AMONG_PLANES) {
    int last = index->planes.items[--index->planes.count];
    index->planes.items[proxy->slot] = last;
    index->proxies.items[last].slot = proxy->slot;
  } else if (proxy->tier != UNPLACED) {
    tbTier* tier = &index->tiers[proxy->tier];
    tbBvh_Vacate(&tier->bvh, proxy->slot);
    if (--tier->count == 0) tier->bvh.nodes.count = 0;
  }
  proxy->tier = UNPLACED;
}

static bool isNearHome(const tbProxy* proxy, tbBounds bounds) {
  Vec3 size = sub(bounds.high, bounds.low), drift = sub(boundsCenter(bounds), proxy->home);
  return 3.0f * dot(drift, drift) <= dot(size, size);
}

static void relocate(tbIndex* index, int item) {
  tbProxy* proxy = &index->proxies.items[item];
  if (proxy->placed.geometry->type == tb_plane) {
    takeOut(index, proxy);
    proxy->tier = AMONG_PLANES;
    proxy->slot = index->planes.count;
    *tbAppend(index->planes) = item;
    return;
  }
  tbBounds bounds = tbPlaced_GetBounds(&proxy->placed);
  if (proxy->tier >= 0 && isNearHome(proxy, bounds)) {
    tbBvh_Refit(&index->tiers[proxy->tier].bvh, proxy->slot, bounds);
  } else {
    takeOut(index, proxy);
    *tbAppend(index->homeless) = (tbBvhLeaf){bounds, item};
  }
}

// Lengthens or shortens the body's chain of proxies, and returns its first.
static int resizeChain(tbIndex* index, int body, int length) {
  while (index->firstProxies.count <= body) *tbAppend(index->firstProxies) = TB_NONE;
  int first = index->firstProxies.items[body], surplus = -length;
  for (int item = first; item != TB_NONE; item = index->proxies.items[item].next) surplus++;

  for (; surplus > 0; surplus--, first = index->proxies.items[first].next) {
    takeOut(index, &index->proxies.items[first]);
    *tbAppend(index->spareProxies) = first;
  }
  for (; surplus < 0; surplus++) {
    int item = tbAcquire(index->proxies, index->spareProxies);
    index->proxies.items[item] = (tbProxy){.body = body, .next = first, .tier = UNPLACED};
    first = item;
  }
  return index->firstProxies.items[body] = first;
}

void tbIndex_SetBody(tbIndex* index, int body, const tbShapeDef* shapes, int shapeCount, tbTransform transform) {
  index->isTidy = false;
  index->searchesSinceChange = 0;
  for (int shape = 0, item = resizeChain(index, body, shapeCount); shape < shapeCount; shape++) {
    tbProxy* proxy = &index->proxies.items[item];
    proxy->placed = tbPlace(&shapes[shape].geometry, transform);
    proxy->category = shapes[shape].filter.category;
    proxy->shape = shape;
    relocate(index, item);
    item = proxy->next;
  }
}

static void emptyTier(tbIndex* index, tbTier* tier) {
  for (int slot = 0; slot < tbBvh_CountSlots(&tier->bvh); slot++) {
    int item = tbBvh_ItemAt(&tier->bvh, slot);
    if (item != TB_NONE) *tbAppend(index->homeless) = (tbBvhLeaf){tbBvh_BoundsAt(&tier->bvh, slot), item};
  }
  tier->bvh.nodes.count = tier->count = 0;
}

static void fillTier(tbIndex* index, int tier) {
  tbBvh* bvh = &index->tiers[tier].bvh;
  tbBvh_BuildFromLeaves(bvh, index->homeless.items, index->homeless.count);
  for (int slot = 0; slot < tbBvh_CountSlots(bvh); slot++) {
    int item = tbBvh_ItemAt(bvh, slot);
    if (item == TB_NONE) continue;
    tbProxy* proxy = &index->proxies.items[item];
    proxy->tier = tier;
    proxy->slot = slot;
    proxy->home = boundsCenter(tbBvh_BoundsAt(bvh, slot));
  }
  index->tiers[tier].count = index->homeless.count;
  index->homeless.count = 0;
  if (index->tierCount <= tier) index->tierCount = tier + 1;
}

// One new tree is quicker to search than several worn ones, and repays its building in this many searches a shape.
enum { SEARCHES_TO_REPAY = 2 };

void tbIndex_Commit(tbIndex* index, int searchCount) {
  index->searchesSinceChange += searchCount;
  if (!index->isTidy && index->searchesSinceChange > SEARCHES_TO_REPAY * (int64_t)index->proxies.count) {
    while (index->tierCount > 0) emptyTier(index, &index->tiers[--index->tierCount]);
    index->isTidy = true;
  }
  for (int tier = 0; index->homeless.count > 0; tier++) {
    emptyTier(index, &index->tiers[tier]);
    if (index->homeless.count <= capacityOf(tier)) fillTier(index, tier);
  }
}
