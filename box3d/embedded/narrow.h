// The geometry of the narrow phase: where two placed shapes touch, or may touch within the step.
// It runs on several threads at once, and keeps nothing between steps.
#pragma once

#include "embedded/body.h"

typedef struct tbSide {
  const tbShape* shape;
  const tbBody* body;
} tbSide;

// Points that share a normal.
typedef struct tbPatch {
  Vec3 normal; // from A to B
  int pointCount;
  tbContactPoint points[TB_MAX_CONTACT_POINTS]; // with no impulses yet
  tbSide a;
  // The caller's.
  int pair;
  Vec3 rollingImpulse;
} tbPatch;

// One for each thread. All zeros is an empty one.
typedef struct tbNarrowScratch {
  tbArray(tbPatch) patches;
} tbNarrowScratch;

void tbDestroyNarrowScratch(tbNarrowScratch* scratch);

// Appends the pair's patches. B is dynamic.
void tbFindPatches(tbNarrowScratch* scratch, tbSide a, tbSide b);

// Called when the scratch holds all of shape B's patches with scenery, and perhaps some with dynamic bodies.
// It may change or empty patches, but keeps their order.
void tbHideSeams(tbNarrowScratch* scratch, tbSide b);
