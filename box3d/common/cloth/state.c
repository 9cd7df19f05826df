// A saved sheet is floats: its rig, and then each vertex's position and velocity.
#include <string.h>

#include "common/cloth/sheet.h"
#include "core/scalar.h"

#define RIG_FLOATS (17 + 14 * TB_MAX_CLOTH_CAPSULES)
_Static_assert(sizeof(tbClothRig) == RIG_FLOATS * sizeof(float), "docs/snapshot-format.md gives this layout");

typedef struct SavedVertex {
  Vec3 position, velocity;
} SavedVertex;

static bool areWithin(const void* floats, size_t size, float limit) {
  for (size_t at = 0; at < size; at += sizeof(float)) {
    float value;
    memcpy(&value, (const uint8_t*)floats + at, sizeof value);
    if (!(fabsf(value) <= limit)) return false;
  }
  return true;
}

static bool isRotation(Quat q) {
  return fabsf(dotQuat(q, q) - 1.0f) < 1e-3f;
}

size_t tbCloth_GetStateSize(const tbCloth* cloth) {
  return sizeof(tbClothRig) + (size_t)tbCloth_GetVertexCount(cloth) * sizeof(SavedVertex);
}

void tbCloth_SaveState(const tbCloth* cloth, uint8_t* state) {
  memcpy(state, &cloth->rig, sizeof cloth->rig);
  state += sizeof cloth->rig;
  tbForEachVertex(slot, cloth) {
    // Adding zero drops the sign of a zero, on which processors' minima and maxima differ.
    SavedVertex vertex = {add(tbField3_Get(cloth->position, slot), zeroVec3()),
                          add(tbField3_Get(cloth->velocity, slot), zeroVec3())};
    memcpy(state, &vertex, sizeof vertex);
    state += sizeof vertex;
  }
}

bool tbCloth_AcceptsState(const tbCloth* cloth, const uint8_t* state) {
  tbClothRig rig;
  memcpy(&rig, state, sizeof rig);
  for (int i = 0; i < TB_MAX_CLOTH_CAPSULES; i++) {
    if (!(rig.capsules[i].radius >= 0.0f && rig.capsules[i].radius == rig.capsuleTargets[i].radius)) return false;
  }
  return areWithin(state, tbCloth_GetStateSize(cloth), TB_MAX_CLOTH_REACH) && isRotation(rig.frame.rotation) &&
         isRotation(rig.frameTarget.rotation);
}

void tbCloth_RestoreState(tbCloth* cloth, const uint8_t* state) {
  memcpy(&cloth->rig, state, sizeof cloth->rig);
  state += sizeof cloth->rig;
  tbForEachVertex(slot, cloth) {
    SavedVertex vertex;
    memcpy(&vertex, state, sizeof vertex);
    state += sizeof vertex;
    tbField3_Set(cloth->position, slot, vertex.position);
    tbField3_Set(cloth->velocity, slot, vertex.velocity);
  }
}
