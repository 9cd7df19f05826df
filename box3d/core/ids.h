// Hands out ids. The next one depends only on those in use and on a counter, so a restored world repeats them.
#pragma once

#include "core/bits.h"
#include "engine.h"

// All zeros is an empty pool.
typedef struct tbIdPool {
  tbBits live;
  tbArray(uint32_t) generations; // by index; zero where free
  int liveCount;
  int fullWords; // no index in the words of `live` before this is free
  uint32_t lastGeneration;
} tbIdPool;

tbId tbIdPool_Peek(tbIdPool* pool);
// Returns false if the id is null, or its index is taken or not below the limit.
bool tbIdPool_Claim(tbIdPool* pool, tbId id, int limit);
void tbIdPool_Release(tbIdPool* pool, int index);
void tbIdPool_Destroy(tbIdPool* pool);

static inline tbId tbIdPool_At(const tbIdPool* pool, int index) {
  return (tbId){index, pool->generations.items[index]};
}

static inline bool tbIdPool_Has(const tbIdPool* pool, tbId id) {
  return id.generation != 0 && id.index >= 0 && id.index < pool->generations.count &&
         pool->generations.items[id.index] == id.generation;
}
