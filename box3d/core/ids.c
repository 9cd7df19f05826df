#include "core/ids.h"

tbId tbIdPool_Peek(tbIdPool* pool) {
  const tbBits* live = &pool->live;
  while (pool->fullWords < live->count && live->items[pool->fullWords] == UINT64_MAX) pool->fullWords++;
  int withinWord = pool->fullWords < live->count ? __builtin_ctzll(~live->items[pool->fullWords]) : 0;
  return (tbId){64 * pool->fullWords + withinWord, pool->lastGeneration == UINT32_MAX ? 1 : pool->lastGeneration + 1};
}

bool tbIdPool_Claim(tbIdPool* pool, tbId id, int limit) {
  if (id.generation == 0 || id.index < 0 || id.index >= limit) return false;
  tbInclude(pool->generations, id.index);
  tbBits_Include(&pool->live, id.index);
  if (tbBits_Has(&pool->live, id.index)) return false;

  tbBits_Add(&pool->live, id.index);
  pool->generations.items[id.index] = id.generation;
  pool->liveCount++;
  return true;
}

void tbIdPool_Release(tbIdPool* pool, int index) {
  tbBits_Remove(&pool->live, index);
  pool->generations.items[index] = 0;
  pool->liveCount--;
  if (index / 64 < pool->fullWords) pool->fullWords = index / 64;
}

void tbIdPool_Destroy(tbIdPool* pool) {
  tbFree(pool->live.items);
  tbFree(pool->generations.items);
}
