#pragma once

#include "query/queries.h"

// The world as one filter sees it.
typedef struct Scene {
  const tbWorld* world;
  const tbIndex* index;
  const tbQueryFilter* filter;
} Scene;

static inline Scene openScene(tbWorld* world, const tbQueryFilter* filter, int searchCount) {
  const tbIndex* index = tbQueries_GetIndex(world, filter->ticksAgo, searchCount);
  tbSparseBits* ignored = &world->queries->ignored;
  tbSparseBits_Clear(ignored);
  for (int i = 0; i < filter->ignoredCount; i++) {
    if (tbIdPool_Has(&world->bodyIds, filter->ignored[i])) tbSparseBits_Add(ignored, filter->ignored[i].index);
  }
  return (Scene){world, index, filter};
}

static inline bool sees(const Scene* scene, const tbProxy* proxy) {
  return (proxy->category & scene->filter->mask) != 0 &&
         !tbSparseBits_Has(&scene->world->queries->ignored, proxy->body) &&
         (scene->filter->seesSensors || !tbBits_Has(&scene->world->sensors, proxy->body));
}
