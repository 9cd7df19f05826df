#include "embedded/collision/tree.h"

enum {
  // Deeper than this, a rebuild halves its lists by count, and an insertion asks for a rebuild.
  DEEP = 40,
  STACK_SIZE = DEEP + 40,
  CHANGES_PER_LEAF_BEFORE_REBUILD = 2,
};

// While a leaf waits in `unplaced`, its parent field holds its place there.
static int encodeWaiting(int place) {
  return -2 - place;
}

static bool isWaiting(const tbTreeNode* node) {
  return node->parent < TB_NONE;
}

static bool isLeaf(const tbTreeNode* node) {
  return node->children[0] == TB_NONE;
}

void tbTree_Destroy(tbTree* tree) {
  tbFree(tree->nodes.items);
  tbFree(tree->spareNodes.items);
  tbFree(tree->unplaced.items);
}

static int makeBranch(tbTree* tree, int left, int right) {
  int index = tbAcquire(tree->nodes, tree->spareNodes);
  tbTreeNode* nodes = tree->nodes.items;
  nodes[index] = (tbTreeNode){unite(nodes[left].bounds, nodes[right].bounds),
                              nodes[left].categories | nodes[right].categories,
                              TB_NONE,
                              {left, right}};
  nodes[left].parent = nodes[right].parent = index;
  return index;
}

static void replaceChild(tbTree* tree, int parent, int child, int replacement) {
  tbTreeNode* nodes = tree->nodes.items;
  nodes[replacement].parent = parent;
  if (parent == TB_NONE) {
    tree->root = replacement;
  } else {
    nodes[parent].children[nodes[parent].children[1] == child] = replacement;
  }
}

static void growAncestors(tbTree* tree, int index) {
  tbTreeNode* nodes = tree->nodes.items;
  tbTreeNode grown = nodes[index];
  for (int i = grown.parent; i >= 0; i = nodes[i].parent) {
    if (encloses(&nodes[i].bounds, &grown.bounds) && (grown.categories & ~nodes[i].categories) == 0) return;
    nodes[i].bounds = unite(nodes[i].bounds, grown.bounds);
    nodes[i].categories |= grown.categories;
  }
}

int tbTree_Add(tbTree* tree, tbBounds bounds, uint64_t category, int item) {
  int leaf = tbAcquire(tree->nodes, tree->spareNodes);
  tree->nodes.items[leaf] = (tbTreeNode){bounds, category, encodeWaiting(tree->unplaced.count), {TB_NONE, item}};
  *tbAppend(tree->unplaced) = leaf;
  return leaf;
}

void tbTree_Remove(tbTree* tree, int leaf) {
  tbTreeNode* nodes = tree->nodes.items;
  int parent = nodes[leaf].parent;
  *tbAppend(tree->spareNodes) = leaf;
  if (isWaiting(&nodes[leaf])) {
    int last = tree->unplaced.items[--tree->unplaced.count];
    tree->unplaced.items[encodeWaiting(parent)] = last;
    nodes[last].parent = parent;
    return;
  }
  tree->placedCount--;
  tree->changeCount++;
  if (parent == TB_NONE) return;
  int sibling = nodes[parent].children[nodes[parent].children[0] == leaf];
  replaceChild(tree, nodes[parent].parent, parent, sibling);
  *tbAppend(tree->spareNodes) = parent;
}

void tbTree_Update(tbTree* tree, int leaf, tbBounds bounds, uint64_t category) {
  tree->nodes.items[leaf].bounds = bounds;
  tree->nodes.items[leaf].categories = category;
  tree->changeCount++;
  growAncestors(tree, leaf);
}

static float growthOf(const tbTreeNode* node, tbBounds added) {
  return halfArea(unite(node->bounds, added)) - (isLeaf(node) ? 0.0f : halfArea(node->bounds));
}

// Returns false, and changes nothing, if the leaf would hang too deep.
static bool insert(tbTree* tree, int leaf) {
  const tbTreeNode* nodes = tree->nodes.items;
  tbBounds bounds = nodes[leaf].bounds;
  int sibling = tree->root;
  for (int depth = 0; !isLeaf(&nodes[sibling]); depth++) {
    if (depth == DEEP) return false;
    const int* children = nodes[sibling].children;
    sibling = children[growthOf(&nodes[children[1]], bounds) < growthOf(&nodes[children[0]], bounds)];
  }
  int parent = nodes[sibling].parent;
  int branch = makeBranch(tree, sibling, leaf);
  replaceChild(tree, parent, sibling, branch);
  growAncestors(tree, branch);
  return true;
}

static Vec3 doubledCenter(const tbTree* tree, int leaf) {
  return add(tree->nodes.items[leaf].bounds.low, tree->nodes.items[leaf].bounds.high);
}

// Splits at the middle of the centres' longest extent, and returns the size of the first part.
static int partition(const tbTree* tree, int* leaves, int count) {
  Vec3 low = doubledCenter(tree, leaves[0]), high = low;
  for (int i = 1; i < count; i++) {
    Vec3 center = doubledCenter(tree, leaves[i]);
    low = minVec3(low, center);
    high = maxVec3(high, center);
  }
  Vec3 size = sub(high, low);
  int axis = largestAxis(size);
  float middle = component(lerp(low, high, 0.5f), axis);

  int split = 0;
  for (int i = 0; i < count; i++) {
    int leaf = leaves[i];
    leaves[i] = leaves[split];
    leaves[split] = leaf;
    split += component(doubledCenter(tree, leaf), axis) < middle;
  }
  return split == 0 || split == count ? count / 2 : split;
}

static int build(tbTree* tree, int* leaves, int count, int depth) {
  if (count == 1) return leaves[0];
  int split = count > 2 && depth < DEEP ? partition(tree, leaves, count) : count / 2;
  int left = build(tree, leaves, split, depth + 1);
  return makeBranch(tree, left, build(tree, leaves + split, count - split, depth + 1));
}

static void dismantle(tbTree* tree, int index) {
  const tbTreeNode* node = &tree->nodes.items[index];
  if (isLeaf(node)) {
    *tbAppend(tree->unplaced) = index;
    return;
  }
  dismantle(tree, node->children[0]);
  dismantle(tree, node->children[1]);
  *tbAppend(tree->spareNodes) = index;
}

static void rebuild(tbTree* tree) {
  if (tree->placedCount > 0) dismantle(tree, tree->root);
  tree->placedCount = tree->unplaced.count;
  tree->unplaced.count = 0;
  tree->changeCount = 0;
  if (tree->placedCount == 0) return;
  tree->root = build(tree, tree->unplaced.items, tree->placedCount, 0);
  tree->nodes.items[tree->root].parent = TB_NONE;
}

void tbTree_Refresh(tbTree* tree) {
  tree->changeCount += CHANGES_PER_LEAF_BEFORE_REBUILD * 2 * (int64_t)tree->unplaced.count;
  bool isWorn = tree->changeCount > CHANGES_PER_LEAF_BEFORE_REBUILD * tree->placedCount;
  while (!isWorn && tree->unplaced.count > 0 && insert(tree, tree->unplaced.items[tree->unplaced.count - 1])) {
    tree->unplaced.count--;
    tree->placedCount++;
  }
  if (isWorn || tree->unplaced.count > 0) rebuild(tree);
}

void tbTree_Query(const tbTree* tree, const tbBounds* bounds, uint64_t mask, tbIndexArray* found) {
  if (tree->placedCount == 0) return;
  int stack[STACK_SIZE], size = 0;
  stack[size++] = tree->root;
  while (size > 0) {
    const tbTreeNode* node = &tree->nodes.items[stack[--size]];
    if ((node->categories & mask) == 0 || !overlaps(&node->bounds, bounds)) continue;
    if (isLeaf(node)) {
      *tbAppend(*found) = node->children[1];
    } else {
      stack[size++] = node->children[0];
      stack[size++] = node->children[1];
    }
  }
}
