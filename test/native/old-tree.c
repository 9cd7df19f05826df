// Prints how many leaves a tree finds at its first query, after more changes than an int can count. A world of debris
// that ignores other debris gets there in hours.
#include <limits.h>
#include <stdio.h>

#include "embedded/collision/tree.h"

enum { LEAF_COUNT = 100 };

int main(void) {
  tbTree tree = {0};
  tbBounds bounds = {{0, 0, 0}, {1, 1, 1}};
  for (int i = 0; i < LEAF_COUNT; i++) tbTree_Add(&tree, bounds, 1, i);
  tree.changeCount = INT_MAX;
  for (int i = 0; i < LEAF_COUNT; i++) tbTree_Update(&tree, i, bounds, 1);
  tbTree_Refresh(&tree);
  tbIndexArray found = {0};
  tbTree_Query(&tree, &bounds, 1, &found);
  printf("%d\n", found.count);
  return 0;
}
