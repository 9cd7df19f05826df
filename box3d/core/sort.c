#include "core/sort.h"

// Below this, clearing and summing the counts costs more than moving entries one by one.
#define FEW 32

static void sortByInsertion(tbSortEntry* entries, int count) {
  for (int i = 1; i < count; i++) {
    tbSortEntry entry = entries[i];
    int place = i;
    for (; place > 0 && entries[place - 1].key > entry.key; place--) entries[place] = entries[place - 1];
    entries[place] = entry;
  }
}

static void sortByByte(tbSorter* sorter, int shift) {
  tbSortEntryArray from = sorter->entries, to = sorter->spare;
  tbResize(to, from.count);
  int starts[257] = {0};
  for (int i = 0; i < from.count; i++) starts[(from.items[i].key >> shift & 0xff) + 1]++;
  for (int digit = 1; digit < 256; digit++) starts[digit] += starts[digit - 1];
  for (int i = 0; i < from.count; i++) to.items[starts[from.items[i].key >> shift & 0xff]++] = from.items[i];
  *sorter = (tbSorter){to, from};
}

void tbSorter_Sort(tbSorter* sorter) {
  const tbSortEntryArray* entries = &sorter->entries;
  if (entries->count < FEW) {
    sortByInsertion(entries->items, entries->count);
    return;
  }
  uint64_t varying = 0;
  for (int i = 1; i < entries->count; i++) varying |= entries->items[i].key ^ entries->items[0].key;
  while (varying != 0) {
    int shift = __builtin_ctzll(varying);
    sortByByte(sorter, shift);
    varying &= ~((uint64_t)0xff << shift);
  }
}

void tbSorter_Destroy(tbSorter* sorter) {
  tbFree(sorter->entries.items);
  tbFree(sorter->spare.items);
}
