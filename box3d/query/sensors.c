// What the sensors overlap. A pair of bodies that have not changed keeps its last answer.
#include "geometry/cast.h"
#include "query/hooks.h"
#include "query/queries.h"

// Sensors and bodies heaped in one spot overlap as the product of their numbers, and would use up all memory.
#define MAX_OVERLAPS (1 << 20)

static bool isSensor(const tbWorld* world, int body) {
  return tbBits_Has(&world->sensors, body);
}

static bool canMeet(const tbWorld* world, const tbProxy* a, const tbProxy* b) {
  if (isSensor(world, a->body) == isSensor(world, b->body)) return false;
  const tbBodySlot *bodyA = &world->bodies.items[a->body], *bodyB = &world->bodies.items[b->body];
  if (bodyA->type == tb_staticBody && bodyB->type == tb_staticBody) return false;
  return tbFiltersCollide(&bodyA->shapes[a->shape].filter, &bodyB->shapes[b->shape].filter);
}

static void findPartnersOfShape(const tbWorld* world, const tbIndex* index, const tbProxy* own, tbSparseBits* found) {
  tbSearch search;
  tbSearch_Start(&search, index, tbPlaced_GetBounds(&own->placed), zeroVec3());
  for (const tbProxy* other; (other = tbSearch_Next(&search, 0.0f)) != NULL;) {
    if (tbSparseBits_Has(found, other->body) || !canMeet(world, own, other)) continue;
    // The sensor always goes first, so that rounding is the same whichever of the two looks.
    const tbProxy *sensor = isSensor(world, own->body) ? own : other, *visitor = sensor == own ? other : own;
    if (tbShapesOverlap(&sensor->placed, &visitor->placed)) tbSparseBits_Add(found, other->body);
  }
}

// The bodies that a sensor overlaps, or the sensors that any other body does.
static const tbSparseBits* findPartners(const tbWorld* world, const tbIndex* index, int body) {
  tbSparseBits* found = &world->queries->found;
  tbSparseBits_Clear(found);
  for (int item = tbIndex_FirstOf(index, body); item != TB_NONE; item = index->proxies.items[item].next) {
    findPartnersOfShape(world, index, &index->proxies.items[item], found);
  }
  return found;
}

static bool isFull(const tbSensing* sensing) {
  return sensing->pairs.entries.count == MAX_OVERLAPS;
}

static void addPair(tbSensing* sensing, int sensor, int visitor) {
  if (isFull(sensing)) return;
  tbBodyPair pair = {.a.index = sensor, .b.index = visitor};
  *tbAppend(sensing->pairs.entries) = (tbSortEntry){tbKeyOfPair(&pair), visitor};
}

static int sensorOf(tbSortEntry pair) {
  return (int)(pair.key >> 32);
}

static void askEverySensor(const tbWorld* world, const tbIndex* index, tbSensing* sensing) {
  sensing->pairs.entries.count = 0;
  tbForEachBit(sensor, &world->sensors) {
    if (isFull(sensing)) return;
    const tbSparseBits* visitors = findPartners(world, index, sensor);
    tbForEachSparseBit(visitor, visitors) addPair(sensing, sensor, visitor);
  }
}

static void askChangedBodies(const tbWorld* world, const tbIndex* index, tbSensing* sensing) {
  const tbSparseBits* changed = &sensing->changed;
  tbSortEntryArray* pairs = &sensing->pairs.entries;
  int kept = 0;
  for (int i = 0; i < pairs->count; i++) {
    tbSortEntry pair = pairs->items[i];
    if (tbSparseBits_Has(changed, sensorOf(pair)) || tbSparseBits_Has(changed, pair.value)) continue;
    pairs->items[kept++] = pair;
  }
  pairs->count = kept;

  tbForEachSparseBit(body, changed) {
    if (isFull(sensing)) return;
    const tbSparseBits* partners = findPartners(world, index, body);
    tbForEachSparseBit(partner, partners) {
      if (isSensor(world, body)) {
        addPair(sensing, body, partner);
      } else if (!tbSparseBits_Has(changed, partner)) {
        addPair(sensing, partner, body);
      }
    }
  }
  if (pairs->count > kept) tbSorter_Sort(&sensing->pairs);
}

static int countMembers(const tbBits* bits) {
  int count = 0;
  for (int word = 0; word < bits->count; word++) {
    if (bits->items[word] != 0) count += __builtin_popcountll(bits->items[word]);
  }
  return count;
}

void tbQueries_FindSensed(tbWorld* world, tbBodyPairArray* sensed) {
  const tbIndex* index = tbQueries_GetIndex(world, 0, 0);
  tbSensing* sensing = &world->queries->sensing;
  int costOfEverySensor = countMembers(&world->sensors) + sensing->pairs.entries.count;
  bool canUpdate =
      sensing->isStarted && !isFull(sensing) && countMembers(&sensing->changed.members) < costOfEverySensor;
  if (canUpdate) askChangedBodies(world, index, sensing);
  // Only this fills the list in order, so that what is left out does not depend on the past.
  if (!canUpdate || isFull(sensing)) askEverySensor(world, index, sensing);
  tbSparseBits_Clear(&sensing->changed);
  sensing->isStarted = true;

  for (int i = 0; i < sensing->pairs.entries.count; i++) {
    tbSortEntry pair = sensing->pairs.entries.items[i];
    tbBodyId sensor = tbIdPool_At(&world->bodyIds, sensorOf(pair));
    *tbAppend(*sensed) = (tbBodyPair){.a = sensor, .b = tbIdPool_At(&world->bodyIds, pair.value)};
  }
}
