// A rectangular sheet that the bodies of a world push, and that they do not feel. It serves every engine, and like
// engine.h it trusts its arguments, but for saved state.
//
// The method is position-based dynamics in small steps (Macklin and others 2016, 2019), with long-range attachments
// (Kim, Chentanez and Müller 2012). Its bits do not depend on the SIMD level.
#pragma once

#include "engine.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TB_MAX_CLOTH_SIDE 256
#define TB_MAX_CLOTH_CAPSULES 24

typedef struct tbCloth tbCloth;

// The sheet hangs down the frame's -y and faces its +z. The frame is in the middle of the top edge for the first two,
// and at the top left corner for the others.
typedef enum tbClothPin { tb_pinTop, tb_pinCorners, tb_pinLeft, tb_pinNone, tb_clothPinCount } tbClothPin;

typedef struct tbClothDef {
  tbClothPin pin;
  int columns, rows; // of vertices, from 2 to TB_MAX_CLOTH_SIDE
  float width, height;
  float weight;    // kilograms for each square metre
  float bend;      // from 0 to 1
  float damping;   // the rate, per second, at which it loses the speed that it does not share with its pin
  float windScale; // multiplies the step's wind
  float friction;
  float thickness; // how far it keeps from what it touches
  float backstop;  // how far behind the frame it may go; negative for no limit
  // How far a vertex may go from its place in the frame, at the pinned edge and at the hem; negative for no limit.
  float swingTop, swingBottom;
} tbClothDef;

typedef struct tbClothStep {
  float seconds;
  float share; // of the way to their targets that the pin and the capsules go
  tbVec3 gravity;
  tbVec3 wind;      // the air's velocity
  float gust;       // from 0 to 1
  double clock;     // in seconds; gusts depend on it alone
  float swingScale; // multiplies swingTop and swingBottom
} tbClothStep;

// simdLevel indexes tbGetSimdLevel.
tbCloth* tbCreateCloth(const tbClothDef* def, tbTransform frame, int simdLevel);
void tbDestroyCloth(tbCloth* cloth);
int tbCloth_GetVertexCount(const tbCloth* cloth);
size_t tbCloth_GetByteCount(const tbCloth* cloth);

// Sets the frame's target. One farther than `longestMove` from the last takes the whole sheet there at once.
void tbCloth_SetPin(tbCloth* cloth, tbTransform target, float longestMove);
// Sets the target of a capsule that only this sheet feels. One that is new, or far from where it was, appears there.
void tbCloth_SetCapsule(tbCloth* cloth, int index, tbCapsule target);
// Whether a capsule's target holds a pinned vertex of the frame's target.
bool tbCloth_HoldsPin(const tbCloth* cloth, int capsule);
// Adds all of the velocity at the centre, and none at the radius.
void tbCloth_Push(tbCloth* cloth, tbSphere reach, tbVec3 velocity);

// Call it after the world's own step. The filter says which bodies push the sheet.
void tbCloth_Step(tbCloth* cloth, tbWorld* world, const tbQueryFilter* filter, const tbClothStep* step);

// One for each vertex, row by row from the top left.
void tbCloth_ReadPositions(const tbCloth* cloth, tbVec3* positions);
void tbCloth_ReadNormals(tbCloth* cloth, tbVec3* normals);

// All that outlives a step but the definition. docs/snapshot-format.md gives the layout.
size_t tbCloth_GetStateSize(const tbCloth* cloth);
void tbCloth_SaveState(const tbCloth* cloth, uint8_t* state);
// Whether bytes of the right size can be restored.
bool tbCloth_AcceptsState(const tbCloth* cloth, const uint8_t* state);
void tbCloth_RestoreState(tbCloth* cloth, const uint8_t* state);

#ifdef __cplusplus
}
#endif
