// A dynamic tree of bounding boxes. Moving a leaf only grows its ancestors; the whole tree is rebuilt once
// enough changes have added up to pay for it. All zeros is an empty tree.
#pragma once

#include "core/array.h"
#include "geometry/bounds.h"

typedef struct tbTreeNode {
  tbBounds bounds;
  uint64_t categories; // of every leaf below, so that a query skips what it cannot touch
  int parent;
  int children[2]; // a leaf has TB_NONE and then its item
} tbTreeNode;

typedef struct tbTree {
  tbArray(tbTreeNode) nodes;
  tbIndexArray spareNodes;
  tbIndexArray unplaced; // new leaves, which tbTree_Refresh hangs in the tree
  int root;
  int placedCount;
  int64_t changeCount; // since the last rebuild, which a tree that nothing queries never has
} tbTree;

void tbTree_Destroy(tbTree* tree);

// Returns the leaf, which keeps its number for life.
int tbTree_Add(tbTree* tree, tbBounds bounds, uint64_t category, int item);
void tbTree_Remove(tbTree* tree, int leaf);
void tbTree_Update(tbTree* tree, int leaf, tbBounds bounds, uint64_t category);

// Call after changes and before a query.
void tbTree_Refresh(tbTree* tree);

// Appends the items whose bounds overlap and whose category is in the mask, in no set order.
void tbTree_Query(const tbTree* tree, const tbBounds* bounds, uint64_t mask, tbIndexArray* found);
