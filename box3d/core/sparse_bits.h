// A set like tbBits that grows by itself, and that is quick to list and to clear when it has few members.
#pragma once

#include "core/bits.h"

// All zeros is an empty one.
typedef struct tbSparseBits {
  tbBits members;
  tbBits usedWords; // of `members`
} tbSparseBits;

// `members` must not be zero.
static inline void tbSparseBits_AddWord(tbSparseBits* bits, int word, uint64_t members) {
  tbBits_Include(&bits->members, 64 * word);
  tbBits_Include(&bits->usedWords, word);
  bits->members.items[word] |= members;
  tbBits_Add(&bits->usedWords, word);
}

static inline void tbSparseBits_Add(tbSparseBits* bits, int index) {
  tbSparseBits_AddWord(bits, index >> 6, (uint64_t)1 << (index & 63));
}

static inline void tbSparseBits_AddAll(tbSparseBits* bits, const tbBits* others) {
  for (int word = 0; word < others->count; word++) {
    if (others->items[word] != 0) tbSparseBits_AddWord(bits, word, others->items[word]);
  }
}

static inline void tbSparseBits_Unite(tbSparseBits* bits, const tbSparseBits* others) {
  tbForEachBit(word, &others->usedWords) tbSparseBits_AddWord(bits, word, others->members.items[word]);
}

static inline bool tbSparseBits_Has(const tbSparseBits* bits, int index) {
  return index >> 6 < bits->members.count && tbBits_Has(&bits->members, index);
}

// The least member that is at least `from`, or TB_NONE.
static inline int tbSparseBits_Next(const tbSparseBits* bits, int from) {
  if (from >> 6 >= bits->members.count) return TB_NONE;
  uint64_t rest = bits->members.items[from >> 6] >> (from & 63);
  if (rest != 0) return from + __builtin_ctzll(rest);
  int word = tbBits_Next(&bits->usedWords, (from >> 6) + 1);
  return word == TB_NONE ? TB_NONE : 64 * word + __builtin_ctzll(bits->members.items[word]);
}

#define tbForEachSparseBit(index, bits) \
  for (int index = tbSparseBits_Next(bits, 0); index != TB_NONE; index = tbSparseBits_Next(bits, index + 1))

static inline void tbSparseBits_Clear(tbSparseBits* bits) {
  tbForEachBit(word, &bits->usedWords) bits->members.items[word] = 0;
  tbBits_Clear(&bits->usedWords);
}

static inline void tbSparseBits_Destroy(tbSparseBits* bits) {
  tbFree(bits->members.items);
  tbFree(bits->usedWords.items);
  *bits = (tbSparseBits){0};
}
