// Turns a sheet's definition, and the weather, into the numbers that its substeps use.
#include "common/cloth/kernels.h"
#include "core/scalar.h"

// At a bend of 1: the length over which a sheet holds out its own weight, and the speed of a wave of shear.
#define STIFFEST_OVERHANG 0.25f
#define STIFFEST_SHEAR_SPEED 24.0f
#define SOFTEST_SHEAR_SPEED 4.0f
#define STANDARD_GRAVITY 9.81f

// The passes over a sheet's threads are chosen to keep to this stretch while it hangs.
#define WANTED_STRETCH 0.01f
#define MAX_THREAD_PASSES 16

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

void tbDescribeSubstep(tbSubstep* substep, const tbCloth* cloth, const tbClothStep* step, int count) {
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
