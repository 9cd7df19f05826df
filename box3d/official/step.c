#include "official/adapter.h"

static void handOverForces(tbOfficialWorld* world) {
  tbForEachBit(index, &world->pushed) {
    tbOfficialBody* body = &world->bodies.items[index];
    b3Body_ApplyForceToCenter(body->id, toB3Vec3(body->force), false);
    b3Body_ApplyTorque(body->id, toB3Vec3(body->torque), false);
    body->force = body->torque = zeroVec3();
  }
  tbBits_Clear(&world->pushed);
}

static bool isSound(tbBodyState state) {
  return isWithin(state.transform.position, TB_BOX3D_MAX_POSITION) &&
         b3IsNormalizedQuat(toB3Quat(state.transform.rotation)) && isWithin(state.linearVelocity, TB_BOX3D_MAX_SPEED) &&
         isWithin(state.angularVelocity, TB_BOX3D_MAX_SPEED);
}

static int indexMovedBy(const b3BodyMoveEvent* event) {
  return (int)(intptr_t)event->userData;
}

// Its joints and contacts go too, since their impulses may be what threw it.
static void stop(tbBackendWorld* backend, int index) {
  const tbOfficialBody* body = bodyAt(backend, index);
  tbOfficial_ResetBody(backend, index, (tbBodyState){.transform = body->lastSoundTransform});
  int count;
  const b3JointId* joints = tbOfficial_GetJoints(backend, index, &count);
  for (int i = 0; i < count; i++) tbOfficial_ResetJoint(backend, (int)(intptr_t)b3Joint_GetUserData(joints[i]));
}

// A body that is far out of Box3D's range, or is no longer finite, would wreck its trees in the next step.
static void stopRunaways(tbBackendWorld* backend) {
  b3BodyEvents events = b3World_GetBodyEvents(((tbOfficialWorld*)backend)->id);
  for (int i = 0; i < events.moveCount; i++) {
    int index = indexMovedBy(&events.moveEvents[i]);
    // The event's own transform will not do: in v0.1.0 it is from before continuous collision.
    tbBodyState state = tbOfficial_GetState(backend, index);
    if (isSound(state)) {
      bodyAt(backend, index)->lastSoundTransform = state.transform;
    } else {
      stop(backend, index);
    }
  }
}

// Box3D runs its own threads.
void tbOfficial_Step(void** scratch, tbThreadPool* pool, tbBackendWorld* const* worlds, int count) {
  (void)scratch;
  (void)pool;
  for (int i = 0; i < count; i++) {
    tbOfficialWorld* world = (tbOfficialWorld*)worlds[i];
    handOverForces(world);
    b3World_Step(world->id, world->settings.timeStep, world->settings.substepCount);
    stopRunaways(worlds[i]);
  }
}

void tbOfficial_MarkStepped(const tbBackendWorld* backend, tbBits* bodies) {
  b3BodyEvents events = b3World_GetBodyEvents(((const tbOfficialWorld*)backend)->id);
  for (int i = 0; i < events.moveCount; i++) tbBits_Add(bodies, indexMovedBy(&events.moveEvents[i]));
}
