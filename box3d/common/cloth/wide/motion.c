// Between velocities and positions. Within a step, a vertex's velocity is its travel since the substep before.
#include "common/cloth/wide/fields.h"

// The drag of air that runs along a sheet, as a share of that of air that meets it squarely. It stands for the flutter
// that is too fine for the grid, which is what holds a flag out.
#define SKIN_DRAG 0.1f

static void begin(tbCloth* cloth, tbSubstep* substep) {
  Vec3 far = {splat(NO_GAP), splat(NO_GAP), splat(NO_GAP)}, low = far, high = negate(far);
  forEachBlock(at, cloth->slotCount) {
    Vec3 position = load3(cloth->position, at), velocity = load3(cloth->velocity, at);
    store3(cloth->previous, at, subScaled(position, splat(substep->seconds), velocity));
    Vec3 heading = addScaled(position, splat(substep->stepSeconds), velocity);
    Mask isVertex = load(cloth->isVertex, at) > 0.0f;
    low = lower3(low, chooseVec3(isVertex, lower3(position, heading), low));
    high = upper3(high, chooseVec3(isVertex, upper3(position, heading), high));
  }
  substep->low = lowestLanes(low);
  substep->high = highestLanes(high);
}

static void integrate(tbCloth* cloth, const tbSubstep* substep) {
  Vec3 windTravel = scale(splat(substep->seconds), splat3(substep->wind));
  Vec3 origin = splat3(substep->pin.origin), pinX = splat3(substep->pin.x), pinY = splat3(substep->pin.y);
  Real kept = splat(substep->travelKept);
  // Damping is toward the pin's own motion, so that it does not pull a runner's cape back.
  Vec3 pull = splat3(substep->fall);
  if (cloth->def.pin != tb_pinNone) pull = addScaled(pull, 1.0f - kept, splat3(substep->pinTravel.origin));
  forEachBlock(at, cloth->slotCount) {
    Vec3 position = load3(cloth->position, at), normal = load3(cloth->normal, at);
    Vec3 travel = addScaled(pull, kept, sub(position, load3(cloth->previous, at)));
    Real grip = load(cloth->airGrip, at);
    travel = addScaled(travel, grip * SKIN_DRAG, sub(windTravel, travel));
    travel = addScaled(travel, grip * (load(cloth->airTravel, at) - dot(normal, travel)), normal);
    Vec3 pinned = addScaled(addScaled(origin, load(cloth->restX, at), pinX), load(cloth->restY, at), pinY);
    store3(cloth->previous, at, position);
    store3(cloth->position, at, chooseVec3(load(cloth->isFree, at) > 0.0f, add(position, travel), pinned));
  }
}

static void advance(tbCloth* cloth, tbSubstep* substep) {
  integrate(cloth, substep);
  TB_WIDE(tbSolveWeave)(cloth, substep);
  TB_WIDE(tbSolveLimits)(cloth, substep);
}

static void end(tbCloth* cloth, tbSubstep* substep) {
  Vec3 reach = {splat(TB_MAX_CLOTH_REACH), splat(TB_MAX_CLOTH_REACH), splat(TB_MAX_CLOTH_REACH)};
  Real hertz = splat(1.0f / substep->seconds);
  forEachBlock(at, cloth->slotCount) {
    Vec3 position = load3(cloth->position, at);
    Vec3 velocity = scale(hertz, sub(position, load3(cloth->previous, at)));
    store3(cloth->velocity, at, clampLength(velocity, splat(TB_MAX_CLOTH_SPEED)));
    store3(cloth->position, at, lower3(upper3(position, negate(reach)), reach));
  }
}

const tbClothKernels TB_WIDE(tbClothKernels) = {
    .begin = begin,
    .meet = TB_WIDE(tbMeetPiece),
    .findNormals = TB_WIDE(tbFindClothNormals),
    .feelAir = TB_WIDE(tbFeelAir),
    .advance = advance,
    .end = end,
};
