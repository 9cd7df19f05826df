// Bodies heaped in one spot touch as the square of their number. These rules bound one shape's contacts with dynamic
// shapes, of which it passes through the rest until the heap has spread.
#pragma once

#include "embedded/narrow.h"

// A shape's first patches are not counted.
#define FREE_PATCHES 8
// It then takes this many that are deep inside it. Thin things sink nearly as far into each other in an ordinary pile.
#define MAX_DEEP_SHAPES 8
#define DEEP_OVERLAP 0.02f
// Marbles cannot sink that far, so it takes more of them to tell a heap from a pile.
#define MAX_SUNK_SHAPES 64
// Past this many, it no longer looks ahead to those that it has yet to touch.
#define MAX_NEAR_SHAPES 256

// What one shape has met so far in this step. Each count includes the next.
typedef struct Heap {
  int nearCount, sunkCount, deepCount;
} Heap;

static inline bool isHeapFull(Heap heap) {
  return heap.deepCount == MAX_DEEP_SHAPES || heap.sunkCount == MAX_SUNK_SHAPES;
}

// Returns whether B keeps the patch. Small things that sink into a large one, as balls may into a tray, are no heap.
static inline bool admitToHeap(Heap* heap, const tbPatch* patch, tbSide b) {
  if (patch->a.body->type != tb_dynamicBody || 2.0f * patch->a.body->motion.radius < b.body->motion.radius) return true;
  float depth = -leastSeparation(patch);
  if (heap->nearCount >= MAX_NEAR_SHAPES && depth < 0.0f) return false;
  heap->nearCount++;
  if (depth > 0.5f * maximum(tbInnerRadius(&patch->a.shape->solid), tbInnerRadius(&b.shape->solid))) {
    heap->sunkCount++;
    heap->deepCount += depth > DEEP_OVERLAP;
  }
  return true;
}
