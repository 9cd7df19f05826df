// Divides a step into substeps, and moves the pin and the capsules through them.
#include "common/cloth/kernels.h"
#include "geometry/bounds.h"

// A link stretches by about the weight on it times the square of the substep, over the number of passes. In much
// shorter substeps, a float would round gravity away.
#define SUBSTEP_HERTZ 960.0f
#define SUBSTEPS_PER_AIR_UPDATE 8
// How far past the sheet to look for a fast body that has already gone through it.
#define SEARCH_MARGIN 0.5f

typedef struct Meeting {
  tbCloth* cloth;
  tbSubstep* substep;
} Meeting;

static tbTransform frameBetween(tbTransform from, tbTransform to, float share) {
  Quat a = from.rotation, b = to.rotation;
  float ofA = 1.0f - share, ofB = signOf(dotQuat(a, b)) * share;
  Vec3 v = addScaled(scale(ofA, vectorPart(a)), ofB, vectorPart(b));
  return (tbTransform){lerp(from.position, to.position, share),
                       normalizeQuat((Quat){v.x, v.y, v.z, ofA * a.w + ofB * b.w})};
}

static tbCapsule capsuleBetween(tbCapsule from, tbCapsule to, float share) {
  return (tbCapsule){lerp(from.centerA, to.centerA, share), lerp(from.centerB, to.centerB, share), to.radius};
}

static void movePin(tbSubstep* substep, const tbClothRig* rig, float share) {
  tbTransform from = {sub(rig->frame.position, rig->base), rig->frame.rotation};
  tbTransform to = {sub(rig->frameTarget.position, rig->base), rig->frameTarget.rotation};
  tbTransform frame = frameBetween(from, to, share);
  Mat3 axes = axesOf(frame.rotation);
  tbPinPlane last = substep->pin;
  substep->pin = (tbPinPlane){frame.position, axes.x, axes.y};
  substep->pinTravel = (tbPinPlane){sub(frame.position, last.origin), sub(axes.x, last.x), sub(axes.y, last.y)};
  substep->front = axes.z;
}

// Sets the capsules at the start of their paths, which take them that share of the way in each substep.
static void launchCapsules(tbSubstep* substep, const tbClothRig* rig, float share) {
  for (int i = 0; i < TB_MAX_CLOTH_CAPSULES; i++) {
    tbCapsule from = rig->capsules[i], to = rig->capsuleTargets[i];
    if (to.radius == 0.0f) continue;
    substep->capsules[substep->capsuleCount++] = (tbMovingCapsule){
        .now = {sub(from.centerA, rig->base), sub(from.centerB, rig->base), to.radius},
        .travelA = scale(share, sub(to.centerA, from.centerA)),
        .travelB = scale(share, sub(to.centerB, from.centerB)),
    };
  }
}

static void moveCapsules(tbSubstep* substep) {
  for (tbMovingCapsule* each = substep->capsules; each < substep->capsules + substep->capsuleCount; each++) {
    each->now.centerA = add(each->now.centerA, each->travelA);
    each->now.centerB = add(each->now.centerB, each->travelB);
  }
}

static void moveRig(tbClothRig* rig, float share) {
  rig->frame = share == 1.0f ? rig->frameTarget : frameBetween(rig->frame, rig->frameTarget, share);
  for (int i = 0; i < TB_MAX_CLOTH_CAPSULES; i++)
    rig->capsules[i] = capsuleBetween(rig->capsules[i], rig->capsuleTargets[i], share);
}

static float wholeMetres(float offset, float base) {
  return clamp(base + truncf(offset), -0.5f * TB_MAX_CLOTH_REACH, 0.5f * TB_MAX_CLOTH_REACH) - base;
}

static void followWithBase(tbCloth* cloth) {
  Vec3 middle = tbField3_Get(cloth->position, tbCloth_SlotAt(cloth, cloth->def.rows / 2, cloth->def.columns / 2));
  Vec3 base = cloth->rig.base;
  Vec3 shift = {wholeMetres(middle.x, base.x), wholeMetres(middle.y, base.y), wholeMetres(middle.z, base.z)};
  if (isZero(shift)) return;
  cloth->rig.base = add(base, shift);
  tbForEachVertex(slot, cloth) tbField3_Set(cloth->position, slot, sub(tbField3_Get(cloth->position, slot), shift));
}

static void meetPiece(void* context, const tbPiece* piece) {
  Meeting* meeting = context;
  meeting->cloth->kernels->meet(meeting->cloth, meeting->substep, piece);
}

void tbCloth_Step(tbCloth* cloth, tbWorld* world, const tbQueryFilter* filter, const tbClothStep* step) {
  const tbClothKernels* kernels = cloth->kernels;
  int count = 2 * (int)ceilf(0.5f * step->seconds * SUBSTEP_HERTZ - 0.01f);
  tbSubstep substep;
  tbDescribeSubstep(&substep, cloth, step, count);
  followWithBase(cloth);
  movePin(&substep, &cloth->rig, 0.0f);
  launchCapsules(&substep, &cloth->rig, step->share / (float)count);

  kernels->begin(cloth, &substep);
  tbBounds searched = inflate((tbBounds){substep.low, substep.high}, cloth->def.thickness + SEARCH_MARGIN);
  tbWorld_VisitPieces(world, filter, cloth->rig.base, searched.low, searched.high, meetPiece,
                      &(Meeting){cloth, &substep});

  for (substep.number = 1; substep.number <= count; substep.number++) {
    if (substep.number % SUBSTEPS_PER_AIR_UPDATE == 1) {
      kernels->findNormals(cloth);
      kernels->feelAir(cloth, &substep);
    }
    movePin(&substep, &cloth->rig, step->share * (float)substep.number / (float)count);
    moveCapsules(&substep);
    kernels->advance(cloth, &substep);
  }
  kernels->end(cloth, &substep);
  moveRig(&cloth->rig, step->share);
}
