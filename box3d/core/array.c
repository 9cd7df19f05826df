#include "core/array.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <malloc.h>
#endif

// These do nothing unless the address sanitizer is on.
#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size)
#define ASAN_UNPOISON_MEMORY_REGION(start, size)
#endif

enum { ALIGNMENT = 64, SMALLEST_CAPACITY = 8 };

static atomic_size_t heldBytes;

size_t tbGetHeldBytes(void) {
  return atomic_load_explicit(&heldBytes, memory_order_relaxed);
}

// A block's size is kept in front of it.
static void* allocate(size_t size) {
  size_t rounded = ALIGNMENT + (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
#ifdef _WIN32
  size_t* memory = _aligned_malloc(rounded, ALIGNMENT);
#else
  size_t* memory = aligned_alloc(ALIGNMENT, rounded);
#endif
  if (memory == NULL) {
    fputs("tumblebone: out of memory\n", stderr);
    abort();
  }
  *memory = rounded;
  atomic_fetch_add_explicit(&heldBytes, rounded, memory_order_relaxed);
  char* block = (char*)memory + ALIGNMENT;
  // Or the sanitizer would miss an overrun into the size or the rounding.
  ASAN_POISON_MEMORY_REGION(memory, rounded);
  ASAN_UNPOISON_MEMORY_REGION(block, size);
  return block;
}

void* tbAllocateZeroed(size_t size) {
  return memset(allocate(size), 0, size);
}

void tbFree(void* block) {
  if (block == NULL) return;
  size_t* memory = (size_t*)((char*)block - ALIGNMENT);
  ASAN_UNPOISON_MEMORY_REGION(memory, sizeof *memory);
  atomic_fetch_sub_explicit(&heldBytes, *memory, memory_order_relaxed);
#ifdef _WIN32
  _aligned_free(memory);
#else
  free(memory);
#endif
}

void* tbGrow(void* items, int* capacity, int needed, size_t itemSize) {
  int grown = *capacity < INT_MAX / 2 ? *capacity + *capacity / 2 : INT_MAX;
  if (grown < needed) grown = needed;
  if (grown < SMALLEST_CAPACITY) grown = SMALLEST_CAPACITY;

  void* moved = allocate((size_t)grown * itemSize);
  if (items != NULL) memcpy(moved, items, (size_t)*capacity * itemSize);
  tbFree(items);
  *capacity = grown;
  return moved;
}

void* tbReserveBytes(tbBuffer* buffer, size_t size) {
  if (size > buffer->size) {
    tbFree(buffer->bytes);
    buffer->size = size + size / 4;
    buffer->bytes = allocate(buffer->size);
  }
  return buffer->bytes;
}
