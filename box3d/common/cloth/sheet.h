// How a sheet lies in memory.
//
// Its vertices are dealt into four quarters, by whether their row and their column are odd. A vertex's neighbours are
// then in the other quarters, at offsets that are the same all through its own. So the constraints that start in one
// quarter and run one way share no vertex, and are solved side by side with plain loads and stores, at any SIMD width.
#pragma once

#include "common/cloth.h"

#define TB_WIDEST_LANES 16
#define TB_CLOTH_CONTACTS 2
#define TB_MAX_TETHERS 2
// These keep every product finite, whatever is done to the sheet.
#define TB_MAX_CLOTH_SPEED 200.0f
#define TB_MAX_CLOTH_REACH 1e6f

// A number, or a vector, for every slot. A slot that holds no vertex is pinned, and in no constraint.
typedef float* tbField;

typedef struct tbField3 {
  tbField x, y, z;
} tbField3;

// A plane that a vertex stays in front of during one step.
typedef struct tbContactField {
  tbField3 normal;
  tbField level;   // its offset when the step begins
  tbField3 travel; // of the surface, in each substep
  tbField gap;     // to the surface when the step begins; infinite where there is no contact
} tbContactField;

// A vertex's place in the grid, or the way from one vertex to another.
typedef struct tbCell {
  int row, column;
} tbCell;

// No vertex gets farther from a pinned one than it is in the flat sheet. That one is at keep x its own place + offset.
typedef struct tbTether {
  float keepX, keepY, offsetX;
  tbField length;
} tbTether;

typedef enum tbLinkKind { tb_warpLink, tb_weftLink, tb_fallingLink, tb_risingLink, tb_linkKindCount } tbLinkKind;

// The ends of each kind of link, from the top left corner of its cell.
static const tbCell tbLinkEnds[tb_linkKindCount][2] = {
    {{0, 0}, {1, 0}},
    {{0, 0}, {0, 1}},
    {{0, 0}, {1, 1}},
    {{0, 1}, {1, 0}},
};

// What moves the sheet from outside. It is saved as it lies here.
typedef struct tbClothRig {
  tbVec3 base; // in whole metres. Vertices are measured from it, so that a substep's tiny moves are not rounded away.
  tbTransform frame, frameTarget;
  tbCapsule capsules[TB_MAX_CLOTH_CAPSULES], capsuleTargets[TB_MAX_CLOTH_CAPSULES]; // unused ones have no radius
} tbClothRig;

typedef struct tbClothKernels tbClothKernels;

struct tbCloth {
  tbClothDef def;
  const tbClothKernels* kernels;
  float cellWidth, cellHeight;
  int quarterColumns;
  int quarterSlots; // a pass over a quarter covers these, and the rest of its last block
  int quarterPitch; // leaves room for a pass that starts a row and a column in
  int slotCount;
  float* memory;
  size_t byteCount;

  tbClothRig rig;
  tbField3 position, velocity;

  // Constant.
  tbField restX, restY;
  tbField isVertex, isFree; // 1 or 0
  tbField swing;
  tbField linkWeights[tb_linkKindCount]; // at a link's first end: one over the number of its free ends, or 0
  tbField hasBend[2];                    // at the first of three vertices along the warp or the weft
  tbField hasCell;                       // at its top left corner
  tbTether tethers[TB_MAX_TETHERS];
  int tetherCount;

  // These serve one step.
  tbField3 previous; // the position a substep ago
  tbField3 normal;
  tbField3 scratch;  // the bounds of blocks while contacts are found, and then the pulls of bends
  tbField airTravel; // along the normal, in each substep
  tbField airGrip;   // the share of their difference in speed that the air takes from the sheet in each substep
  tbContactField contacts[TB_CLOTH_CONTACTS];
};

static inline int tbCloth_SlotAt(const tbCloth* cloth, int row, int column) {
  int quarter = 2 * (row & 1) + (column & 1);
  return quarter * cloth->quarterPitch + (row >> 1) * cloth->quarterColumns + (column >> 1);
}

// The slot that lies that far from the first vertex of a quarter.
static inline int tbCloth_SlotFrom(const tbCloth* cloth, int quarter, tbCell way) {
  return tbCloth_SlotAt(cloth, (quarter >> 1) + way.row, (quarter & 1) + way.column);
}

static inline tbVec3 tbField3_Get(tbField3 field, int slot) {
  return (tbVec3){field.x[slot], field.y[slot], field.z[slot]};
}

static inline void tbField3_Set(tbField3 field, int slot, tbVec3 value) {
  field.x[slot] = value.x;
  field.y[slot] = value.y;
  field.z[slot] = value.z;
}

// Row by row from the top left.
#define tbForEachVertex(slot, cloth)                                                                               \
  for (int row = 0; row < (cloth)->def.rows; row++)                                                                \
    for (int column = 0, slot; column < (cloth)->def.columns && (slot = tbCloth_SlotAt(cloth, row, column), true); \
         column++)
