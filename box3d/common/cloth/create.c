#include "common/cloth/kernels.h"
#include "core/array.h"
#include "core/scalar.h"

// A tether of just the sheet's length would forbid the edge between two pinned corners any sag.
#define TETHER_SLACK 1.002f
// As a share of a cell. A sheet that is exactly flat never finds a side to buckle to.
#define CREASE_DEPTH 0.01f

extern const tbClothKernels tbClothKernels4, tbClothKernels8, tbClothKernels16;

static const tbClothKernels* kernelsFor(int simdLevel) {
  const char* level = tbGetSimdLevel(simdLevel);
#if defined(__x86_64__)
  if (strcmp(level, "avx512") == 0) return &tbClothKernels16;
  if (strcmp(level, "avx2") == 0) return &tbClothKernels8;
#endif
  (void)level;
  return &tbClothKernels4;
}

static int wholeBlocks(int count) {
  return (count + TB_WIDEST_LANES - 1) / TB_WIDEST_LANES * TB_WIDEST_LANES;
}

// With no memory it only counts.
typedef struct Arena {
  float* memory;
  size_t used, fieldSize;
} Arena;

static tbField takeField(Arena* arena) {
  tbField field = arena->memory == NULL ? NULL : arena->memory + arena->used;
  arena->used += arena->fieldSize;
  return field;
}

static void takeField3(Arena* arena, tbField3* field) {
  field->x = takeField(arena);
  field->y = takeField(arena);
  field->z = takeField(arena);
}

// Returns how many bytes the fields take.
static size_t layOutFields(tbCloth* cloth) {
  // The extra block is for passes that read one ahead.
  Arena arena = {cloth->memory, 0, (size_t)cloth->slotCount + TB_WIDEST_LANES};
  tbField3* vectors[] = {&cloth->position, &cloth->previous, &cloth->velocity, &cloth->normal, &cloth->scratch};
  tbField* numbers[] = {&cloth->restX,   &cloth->restY,   &cloth->isVertex,   &cloth->isFree,     &cloth->swing,
                        &cloth->hasCell, &cloth->airGrip, &cloth->hasBend[0], &cloth->hasBend[1], &cloth->airTravel};
  for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++) takeField3(&arena, vectors[i]);
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) *numbers[i] = takeField(&arena);
  for (int i = 0; i < tb_linkKindCount; i++) cloth->linkWeights[i] = takeField(&arena);
  for (int i = 0; i < cloth->tetherCount; i++) cloth->tethers[i].length = takeField(&arena);
  for (tbContactField* contact = cloth->contacts; contact < cloth->contacts + TB_CLOTH_CONTACTS; contact++) {
    takeField3(&arena, &contact->normal);
    takeField3(&arena, &contact->travel);
    contact->level = takeField(&arena);
    contact->gap = takeField(&arena);
  }
  return arena.used * sizeof(float);
}

static void chooseTethers(tbCloth* cloth) {
  tbTether* next = cloth->tethers;
  if (cloth->def.pin == tb_pinTop) *next++ = (tbTether){.keepX = 1.0f};
  if (cloth->def.pin == tb_pinCorners) {
    *next++ = (tbTether){.offsetX = -0.5f * cloth->def.width};
    *next++ = (tbTether){.offsetX = 0.5f * cloth->def.width};
  }
  if (cloth->def.pin == tb_pinLeft) {
    *next++ = (tbTether){.keepY = 1.0f};
    *next++ = (tbTether){0}; // a flag's weight hangs from its top corner
  }
  cloth->tetherCount = (int)(next - cloth->tethers);
}

static bool isPinned(const tbClothDef* def, int row, int column) {
  if (def->pin == tb_pinTop) return row == 0;
  if (def->pin == tb_pinCorners) return row == 0 && (column == 0 || column == def->columns - 1);
  return def->pin == tb_pinLeft && column == 0;
}

static void placeVertex(tbCloth* cloth, int slot, int row, int column) {
  const tbClothDef* def = &cloth->def;
  float u = (float)column / (float)(def->columns - 1), v = (float)row / (float)(def->rows - 1);
  bool isCentred = def->pin == tb_pinTop || def->pin == tb_pinCorners;
  float x = def->width * (isCentred ? u - 0.5f : u), y = -def->height * v;
  cloth->restX[slot] = x;
  cloth->restY[slot] = y;
  cloth->isVertex[slot] = 1.0f;
  cloth->isFree[slot] = isPinned(def, row, column) ? 0.0f : 1.0f;
  cloth->swing[slot] = def->swingTop + (def->pin == tb_pinLeft ? u : v) * (def->swingBottom - def->swingTop);
  for (tbTether* tether = cloth->tethers; tether < cloth->tethers + cloth->tetherCount; tether++) {
    Vec3 span = {x - (tether->keepX * x + tether->offsetX), y - tether->keepY * y, 0.0f};
    tether->length[slot] = TETHER_SLACK * length(span);
  }
  float crease = (float)((column + row / 3) % 5) * 0.25f * CREASE_DEPTH * minimum(cloth->cellWidth, cloth->cellHeight);
  tbTransform frame = {sub(cloth->rig.frame.position, cloth->rig.base), cloth->rig.frame.rotation};
  tbField3_Set(cloth->position, slot, transformPoint(frame, (Vec3){x, y, cloth->isFree[slot] * crease}));
}

static void joinVertex(tbCloth* cloth, int slot, int row, int column) {
  int rowsBelow = cloth->def.rows - 1 - row, columnsAfter = cloth->def.columns - 1 - column;
  cloth->hasBend[tb_warpLink][slot] = rowsBelow >= 2 ? 1.0f : 0.0f;
  cloth->hasBend[tb_weftLink][slot] = columnsAfter >= 2 ? 1.0f : 0.0f;
  cloth->hasCell[slot] = rowsBelow >= 1 && columnsAfter >= 1 ? 1.0f : 0.0f;
  for (int kind = 0; kind < tb_linkKindCount; kind++) {
    tbCell from = tbLinkEnds[kind][0], to = tbLinkEnds[kind][1];
    if (to.row > rowsBelow || from.column + to.column > columnsAfter) continue;
    int a = tbCloth_SlotAt(cloth, row + from.row, column + from.column);
    int b = tbCloth_SlotAt(cloth, row + to.row, column + to.column);
    float freeEnds = cloth->isFree[a] + cloth->isFree[b];
    cloth->linkWeights[kind][a] = freeEnds > 0.0f ? 1.0f / freeEnds : 0.0f;
  }
}

tbCloth* tbCreateCloth(const tbClothDef* def, tbTransform frame, int simdLevel) {
  tbCloth* cloth = tbAllocateZeroed(sizeof *cloth);
  cloth->def = *def;
  cloth->kernels = kernelsFor(simdLevel);
  cloth->cellWidth = def->width / (float)(def->columns - 1);
  cloth->cellHeight = def->height / (float)(def->rows - 1);
  cloth->quarterColumns = (def->columns + 1) / 2;
  cloth->quarterSlots = cloth->quarterColumns * ((def->rows + 1) / 2);
  cloth->quarterPitch = wholeBlocks(cloth->quarterSlots) + wholeBlocks(cloth->quarterColumns + 1);
  cloth->slotCount = 4 * cloth->quarterPitch;
  cloth->rig.base = (Vec3){truncf(frame.position.x), truncf(frame.position.y), truncf(frame.position.z)};
  cloth->rig.frame = cloth->rig.frameTarget = frame;
  chooseTethers(cloth);
  cloth->byteCount = layOutFields(cloth);
  cloth->memory = tbAllocateZeroed(cloth->byteCount);
  layOutFields(cloth);
  tbForEachVertex(slot, cloth) placeVertex(cloth, slot, row, column);
  tbForEachVertex(slot, cloth) joinVertex(cloth, slot, row, column);
  return cloth;
}

void tbDestroyCloth(tbCloth* cloth) {
  tbFree(cloth->memory);
  tbFree(cloth);
}

int tbCloth_GetVertexCount(const tbCloth* cloth) {
  return cloth->def.rows * cloth->def.columns;
}

size_t tbCloth_GetByteCount(const tbCloth* cloth) {
  return sizeof *cloth + cloth->byteCount;
}
