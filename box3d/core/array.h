// Growable arrays. All zeros is an empty array, and growing moves the items.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define TB_NONE (-1)

// Aligned for the widest SIMD loads. Like Node itself, these abort when memory runs out.
void* tbAllocateZeroed(size_t size);
void tbFree(void* block);
void* tbGrow(void* items, int* capacity, int needed, size_t itemSize);
// In all threads.
size_t tbGetHeldBytes(void);

// A loop over scattered items asks for the memory of the one this far ahead.
#define LOOK_AHEAD 8

// GCC takes a function that only prefetches for one with no effect, and drops calls that it has not inlined.
static inline __attribute__((always_inline)) void prefetch(const void* item, size_t size) {
  for (size_t line = 0; line < size; line += 64) __builtin_prefetch((const void*)((uintptr_t)item + line));
}

typedef struct tbBuffer {
  void* bytes;
  size_t size;
} tbBuffer;

// Gives at least `size` bytes, whose contents are unspecified.
void* tbReserveBytes(tbBuffer* buffer, size_t size);

#define tbArray(Item) \
  struct {            \
    Item* items;      \
    int count;        \
    int capacity;     \
  }

typedef tbArray(int) tbIndexArray;

#define tbReserve(array, needed)                                                                            \
  ((needed) > (array).capacity                                                                              \
       ? (void)((array).items = tbGrow((array).items, &(array).capacity, (needed), sizeof(*(array).items))) \
       : (void)0)

// Items past the old count are unspecified.
#define tbResize(array, newCount) (tbReserve(array, newCount), (void)((array).count = (newCount)))

// Makes items[index] exist. New items are all zeros.
#define tbInclude(array, index) \
  while ((index) >= (array).count) memset(tbAppend(array), 0, sizeof(*(array).items))

// Gives the address of a new last item.
#define tbAppend(array) (tbReserve(array, (array).count + 1), &(array).items[(array).count++])

// Gives the index of an item to fill: the one last released to `spare`, else a new one.
#define tbAcquire(array, spare) \
  ((spare).count > 0 ? (spare).items[--(spare).count] : (tbReserve(array, (array).count + 1), (array).count++))
