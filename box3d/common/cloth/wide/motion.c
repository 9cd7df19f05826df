// Between velocities and positions. Within a step, a vertex's velocity is its travel since the substep before.
#include "common/cloth/wide/fields.h"

// The drag of air that runs along a sheet, as a share of that of air that meets it squarely. It stands for the flutter
// that is too fine for the grid, which is what holds a flag out.
#define SKIN_DRAG 0.1f

static void begin(tbCloth* cloth, tbSubstep* substep) {
  Vec3 far = {splat(NO_GAP), splat(NO_GAP), splat(NO_GAP)}, low = far, high = negate(far);
  forEachVertexBlock(at, cloth) {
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
  Real kept = splat(substep->travelKept);
  // Damping is toward the pin's own motion, so that it does not pull a runner's cape back.
  Vec3 pull = splat3(substep->fall);
  if (cloth->def.pin != tb_pinNone) pull = addScaled(pull, 1.0f - kept, splat3(substep->pinTravel.origin));
  forEachVertexBlock(at, cloth) {
    Vec3 position = load3(cloth->position, at), normal = load3(cloth->normal, at);
    Vec3 travel = addScaled(pull, kept, sub(position, load3(cloth->previous, at)));
    Real grip = load(cloth->airGrip, at);
    travel = addScaled(travel, grip * SKIN_DRAG, sub(windTravel, travel));
    travel = addScaled(travel, grip * (load(cloth->airTravel, at) - dot(normal, travel)), normal);
    store3(cloth->previous, at, position);
    position = add(position, travel);
    Mask isPinned = ~isFreeAt(cloth, at);
    if (anyLane(isPinned)) {
      Vec3 pinned = placeIn(&substep->pin, load(cloth->restX, at), load(cloth->restY, at));
      position = chooseVec3(isPinned, pinned, position);
    }
    store3(cloth->position, at, position);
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
  forEachVertexBlock(at, cloth) {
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
