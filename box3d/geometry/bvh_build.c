// Builds from the top down, by the surface area heuristic over bins (Wald 2007).
#include <string.h>

#include "geometry/bvh.h"

enum {
  MAX_BINS = 16,
  MAX_SAMPLES = 2048,
  // Below this depth ranges are cut into equal parts, and 16 such levels hold any count.
  LAST_UNEVEN_DEPTH = TB_BVH_MAX_DEPTH - 17,
};

// Bounds in registers. The fourth lanes mean nothing.
typedef struct Box {
  Quad low, high;
} Box;

typedef struct Range {
  tbBvhLeaf* leaves;
  int count;
} Range;

typedef struct Bin {
  Box box;
  int count;
} Bin;

// Maps a leaf to its bin along each axis.
typedef struct Grid {
  Quad origin, scale;
  int binCount;
} Grid;

typedef struct Cut {
  int axis, firstBinAbove;
  float cost;
} Cut;

static Box emptyBox(void) {
  return (Box){splatQuad(INFINITY), splatQuad(-INFINITY)};
}

static Box uniteBoxes(Box a, Box b) {
  return (Box){minQuad(a.low, b.low), maxQuad(a.high, b.high)};
}

static Box boxOf(const tbBvhLeaf* leaf) {
  Quad first, last;
  memcpy(&first, &leaf->bounds, sizeof first);
  memcpy(&last, (const char*)&leaf->bounds + sizeof leaf->bounds - sizeof last, sizeof last);
  return (Box){first, {last[1], last[2], last[3], last[3]}};
}

static Quad doubledCenter(Box box) {
  return box.low + box.high;
}

// A long range is judged by some of its leaves. An odd stride keeps out of step with a regular mesh.
static int strideOf(Range range) {
  return range.count / MAX_SAMPLES | 1;
}

static Grid layGrid(Range range) {
  Box centers = emptyBox();
  for (int i = 0, stride = strideOf(range); i < range.count; i += stride) {
    Quad center = doubledCenter(boxOf(&range.leaves[i]));
    centers = uniteBoxes(centers, (Box){center, center});
  }
  int binCount = range.count < 8 * (MAX_BINS - 4) ? 4 + range.count / 8 : MAX_BINS;
  Quad size = maxQuad(centers.high - centers.low, splatQuad(1e-12f));
  return (Grid){centers.low, 0.999f * (float)binCount / size, binCount};
}

static Quad placeOn(const Grid* grid, Box box) {
  return (doubledCenter(box) - grid->origin) * grid->scale;
}

// Counting nodes instead of leaves favours cuts that fill them.
static float costOf(Bin bin) {
  Quad size = bin.box.high - bin.box.low;
  int nodeCount = (bin.count + TB_BVH_WIDTH - 1) / TB_BVH_WIDTH;
  return (size[0] * size[1] + size[1] * size[2] + size[2] * size[0]) * (float)nodeCount;
}

static Bin uniteBins(Bin a, Bin b) {
  return (Bin){uniteBoxes(a.box, b.box), a.count + b.count};
}

// An empty side costs NaN, which is never the least.
static Cut improveCut(Cut best, int axis, const Bin* bins, int binCount) {
  float costsAbove[MAX_BINS];
  Bin above = {emptyBox(), 0}, below = above;
  for (int i = binCount - 1; i > 0; i--) {
    above = uniteBins(above, bins[i]);
    costsAbove[i] = costOf(above);
  }
  for (int i = 1; i < binCount; i++) {
    below = uniteBins(below, bins[i - 1]);
    float cost = costOf(below) + costsAbove[i];
    if (cost < best.cost) best = (Cut){axis, i, cost};
  }
  return best;
}

static Cut findCut(Range range, const Grid* grid) {
  Bin bins[3][MAX_BINS];
  for (int i = 0; i < grid->binCount; i++) bins[0][i] = bins[1][i] = bins[2][i] = (Bin){emptyBox(), 0};
  for (int i = 0, stride = strideOf(range); i < range.count; i += stride) {
    Box box = boxOf(&range.leaves[i]);
    IntQuad place = __builtin_convertvector(placeOn(grid, box), IntQuad) & (MAX_BINS - 1); // in range even for NaN
    for (int axis = 0; axis < 3; axis++) bins[axis][place[axis]] = uniteBins(bins[axis][place[axis]], (Bin){box, 1});
  }
  Cut best = {TB_NONE, 0, INFINITY};
  for (int axis = 0; axis < 3; axis++) best = improveCut(best, axis, bins[axis], grid->binCount);
  return best;
}

// Moves the leaves on one side of the best cut to the front, and returns how many they are.
static int partition(Range range) {
  Grid grid = layGrid(range);
  Cut cut = findCut(range, &grid);
  if (cut.axis == TB_NONE) return range.count / 2;

  int below = 0;
  for (int i = 0; i < range.count; i++) {
    // Swapping every leaf is quicker than a branch that cannot be predicted.
    tbBvhLeaf leaf = range.leaves[i];
    unsigned axesBelow = bitsOf(placeOn(&grid, boxOf(&range.leaves[i])) < (float)cut.firstBinAbove);
    range.leaves[i] = range.leaves[below];
    range.leaves[below] = leaf;
    below += (int)(axesBelow >> cut.axis & 1);
  }
  return below > 0 && below < range.count ? below : range.count / 2;
}

// The part to cut next: the longest that overflows a node, else one whose leaves all fit the spare lanes.
static int choosePart(const Range* parts, int partCount) {
  int longest = 0, fitting = TB_NONE;
  for (int i = 0; i < partCount; i++) {
    if (parts[i].count > parts[longest].count) longest = i;
    if (parts[i].count > 1 && parts[i].count - 1 <= TB_BVH_WIDTH - partCount) fitting = i;
  }
  return parts[longest].count > TB_BVH_WIDTH ? longest : fitting;
}

static int divide(Range range, int depth, Range* parts) {
  int partCount = 1;
  for (parts[0] = range; partCount < TB_BVH_WIDTH; partCount++) {
    int chosen = choosePart(parts, partCount);
    if (chosen == TB_NONE) break;
    Range* part = &parts[chosen];
    int below = part->count > TB_BVH_WIDTH && depth <= LAST_UNEVEN_DEPTH ? partition(*part) : part->count / 2;
    parts[partCount] = (Range){part->leaves + below, part->count - below};
    part->count = below;
  }
  return partCount;
}

static int buildNode(tbBvh* bvh, Range range, int parentSlot, int depth) {
  int index = bvh->nodes.count;
  tbResize(bvh->nodes, index + 1);
  Range parts[TB_BVH_WIDTH];
  int partCount = divide(range, depth, parts);

  tbBvhNode node = {.parentSlot = parentSlot};
  for (int lane = 0; lane < TB_BVH_WIDTH; lane++) {
    if (lane >= partCount) {
      tbBvhNode_SetBounds(&node, lane, emptyBounds());
    } else if (parts[lane].count == 1) {
      node.children[lane] = ~parts[lane].leaves->item;
      tbBvhNode_SetBounds(&node, lane, parts[lane].leaves->bounds);
    } else {
      node.children[lane] = buildNode(bvh, parts[lane], TB_BVH_WIDTH * index + lane, depth + 1);
      tbBvhNode_SetBounds(&node, lane, tbBvhNode_UniteBounds(&bvh->nodes.items[node.children[lane]]));
    }
  }
  bvh->nodes.items[index] = node;
  return index;
}

void tbBvh_BuildFromLeaves(tbBvh* bvh, tbBvhLeaf* leaves, int count) {
  bvh->nodes.count = 0;
  if (count == 0) return;
  tbReserve(bvh->nodes, count / 2); // a little more than is usual
  buildNode(bvh, (Range){leaves, count}, TB_NONE, 0);
}

void tbBvh_Build(tbBvh* bvh, const tbBounds* bounds, int count) {
  tbArray(tbBvhLeaf) leaves = {0};
  tbResize(leaves, count);
  for (int i = 0; i < count; i++) leaves.items[i] = (tbBvhLeaf){bounds[i], i};
  tbBvh_BuildFromLeaves(bvh, leaves.items, count);
  tbFree(leaves.items);
}
