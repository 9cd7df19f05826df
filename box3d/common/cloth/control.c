// What is done to a sheet, and read from it, between steps.
#include "common/cloth/kernels.h"
#include "core/scalar.h"

// A capsule that jumps farther has been teleported, and should not plough through the sheet on its way.
#define MAX_CAPSULE_MOVE 2.0f

static void carry(tbCloth* cloth, tbTransform target) {
  tbClothRig* rig = &cloth->rig;
  Vec3 base = {truncf(target.position.x), truncf(target.position.y), truncf(target.position.z)};
  Vec3 oldOrigin = sub(rig->frame.position, rig->base);
  tbTransform move = {sub(target.position, base), compose(target.rotation, conjugate(rig->frame.rotation))};
  Vec3 reach = {TB_MAX_CLOTH_REACH, TB_MAX_CLOTH_REACH, TB_MAX_CLOTH_REACH};
  tbForEachVertex(slot, cloth) {
    Vec3 position = transformPoint(move, sub(tbField3_Get(cloth->position, slot), oldOrigin));
    tbField3_Set(cloth->position, slot, minVec3(maxVec3(position, negate(reach)), reach));
    tbField3_Set(cloth->velocity, slot, rotate(move.rotation, tbField3_Get(cloth->velocity, slot)));
  }
  rig->base = base;
  rig->frame = target;
}

void tbCloth_SetPin(tbCloth* cloth, tbTransform target, float longestMove) {
  target.rotation = normalizeQuat(target.rotation);
  if (length(sub(target.position, cloth->rig.frameTarget.position)) > longestMove) carry(cloth, target);
  cloth->rig.frameTarget = target;
}

void tbCloth_SetCapsule(tbCloth* cloth, int index, tbCapsule target) {
  tbCapsule* capsule = &cloth->rig.capsules[index];
  float nearerMove =
      minimum(length(sub(target.centerA, capsule->centerA)), length(sub(target.centerB, capsule->centerB)));
  if (capsule->radius != target.radius || nearerMove > MAX_CAPSULE_MOVE) *capsule = target;
  cloth->rig.capsuleTargets[index] = target;
}

bool tbCloth_HoldsPin(const tbCloth* cloth, int capsule) {
  tbCapsule held = cloth->rig.capsuleTargets[capsule];
  Vec3 axis = sub(held.centerB, held.centerA);
  bool isDownTheSide = cloth->def.pin == tb_pinLeft;
  for (int i = 0; i < (isDownTheSide ? cloth->def.rows : cloth->def.columns); i++) {
    int slot = isDownTheSide ? tbCloth_SlotAt(cloth, i, 0) : tbCloth_SlotAt(cloth, 0, i);
    Vec3 rest = {cloth->restX[slot], cloth->restY[slot], 0.0f};
    Vec3 offset = sub(transformPoint(cloth->rig.frameTarget, rest), held.centerA);
    float along = clamp(dot(offset, axis) / maximum(dot(axis, axis), 1e-12f), 0.0f, 1.0f);
    if (cloth->isFree[slot] == 0.0f && length(subScaled(offset, along, axis)) < held.radius) return true;
  }
  return false;
}

void tbCloth_Push(tbCloth* cloth, tbSphere reach, tbVec3 velocity) {
  Vec3 center = sub(reach.center, cloth->rig.base);
  tbForEachVertex(slot, cloth) {
    Vec3 offset = sub(tbField3_Get(cloth->position, slot), center);
    float share = cloth->isFree[slot] * (1.0f - dot(offset, offset) / (reach.radius * reach.radius));
    if (share <= 0.0f) continue;
    Vec3 pushed = addScaled(tbField3_Get(cloth->velocity, slot), share, velocity);
    float speed = length(pushed);
    tbField3_Set(cloth->velocity, slot,
                 speed > TB_MAX_CLOTH_SPEED ? scale(TB_MAX_CLOTH_SPEED / speed, pushed) : pushed);
  }
}

void tbCloth_ReadPositions(const tbCloth* cloth, tbVec3* positions) {
  Vec3 base = cloth->rig.base;
  tbForEachVertex(slot, cloth) {
    *positions++ = add(base, tbField3_Get(cloth->position, slot));
  }
}

void tbCloth_ReadNormals(tbCloth* cloth, tbVec3* normals) {
  cloth->kernels->findNormals(cloth);
  tbForEachVertex(slot, cloth) {
    *normals++ = tbField3_Get(cloth->normal, slot);
  }
}
