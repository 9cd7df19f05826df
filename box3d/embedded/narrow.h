// The geometry of the narrow phase: where two placed shapes touch, or may touch within the step.
// It runs on several threads at once, and keeps nothing between steps.
#pragma once

#include "embedded/body.h"
#include "embedded/collision/mesh_sweep.h"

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
  int triangle; // where A is a mesh, the one that matters most
  // The caller's.
  int pair;
  Vec3 rollingImpulse;
} tbPatch;

static inline float leastSeparation(const tbPatch* patch) {
  float least = INFINITY;
  for (int i = 0; i < patch->pointCount; i++) least = minimum(least, patch->points[i].separation);
  return least;
}

// One for each thread. All zeros is an empty one.
typedef struct tbNarrowScratch {
  tbArray(tbPatch) patches;
  tbArray(tbSolid) obstacles;
  tbMeshScratch mesh;
} tbNarrowScratch;

void tbDestroyNarrowScratch(tbNarrowScratch* scratch);

// Appends the pair's patches. B is dynamic.
void tbFindPatches(tbNarrowScratch* scratch, tbSide a, tbSide b);

// Sets the normal and points of a patch, whose side A is set, from a touch that B makes after moving by `shift`.
void tbFillPatch(tbPatch* patch, tbTouch* touch, tbSide b, Vec3 shift);

static inline Vec3 tbTravelPast(tbSide a, tbSide b) {
  return sub(b.body->travel, a.body->travel);
}

static inline float tbMarginBetween(tbSide a, tbSide b) {
  bool isLimbOnScenery = b.body->jointCount > 0 && isScenery(a.body, a.shape);
  return (isLimbOnScenery ? TB_LIMB_MARGIN : TB_CONTACT_MARGIN) + a.body->turn * a.shape->armLength +
         b.body->turn * b.shape->armLength;
}

// Called when the scratch holds all of shape B's patches with scenery, and perhaps some with dynamic bodies.
// It may change or empty patches, but keeps their order.
void tbHideSeams(tbNarrowScratch* scratch, tbSide b);
