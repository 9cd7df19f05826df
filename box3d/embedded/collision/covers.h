// The rule that smooths seams. A contact keeps a convex body above a plane, its cover, so the body cannot reach
// anything beneath that plane. Another contact with a feature down there, such as the edge or the side of the next
// piece of a floor, is a ghost: it comes of the body's slight sinking, or of its looking ahead.
#pragma once

#include "embedded/collision/solid.h"
#include "embedded/collision/touch.h"

#define TB_MAX_COVERS 8

typedef struct tbCover {
  tbPlane plane;
  float gap; // between the body and the plane
  const tbSolid* obstacle;
} tbCover;

// No cover in it hides another.
typedef struct tbCovers {
  float tolerance;   // how far a hidden feature may rise over a cover, in metres
  bool hasLostCover; // what that one kept out deserves another offer
  int count;
  tbCover items[TB_MAX_COVERS];
} tbCovers;

// Rounding grows with the body's distance from the origin of the scenery.
static inline void startCovers(tbCovers* covers, Vec3 position) {
  covers->tolerance = TB_SLOP + 2e-7f * length(position);
  covers->hasLostCover = false;
  covers->count = 0;
}

// Where two contacts would hide each other, the one offered first stays.
void tbOfferCover(tbCovers* covers, tbCover cover);

// A cover that hides the part of the obstacle that a contact with that normal touches, or NULL.
const tbCover* tbFindFeatureCover(const tbCovers* covers, const tbSolid* obstacle, Vec3 normal);

// A cover that hides all of the obstacle, or NULL.
const tbCover* tbFindFullCover(const tbCovers* covers, const tbSolid* obstacle);
