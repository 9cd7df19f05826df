// Packs islands into batches small enough to stay in cache for all their substeps, colours their
// constraints, and hands them to the solver.
//
// An island's colours depend on that island alone, so its result does not depend on how it is packed.
#pragma once

#include "embedded/islands.h"

// The colours that one body's contacts, or its joints, have taken.
typedef struct tbColours {
  uint64_t taken;
  int nextExtra; // past 64, colours are handed out in turn
  int extraCount;
} tbColours;

typedef struct tbSlotColours {
  tbColours contacts, joints;
} tbSlotColours;

typedef struct tbPacker {
  tbBatch batch;
  tbSolveFunction* solve;
  tbBodyMotion ground;
  tbConstraintArray contacts, joints; // not yet in order of colour
  tbArray(tbSlotColours) colours;     // by slot
  tbIndexArray slotOf;                // by body of the world at hand
  tbIndexArray starts;                // for the sort
  unsigned flushCount;                // wraps
} tbPacker;

// Call before adding a world's islands.
void tbPacker_BeginWorld(tbPacker* packer, const tbEmbeddedWorld* world);
void tbPacker_AddIsland(tbPacker* packer, tbEmbeddedWorld* world, const tbIslands* islands, tbIsland island);
// For a body that takes part in no island.
void tbPacker_AddBody(tbPacker* packer, tbEmbeddedWorld* world, int body);
bool tbPacker_IsFull(const tbPacker* packer);
// Solves whatever is waiting. The pool may be NULL.
void tbPacker_Flush(tbPacker* packer, tbThreadPool* pool);
void tbPacker_Destroy(tbPacker* packer);
