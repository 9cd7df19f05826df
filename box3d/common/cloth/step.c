// Divides a step into substeps, and moves the pin and the capsules through them.
//
// The method is position-based dynamics in small steps (Macklin and others, 2016 and 2019). Threads along rows and
// columns are rigid; diagonals and bends are compliant. Long-range attachments (Kim, Chentanez and Müller, 2012) keep
// each vertex within reach of the pins.
#include "common/cloth/kernels.h"
#include "geometry/bounds.h"

// A link stretches by about the weight on it times the square of the substep, over the number of passes. In much
// shorter substeps, a float would round gravity away.
#define SUBSTEP_HERTZ 960.0f
#define SUBSTEPS_PER_AIR_UPDATE 8
// How far past the sheet to look for a fast body that has already gone through it.
#define SEARCH_MARGIN 0.5f

// At a bend of 1: the length over which a sheet holds out its own weight, and the speed of a wave of shear.
#define STIFFEST_OVERHANG 0.25f
#define STIFFEST_SHEAR_SPEED 24.0f
#define SOFTEST_SHEAR_SPEED 4.0f
#define STANDARD_GRAVITY 9.81f

// The passes over a sheet's threads are chosen to keep to this stretch while it hangs.
#define WANTED_STRETCH 0.01f
#define MAX_THREAD_PASSES 16

typedef struct Meeting {
  tbCloth* cloth;
  tbSubstep* substep;
} Meeting;

static float phaseAt(double clock, double hertz) {
  return (float)(clock * hertz - floor(clock * hertz));
}

// Nearly a sine, of a phase from 0 to 1.
static float wave(float phase) {
  float x = 2.0f * phase - 1.0f;
  return 4.0f * x * (fabsf(x) - 1.0f);
}

// The frequencies have no common beat, so gusts do not seem to repeat.
static Vec3 gustingWind(const tbClothStep* step) {
  float swell = 0.45f * wave(phaseAt(step->clock, 0.171)) + 0.25f * wave(phaseAt(step->clock, 0.443)) +
                0.1f * wave(phaseAt(step->clock, 1.097));
  return scale(1.0f + step->gust * swell, step->wind);
}

// XPBD's share of an error that one pass removes, for a spring of that squared frequency and a constraint whose
// gradients have that squared length. It acts in every other substep, so it has twice the time, and half the move gives
// the same speed.
static float compliantShare(float squaredFrequency, float gradients, float seconds) {
  float stiffness = 4.0f * squaredFrequency * seconds * seconds;
  return 0.5f * stiffness / (1.0f + gradients * stiffness);
}

static float bendShare(const tbClothDef* def, float spacing, float seconds) {
  float overhang = STIFFEST_OVERHANG * def->bend, squared = spacing * spacing;
  // A bend's own gradients come to 6. The other 2 are for its neighbours, which move its ends in the same pass.
  return compliantShare(STANDARD_GRAVITY * overhang * overhang * overhang / (squared * squared), 8.0f, seconds);
}

// How many vertices' weight the hardest-worked thread bears. A sheet that hangs from a corner gathers its load there,
// and a stiff flag adds leverage. The factors are fitted to square sheets of 21 to 101 vertices a side.
static float heaviestLoad(const tbClothDef* def) {
  float side = 0.5f * (float)(def->rows + def->columns);
  if (def->pin == tb_pinTop) return (float)def->rows;
  return def->pin == tb_pinLeft ? (2.5f + 7.5f * def->bend) * side : side;
}

static int countThreadPasses(const tbCloth* cloth, float seconds) {
  float slack = heaviestLoad(&cloth->def) * STANDARD_GRAVITY * seconds * seconds;
  float passes = slack / (WANTED_STRETCH * minimum(cloth->cellWidth, cloth->cellHeight));
  return (int)ceilf(minimum(passes, MAX_THREAD_PASSES));
}

static void describeSubstep(tbSubstep* substep, const tbCloth* cloth, const tbClothStep* step, int count) {
  const tbClothDef* def = &cloth->def;
  float seconds = step->seconds / (float)count;
  float shearSpeed = SOFTEST_SHEAR_SPEED + def->bend * (STIFFEST_SHEAR_SPEED - SOFTEST_SHEAR_SPEED);
  float shearFrequencySquared = shearSpeed * shearSpeed / (cloth->cellWidth * cloth->cellHeight);
  *substep = (tbSubstep){
      .seconds = seconds,
      .stepSeconds = step->seconds,
      .fall = scale(seconds * seconds, step->gravity),
      .travelKept = 1.0f / (1.0f + def->damping * seconds),
      .shearStiffness = 2.0f * compliantShare(shearFrequencySquared, 2.0f, seconds),
      .bendStiffness = {bendShare(def, cloth->cellHeight, seconds), bendShare(def, cloth->cellWidth, seconds)},
      .threadPasses = countThreadPasses(cloth, seconds),
      .swingScale = step->swingScale,
      .wind = scale(def->windScale, gustingWind(step)),
      .gust = step->gust,
      .ripplePhases = {phaseAt(step->clock, 2.31), phaseAt(step->clock, 3.73)},
  };
}

static tbTransform frameBetween(tbTransform from, tbTransform to, float share) {
  Quat a = from.rotation, b = to.rotation;
  float ofA = 1.0f - share, ofB = signOf(dot(vectorPart(a), vectorPart(b)) + a.w * b.w) * share;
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
  describeSubstep(&substep, cloth, step, count);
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
