// Saving and restoring. Box3D's contacts, impulses and sleep timers cannot be set, so a restore starts them afresh.
#include "official/adapter.h"

tbSavedBody tbOfficial_SaveBody(const tbBackendWorld* backend, int index) {
  const tbOfficialBody* body = bodyAt(backend, index);
  return (tbSavedBody){tbOfficial_GetState(backend, index), body->force, body->torque, b3Body_IsAwake(body->id)};
}

void tbOfficial_RestoreBodies(tbBackendWorld* backend, const tbBits* live, const tbSavedBody* saved) {
  tbOfficialWorld* world = (tbOfficialWorld*)backend;
  for (int i = 0; i < world->joints.count; i++) {
    if (B3_IS_NON_NULL(world->joints.items[i].id)) tbOfficial_ResetJoint(backend, i);
  }
  tbForEachBit(index, live) {
    tbOfficial_ResetBody(backend, index, saved[index].state);
    tbOfficialBody* body = bodyAt(backend, index);
    body->force = body->torque = zeroVec3();
    tbOfficial_ApplyForce(backend, index, saved[index].force, saved[index].torque, true);
  }
  // Last, since placing a body wakes those that it is jointed to.
  tbForEachBit(index, live) {
    if (!saved[index].isAwake) tbOfficial_SetAwake(backend, index, false);
  }
}
