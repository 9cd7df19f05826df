// A hash table of indices into something else, which holds the keys. The caller walks the slots from the first for
// its key until it finds that key or TB_NONE.
#pragma once

#include <stdint.h>
#include <string.h>

#include "core/array.h"

typedef struct tbIndexTable {
  int* slots;
  uint64_t mask;
} tbIndexTable;

static inline tbIndexTable makeIndexTable(int capacity) {
  size_t size = 2;
  while (size < (size_t)capacity + (size_t)capacity / 2 + 1) size *= 2;
  return (tbIndexTable){memset(tbAllocateZeroed(size * sizeof(int)), TB_NONE, size * sizeof(int)), size - 1};
}

static inline uint64_t mixBits(uint64_t bits) {
  bits = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15u;
  return bits ^ bits >> 29;
}

static inline int* firstSlot(tbIndexTable table, uint64_t key) {
  return table.slots + (mixBits(mixBits(key)) & table.mask);
}

static inline int* nextSlot(tbIndexTable table, const int* slot) {
  return table.slots + ((uint64_t)(slot - table.slots + 1) & table.mask);
}
