// The passes over a whole sheet. wide/ holds them, and is compiled once for each SIMD level.
#pragma once

#include "common/cloth/sheet.h"

// The plane of the pin's frame, or how much that moves.
typedef struct tbPinPlane {
  tbVec3 origin, x, y;
} tbPinPlane;

typedef struct tbMovingCapsule {
  tbCapsule now;
  tbVec3 travelA, travelB;
} tbMovingCapsule;

// Points are measured from the sheet's base, and a travel is a velocity times the substep.
typedef struct tbSubstep {
  float seconds;
  float stepSeconds;
  int number; // from 1
  tbVec3 fall;
  float travelKept; // by damping, of what the pin does not share
  float shearStiffness, bendStiffness[2];
  int threadPasses;
  float swingScale;

  tbVec3 wind;
  float gust;
  float ripplePhases[2]; // in turns

  tbPinPlane pin, pinTravel;
  tbVec3 front;
  tbMovingCapsule capsules[TB_MAX_CLOTH_CAPSULES];
  int capsuleCount;

  tbVec3 low, high; // bounds on where the sheet is heading in this step
  bool hasContacts, hasBlockBounds;
} tbSubstep;

// Starts the description of each of a step's `count` substeps. The pin and the capsules are left to the caller.
void tbDescribeSubstep(tbSubstep* substep, const tbCloth* cloth, const tbClothStep* step, int count);

typedef void tbClothPass(tbCloth* cloth, tbSubstep* substep);
typedef void tbClothMeeting(tbCloth* cloth, tbSubstep* substep, const tbPiece* piece);
typedef void tbClothSurvey(tbCloth* cloth);

struct tbClothKernels {
  tbClothPass* begin; // sets the bounds
  tbClothMeeting* meet;
  tbClothSurvey* findNormals;
  tbClothPass* feelAir; // needs the normals
  tbClothPass* advance;
  tbClothPass* end;
};
