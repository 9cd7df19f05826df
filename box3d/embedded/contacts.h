// Keeps the manifolds of each pair that touches, or may touch within the step.
#pragma once

#include "embedded/narrow.h"
#include "embedded/world.h"

typedef struct tbNewManifold {
  tbManifold manifold;
  int pair;
} tbNewManifold;

// One for each thread, which notes here the changes that threads cannot make side by side.
typedef struct tbContactScratch {
  tbNarrowScratch narrow;
  tbIndexArray candidates;
  tbArray(tbNewManifold) newManifolds;
  tbIndexArray released;
  tbIndexArray disturbed;
} tbContactScratch;

// Updates those pairs, of one of several parts of the list, that have a body in `active`.
void tbUpdateContacts(tbEmbeddedWorld* world, const tbBits* active, int part, int partCount, tbContactScratch* scratch);
// Makes the changes noted, and wakes what awake bodies touch.
void tbCommitContacts(tbEmbeddedWorld* world, tbContactScratch* scratch);
// Sets what a manifold takes from its pair's bodies, such as friction.
void tbMixMaterials(const tbEmbeddedWorld* world, const tbPair* pair, tbManifold* manifold);
void tbDestroyContactScratch(tbContactScratch* scratch);

// Ends a pair's chain of manifolds at this link.
static inline void tbReleaseManifolds(const tbEmbeddedWorld* world, int* link, tbIndexArray* released) {
  for (int i = *link; i != TB_NONE; i = world->manifolds.items[i].next) *tbAppend(*released) = i;
  *link = TB_NONE;
}

// Whether `body` wakes `other` by acting on it. What rides on a moving kinematic body must stay awake however slowly
// that goes.
static inline bool disturbs(const tbEmbeddedWorld* world, int body, int other) {
  return isAwake(world, body) && (isAwake(world, other) ? !isDynamic(world, body) : isDynamic(world, other));
}
