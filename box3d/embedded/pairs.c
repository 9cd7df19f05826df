// The broad phase. Only bodies that have changed ask the trees, and what they find is merged into the sorted
// list of pairs.
#include "core/world.h"
#include "embedded/contacts.h"

// Bodies heaped in one spot pair up as the square of their number, and would use up all memory. Pairs with scenery
// have some room of their own, or a heap would make bodies far from it fall through the floor.
#define MAX_PAIRS (1 << 22)
#define MAX_PAIRS_WITH_SCENERY (MAX_PAIRS + (1 << 20))

static tbPair makePair(uint64_t key) {
  return (tbPair){(int)(key & UINT32_MAX), (int)(key >> 32), TB_NONE, 0};
}

// Whether a list of that length can take one more.
static bool hasRoom(int count, bool areBothDynamic) {
  return count < (areBothDynamic ? MAX_PAIRS : MAX_PAIRS_WITH_SCENERY);
}

static bool hasRoomFor(const tbEmbeddedWorld* world, int count, tbPair pair) {
  return count < MAX_PAIRS || hasRoom(count, isDynamic(world, bodyOfShape(pair.shapeA)));
}

static void keepPartners(const tbEmbeddedWorld* world, int id, const tbIndexArray* found, bool areDynamic,
                         tbSortEntryArray* keys) {
  int body = bodyOfShape(id);
  const tbFilter* filter = &shapeAt(world, id)->filter;
  for (int i = 0; i < found->count; i++) {
    int other = found->items[i], otherBody = bodyOfShape(other);
    bool otherWillAsk = otherBody <= body && world->changes.items[otherBody] != tb_unchanged;
    if (otherWillAsk || !tbFiltersCollide(filter, &shapeAt(world, other)->filter)) continue;
    if (!tbJointsAllowCollision(world, body, otherBody)) continue;
    bool isB = !areDynamic || (isDynamic(world, body) && id > other);
    tbAppend(*keys)->key = keyOfPair(&(tbPair){isB ? other : id, isB ? id : other, TB_NONE, 0});
  }
}

static bool meetsDynamicShapes(const tbEmbeddedWorld* world, const tbShape* shape) {
  return (shape->filter.mask & world->dynamicCategories) != 0;
}

static void findPartners(const tbEmbeddedWorld* world, int id, tbPairScratch* scratch) {
  const tbShape* shape = shapeAt(world, id);
  tbIndexArray* found = &scratch->found;
  bool isOwnDynamic = isDynamic(world, bodyOfShape(id));
  if (isOwnDynamic && hasRoom(scratch->sorter.entries.count, false)) {
    found->count = 0;
    tbTree_Query(&world->sceneryTree, &shape->looseBounds, shape->filter.mask, found);
    keepPartners(world, id, found, false, &scratch->sorter.entries);
  }
  if (meetsDynamicShapes(world, shape) && hasRoom(scratch->sorter.entries.count, isOwnDynamic)) {
    found->count = 0;
    tbTree_Query(&world->dynamicTree, &shape->looseBounds, shape->filter.mask, found);
    keepPartners(world, id, found, true, &scratch->sorter.entries);
  }
}

// Returns how many are left.
static int dropSurplus(tbEmbeddedWorld* world, tbPair* pairs, int count) {
  int kept = MAX_PAIRS;
  for (int i = MAX_PAIRS; i < count; i++) {
    if (hasRoomFor(world, kept, pairs[i])) {
      pairs[kept++] = pairs[i];
    } else {
      tbReleaseManifolds(world, &pairs[i].manifold, &world->spareManifolds);
    }
  }
  return kept;
}

// An old pair stays if neither body has changed, or if it was found again.
static void mergePairs(tbEmbeddedWorld* world, const tbSortEntryArray* found, tbPairArray* merged) {
  tbReserve(*merged, world->pairs.count + found->count + 1);
  int next = 0, count = 0;
  for (int i = 0; i < world->pairs.count; i++) {
    tbPair* old = &world->pairs.items[i];
    uint64_t key = keyOfPair(old);
    while (next < found->count && found->items[next].key < key)
      merged->items[count++] = makePair(found->items[next++].key);

    tbChange change = changeOfPair(world, old);
    bool isFoundAgain = change == tb_moved && next < found->count && found->items[next].key == key;
    if (change == tb_unchanged || isFoundAgain) {
      merged->items[count++] = *old;
      next += isFoundAgain;
    } else {
      tbReleaseManifolds(world, &old->manifold, &world->spareManifolds);
    }
  }
  while (next < found->count) merged->items[count++] = makePair(found->items[next++].key);
  if (count > MAX_PAIRS) count = dropSurplus(world, merged->items, count);

  tbResize(world->pairs, count);
  if (count > 0) memcpy(world->pairs.items, merged->items, (size_t)count * sizeof(tbPair));
}

// Debris and crowds that ignore each other never pay for keeping their tree in order.
static bool needsDynamicTree(const tbEmbeddedWorld* world) {
  for (int i = 0; i < world->changedBodies.count; i++) {
    const tbBody* body = &world->bodies.items[world->changedBodies.items[i]];
    for (int place = 0; place < body->shapeCount; place++) {
      if (meetsDynamicShapes(world, &body->shapes[place])) return true;
    }
  }
  return false;
}

void tbRefreshTrees(tbEmbeddedWorld* world) {
  tbTree_Refresh(&world->sceneryTree);
  if (needsDynamicTree(world)) tbTree_Refresh(&world->dynamicTree);
}

void tbFindPairs(const tbEmbeddedWorld* world, tbRange range, tbPairScratch* scratch) {
  for (int i = range.first; i < range.end; i++) {
    int body = world->changedBodies.items[i];
    for (int place = 0; place < world->bodies.items[body].shapeCount; place++) {
      findPartners(world, shapeId(body, place), scratch);
    }
  }
}

void tbMergePairScratch(const tbEmbeddedWorld* world, tbPairScratch* from, tbPairScratch* to) {
  tbSortEntryArray *given = &from->sorter.entries, *taken = &to->sorter.entries;
  for (int i = 0; i < given->count; i++) {
    if (hasRoomFor(world, taken->count, makePair(given->items[i].key))) *tbAppend(*taken) = given->items[i];
  }
  given->count = 0;
}

void tbCommitPairs(tbEmbeddedWorld* world, tbPairScratch* scratch) {
  tbSorter_Sort(&scratch->sorter);
  mergePairs(world, &scratch->sorter.entries, &scratch->merged);
  scratch->sorter.entries.count = 0;

  tbIndexArray* changed = &world->changedBodies;
  for (int i = 0; i < changed->count; i++) world->changes.items[changed->items[i]] = tb_unchanged;
  changed->count = 0;
}

int tbFirstPairFrom(const tbEmbeddedWorld* world, int bodyB) {
  int low = 0;
  for (int high = world->pairs.count; low < high;) {
    int middle = low + (high - low) / 2;
    if (bodyOfShape(world->pairs.items[middle].shapeB) < bodyB) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

void tbDestroyPairScratch(tbPairScratch* scratch) {
  tbFree(scratch->found.items);
  tbSorter_Destroy(&scratch->sorter);
  tbFree(scratch->merged.items);
}
