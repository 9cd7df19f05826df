// The broad phase. Only shapes that have changed ask the trees, and what they find is merged into the sorted
// list of pairs.
#include <string.h>

#include "embedded/world.h"

static uint64_t keyOf(int shapeA, int shapeB) {
  return (uint64_t)shapeA << 32 | (uint64_t)shapeB;
}

static uint64_t keyOfPair(const tbPair* pair) {
  return keyOf(pair->shapeA, pair->shapeB);
}

static bool mayCollide(const tbEmbeddedWorld* world, const tbShape* a, const tbShape* b) {
  return a->body != b->body && (a->filter.category & b->filter.mask) != 0 &&
         (b->filter.category & a->filter.mask) != 0 &&
         (a->filter.family == 0 || a->filter.family != b->filter.family) &&
         tbJointsAllowCollision(world, a->body, b->body);
}

static void findPartners(tbEmbeddedWorld* world, int index, tbPairScratch* scratch) {
  const tbShape* shape = &world->shapes.items[index];
  if (shape->body == TB_NONE) return;

  scratch->found.count = 0;
  if (world->bodies.items[shape->body].type == tb_dynamicBody) {
    tbTree_Query(&world->sceneryTree, &shape->looseBounds, shape->filter.mask, &scratch->found);
  }
  // Debris and crowds that ignore each other never pay for keeping their tree in order.
  if ((shape->filter.mask & world->dynamicCategories) != 0) {
    tbTree_Refresh(&world->dynamicTree);
    tbTree_Query(&world->dynamicTree, &shape->looseBounds, shape->filter.mask, &scratch->found);
  }

  for (int i = 0; i < scratch->found.count; i++) {
    int other = scratch->found.items[i];
    bool otherWillAsk = other < index && world->shapeChanges.items[other] != tb_unchanged;
    if (otherWillAsk || !mayCollide(world, shape, &world->shapes.items[other])) continue;
    *tbAppend(scratch->keys) = index < other ? keyOf(index, other) : keyOf(other, index);
  }
}

// A radix sort over just the bytes in which the keys differ. Returns the array that holds the result.
static const uint64_t* sortKeys(tbPairScratch* scratch) {
  int count = scratch->keys.count;
  tbReserve(scratch->sortedKeys, count);
  uint64_t *from = scratch->keys.items, *to = scratch->sortedKeys.items, varying = 0;
  for (int i = 1; i < count; i++) varying |= from[i] ^ from[0];

  for (int shift = 0; shift < 64; shift += 8) {
    if ((varying >> shift & 0xff) == 0) continue;
    int starts[257] = {0};
    for (int i = 0; i < count; i++) starts[(from[i] >> shift & 0xff) + 1]++;
    for (int digit = 1; digit < 256; digit++) starts[digit] += starts[digit - 1];
    for (int i = 0; i < count; i++) to[starts[from[i] >> shift & 0xff]++] = from[i];
    uint64_t* sorted = to;
    to = from;
    from = sorted;
  }
  return from;
}

static tbPair makePair(const tbEmbeddedWorld* world, uint64_t key) {
  int a = (int)(key >> 32), b = (int)(key & UINT32_MAX);
  return (tbPair){a, b, world->shapes.items[a].body, world->shapes.items[b].body, TB_NONE};
}

// An old pair stays if neither shape has changed, or if it was found again.
static void mergePairs(tbEmbeddedWorld* world, const uint64_t* keys, int keyCount, tbPairArray* merged) {
  const uint8_t* changes = world->shapeChanges.items;
  int next = 0;
  merged->count = 0;
  for (int i = 0; i < world->pairs.count; i++) {
    tbPair* old = &world->pairs.items[i];
    while (next < keyCount && keys[next] < keyOfPair(old)) *tbAppend(*merged) = makePair(world, keys[next++]);

    int change = changes[old->shapeA] > changes[old->shapeB] ? changes[old->shapeA] : changes[old->shapeB];
    bool isFoundAgain = change == tb_moved && next < keyCount && keys[next] == keyOfPair(old);
    if (change == tb_unchanged || isFoundAgain) {
      *tbAppend(*merged) = *old;
      next += isFoundAgain;
    } else {
      tbReleaseManifold(world, old);
    }
  }
  while (next < keyCount) *tbAppend(*merged) = makePair(world, keys[next++]);

  tbResize(world->pairs, merged->count);
  if (merged->count > 0) memcpy(world->pairs.items, merged->items, (size_t)merged->count * sizeof(tbPair));
}

void tbUpdatePairs(tbEmbeddedWorld* world, tbPairScratch* scratch) {
  tbIndexArray* changed = &world->changedShapes;
  if (changed->count == 0) return;

  tbTree_Refresh(&world->sceneryTree);
  scratch->keys.count = 0;
  for (int i = 0; i < changed->count; i++) findPartners(world, changed->items[i], scratch);
  mergePairs(world, sortKeys(scratch), scratch->keys.count, &scratch->merged);

  for (int i = 0; i < changed->count; i++) world->shapeChanges.items[changed->items[i]] = tb_unchanged;
  changed->count = 0;
}

const tbPair* tbFindPair(const tbEmbeddedWorld* world, int shapeA, int shapeB) {
  uint64_t key = keyOf(shapeA, shapeB);
  for (int low = 0, high = world->pairs.count; low < high;) {
    int middle = low + (high - low) / 2;
    uint64_t found = keyOfPair(&world->pairs.items[middle]);
    if (found == key) return &world->pairs.items[middle];
    if (found < key) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return NULL;
}
