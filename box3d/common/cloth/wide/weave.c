// The constraints between vertices: rigid threads along the rows and columns, compliant diagonals and bends, and
// tethers that keep each vertex within reach of the pins.
#include "common/cloth/wide/fields.h"

// Near the rest length this is 1 - rest / length, with no square root (Jakobsen 2001), and it never passes 1.
TB_INLINE Real excessOf(tbField3 positions, int a, int b, float squaredLength) {
  Vec3 span = sub(load3(positions, b), load3(positions, a));
  Real squared = dot(span, span);
  return (squared - squaredLength) / (squared + squaredLength);
}

// Each block's division starts a turn early, so that the processor has other work while it waits. The last one reads
// into the room after the quarter, and is dropped.
static void solveLinks(tbCloth* cloth, tbLinkKind kind, float squaredLength, float stiffness) {
  tbField3 positions = cloth->position;
  for (int quarter = 0; quarter < 4; quarter++) {
    int firstA = tbCloth_SlotFrom(cloth, quarter, tbLinkEnds[kind][0]);
    int firstB = tbCloth_SlotFrom(cloth, quarter, tbLinkEnds[kind][1]);
    Real nextExcess = excessOf(positions, firstA, firstB, squaredLength);
    forEachBlock(at, cloth->quarterSlots) {
      int a = firstA + at, b = firstB + at;
      Real pull = stiffness * load(cloth->linkWeights[kind], a) * nextExcess;
      nextExcess = excessOf(positions, a + TB_LANES, b + TB_LANES, squaredLength);
      Vec3 endA = load3(positions, a), endB = load3(positions, b), span = sub(endB, endA);
      Real pullA = pull * load(cloth->isFree, a), pullB = pull * load(cloth->isFree, b);
      store3(positions, a, addScaled(endA, pullA, span));
      store3(positions, b, subScaled(endB, pullB, span));
    }
  }
}

// Three vertices along a thread want to lie evenly on a line, which is linear for a sheet that is flat at rest
// (Bergou and others 2006). The far end of one bend is the near end of another, so those move in a pass of their own.
static void solveBends(tbCloth* cloth, tbLinkKind kind, float stiffness) {
  tbField3 positions = cloth->position, pulls = cloth->scratch;
  tbCell way = tbLinkEnds[kind][1];
  for (int quarter = 0; quarter < 4; quarter++) {
    int near = tbCloth_SlotFrom(cloth, quarter, (tbCell){0, 0}), middle = tbCloth_SlotFrom(cloth, quarter, way);
    int far = tbCloth_SlotFrom(cloth, quarter, (tbCell){2 * way.row, 2 * way.column});
    forEachBlock(at, cloth->quarterSlots) {
      Vec3 a = load3(positions, near + at), b = load3(positions, middle + at), c = load3(positions, far + at);
      Vec3 pull = scale(stiffness * load(cloth->hasBend[kind], near + at), add(sub(a, b), sub(c, b)));
      store3(pulls, at, pull);
      store3(positions, near + at, subScaled(a, load(cloth->isFree, near + at), pull));
      store3(positions, middle + at, addScaled(b, 2.0f * load(cloth->isFree, middle + at), pull));
    }
    forEachBlock(at, cloth->quarterSlots) {
      store3(positions, far + at,
             subScaled(load3(positions, far + at), load(cloth->isFree, far + at), load3(pulls, at)));
    }
  }
}

static void solveTether(tbCloth* cloth, const tbSubstep* substep, tbTether tether) {
  tbPinPlane pin = substep->pin;
  forEachVertexBlock(at, cloth) {
    Real x = tether.keepX * load(cloth->restX, at) + tether.offsetX, y = tether.keepY * load(cloth->restY, at);
    Vec3 position = load3(cloth->position, at), span = sub(position, placeIn(&pin, x, y));
    Real squared = dot(span, span), longest = load(tether.length, at);
    Mask isTaut = (squared > longest * longest) & isFreeAt(cloth, at);
    if (!anyLane(isTaut)) continue;
    Vec3 held = subScaled(position, 1.0f - shrinkFactor(squared, longest), span);
    store3(cloth->position, at, chooseVec3(isTaut, held, position));
  }
}

// The stiffest go last, so that the others do not undo them. The soft ones take turns, a substep each.
void TB_WIDE(tbSolveWeave)(tbCloth* cloth, tbSubstep* substep) {
  float across = cloth->cellWidth * cloth->cellWidth, down = cloth->cellHeight * cloth->cellHeight;
  bool isOdd = substep->number & 1;
  tbLinkKind bent = isOdd ? tb_warpLink : tb_weftLink;
  if (cloth->def.bend > 0.0f) solveBends(cloth, bent, substep->bendStiffness[bent]);
  solveLinks(cloth, isOdd ? tb_fallingLink : tb_risingLink, across + down, substep->shearStiffness);
  for (int i = 0; i < cloth->tetherCount; i++) solveTether(cloth, substep, cloth->tethers[i]);
  for (int pass = 0; pass < substep->threadPasses; pass++) {
    solveLinks(cloth, tb_weftLink, across, 1.0f);
    solveLinks(cloth, tb_warpLink, down, 1.0f);
  }
}
