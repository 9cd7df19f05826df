// A stable radix sort that keeps its memory between uses. All zeros is an empty sorter.
#pragma once

#include <stdint.h>

#include "core/array.h"

typedef struct tbSortEntry {
  uint64_t key;
  int value;
} tbSortEntry;

typedef tbArray(tbSortEntry) tbSortEntryArray;

typedef struct tbSorter {
  tbSortEntryArray entries, spare;
} tbSorter;

void tbSorter_Sort(tbSorter* sorter);
void tbSorter_Destroy(tbSorter* sorter);
