#include "geometry/cast.h"
#include "query/hooks.h"
#include "query/queries.h"

static bool canSense(const tbWorld* world, int sensor, const tbShapeDef* shape, const tbProxy* proxy) {
  const tbBodySlot* other = &world->bodies.items[proxy->body];
  bool areStatic = world->bodies.items[sensor].type == tb_staticBody && other->type == tb_staticBody;
  return !areStatic && !other->properties.isSensor &&
         tbFiltersCollide(&shape->filter, &other->shapes[proxy->shape].filter);
}

static void senseWith(const tbWorld* world, const tbIndex* index, const tbProxy* own, tbSparseBits* found) {
  const tbShapeDef* shape = &world->bodies.items[own->body].shapes[own->shape];
  tbSearch search;
  tbSearch_Start(&search, index, tbPlaced_GetBounds(&own->placed), zeroVec3());
  for (const tbProxy* proxy; (proxy = tbSearch_Next(&search, 0.0f)) != NULL;) {
    if (tbSparseBits_Has(found, proxy->body) || !canSense(world, own->body, shape, proxy)) continue;
    if (tbShapesOverlap(&own->placed, &proxy->placed)) tbSparseBits_Add(found, proxy->body);
  }
}

void tbQueries_FindSensed(tbWorld* world, tbBodyPairArray* sensed) {
  const tbIndex* index = tbQueries_GetIndex(world, 0, 0);
  tbSparseBits* found = &world->queries->found;
  tbForEachBit(sensor, &world->sensors) {
    tbSparseBits_Clear(found);
    for (int item = index->firstProxies.items[sensor]; item != TB_NONE; item = index->proxies.items[item].next) {
      senseWith(world, index, &index->proxies.items[item], found);
    }
    tbForEachSparseBit(body, found) {
      *tbAppend(*sensed) =
          (tbBodyPair){.a = tbIdPool_At(&world->bodyIds, sensor), .b = tbIdPool_At(&world->bodyIds, body)};
    }
  }
}
