// Islands: the sets of awake dynamic bodies that contacts and joints tie together. They are found anew in
// every step, and are solved and put to sleep whole.
#pragma once

#include "embedded/world.h"

// A contact or a joint, between bodies of the world.
typedef struct tbLink {
  int bodyA, bodyB;
  int index;      // of the manifold or the joint
  int pointCount; // zero for a joint
} tbLink;

typedef struct tbIsland {
  int firstBody, bodyCount;
  int firstLink, linkCount;
} tbIsland;

typedef struct tbIslands {
  tbArray(tbIsland) list;
  tbIndexArray bodies; // island by island, each in order of index
  tbArray(tbLink) links;
  tbArray(tbLink) unsortedLinks;
  tbIndexArray parents;  // by body: the union-find forest
  tbIndexArray islandOf; // by body
} tbIslands;

void tbFindIslands(tbIslands* islands, const tbEmbeddedWorld* world);
void tbDestroyIslands(tbIslands* islands);
