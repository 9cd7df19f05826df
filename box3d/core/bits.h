// A set of small whole numbers. All zeros is an empty one.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/array.h"

typedef tbArray(uint64_t) tbBits;

// Makes room for the numbers up to `index`. The other functions expect that there is.
static inline void tbBits_Include(tbBits* bits, int index) {
  while (index >> 6 >= bits->count) *tbAppend(*bits) = 0;
}

static inline bool tbBits_Has(const tbBits* bits, int index) {
  return bits->items[index >> 6] >> (index & 63) & 1;
}

static inline void tbBits_Add(tbBits* bits, int index) {
  bits->items[index >> 6] |= (uint64_t)1 << (index & 63);
}

static inline void tbBits_Remove(tbBits* bits, int index) {
  bits->items[index >> 6] &= ~((uint64_t)1 << (index & 63));
}

static inline void tbBits_Set(tbBits* bits, int index, bool isMember) {
  (isMember ? tbBits_Add : tbBits_Remove)(bits, index);
}

// Both have room for the same numbers.
static inline void tbBits_AddAll(tbBits* bits, const tbBits* added) {
  for (int word = 0; word < bits->count; word++) bits->items[word] |= added->items[word];
}

static inline void tbBits_Clear(tbBits* bits) {
  for (int word = 0; word < bits->count; word++) bits->items[word] = 0;
}

// The least member that is at least `from`, or TB_NONE.
static inline int tbBits_Next(const tbBits* bits, int from) {
  for (int word = from >> 6, skipped = from & 63; word < bits->count; word++, skipped = 0) {
    uint64_t rest = bits->items[word] >> skipped;
    if (rest != 0) return 64 * word + skipped + __builtin_ctzll(rest);
  }
  return TB_NONE;
}

#define tbForEachBit(index, bits) \
  for (int index = tbBits_Next(bits, 0); index != TB_NONE; index = tbBits_Next(bits, index + 1))
