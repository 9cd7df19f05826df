// Finds the shapes near a path.
//
// They lie in a few trees of very different sizes (Bentley and Saxe 1980). A shape that moves a little is refitted
// where it is. One that is new or has strayed joins the smallest tree with room for it and for all the smaller ones,
// which is built anew. So what stands still sinks into large trees that are left alone.
#pragma once

#include "geometry/bvh_walk.h"
#include "geometry/placed.h"

#define TB_TIER_COUNT 10

// One shape of a body.
typedef struct tbProxy {
  tbPlaced placed;
  uint64_t category;
  int body, shape;
  int next;       // of the same body
  int tier, slot; // or, for a plane, its place in that list
  Vec3 home;      // its centre when its tree was built
} tbProxy;

typedef struct tbTier {
  tbBvh bvh; // its items are indices of proxies
  int count;
} tbTier;

// All zeros is an empty one.
typedef struct tbIndex {
  tbArray(tbProxy) proxies;
  tbIndexArray spareProxies;
  tbIndexArray firstProxies; // by body
  tbIndexArray planes;       // they have no bounds, so every search meets them
  tbTier tiers[TB_TIER_COUNT];
  int tierCount; // none from here on is in use
  tbArray(tbBvhLeaf) homeless;
  bool isTidy; // nothing has changed since everything was built into one tree
  int64_t searchesSinceChange;
} tbIndex;

void tbIndex_Destroy(tbIndex* index);

// Adds, moves or, with no shapes, removes a body. The shapes must last until it is next set. Set a body at most once
// before each commit, and commit before any search.
void tbIndex_SetBody(tbIndex* index, int body, const tbShapeDef* shapes, int shapeCount, tbTransform transform);
// `searchCount` is how many will follow.
void tbIndex_Commit(tbIndex* index, int searchCount);

// The first proxy of the body's chain, or TB_NONE.
static inline int tbIndex_FirstOf(const tbIndex* index, int body) {
  return body < index->firstProxies.count ? index->firstProxies.items[body] : TB_NONE;
}

// The order of a search depends on the index's past, so nothing that a caller sees may depend on it.
typedef struct tbSearch {
  const tbIndex* index;
  int planesLeft, tiersLeft;
  tbSweep sweep;
  tbBvhWalk walk;
} tbSearch;

static inline void tbSearch_Start(tbSearch* search, const tbIndex* index, tbBounds start, Vec3 direction) {
  search->index = index;
  search->planesLeft = index->planes.count;
  search->tiersLeft = index->tierCount;
  tbBvhWalk_Start(&search->walk, &(tbBvh){0});
  tbSweep_Set(&search->sweep, start, direction);
}

// The next shape that may lie within reach, or NULL.
static inline const tbProxy* tbSearch_Next(tbSearch* search, float reach) {
  const tbIndex* index = search->index;
  if (search->planesLeft > 0) return &index->proxies.items[index->planes.items[--search->planesLeft]];
  for (;;) {
    int item = tbBvhWalk_Next(&search->walk, &search->sweep, reach);
    if (item != TB_NONE) return &index->proxies.items[item];
    if (search->tiersLeft == 0) return NULL;
    tbBvhWalk_Start(&search->walk, &index->tiers[--search->tiersLeft].bvh);
  }
}
