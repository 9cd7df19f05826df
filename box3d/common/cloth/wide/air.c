// Air presses on each vertex as on a flat plate: with its speed, times the part of that which is along the normal.
#include "common/cloth/wide/fields.h"

// Half the density of air, times a flat plate's coefficient of drag.
#define PLATE_DRAG (0.5f * 1.2f * 1.2f)
// In full gusts, the speed of the eddies that cross the sheet, as a share of the wind's.
#define RIPPLE_SPEED 0.3f

void TB_WIDE(tbFindClothNormals)(tbCloth* cloth) {
  static const tbCell corners[4] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}};
  tbField3 positions = cloth->position, normals = cloth->normal;
  forEachBlock(at, cloth->slotCount) store3(normals, at, zeroVec3());
  for (int quarter = 0; quarter < 4; quarter++) {
    int slots[4];
    for (int i = 0; i < 4; i++) slots[i] = tbCloth_SlotFrom(cloth, quarter, corners[i]);
    forEachBlock(at, cloth->quarterSlots) {
      Vec3 falling = sub(load3(positions, slots[3] + at), load3(positions, slots[0] + at));
      Vec3 rising = sub(load3(positions, slots[1] + at), load3(positions, slots[2] + at));
      Vec3 area = scale(load(cloth->hasCell, slots[0] + at), cross(falling, rising));
      for (int i = 0; i < 4; i++) store3(normals, slots[i] + at, add(load3(normals, slots[i] + at), area));
    }
  }
  forEachVertexBlock(at, cloth) {
    Vec3 sum = load3(normals, at);
    store3(normals, at, directionOf(sum, length(sum)));
  }
}

// Nearly a sine, of an angle in turns. Adding and taking away 1.5 x 2^23 rounds a float to a whole number.
TB_INLINE Real wave(Real turns) {
  Real x = 2.0f * (turns - ((turns + 12582912.0f) - 12582912.0f));
  return 4.0f * x * (1.0f - magnitude(x));
}

void TB_WIDE(tbFeelAir)(tbCloth* cloth, tbSubstep* substep) {
  Vec3 windTravel = scale(splat(substep->seconds), splat3(substep->wind));
  Real rippleTravel = 0.5f * RIPPLE_SPEED * substep->gust * length(windTravel);
  float dragOverWeight = PLATE_DRAG / cloth->def.weight;
  forEachVertexBlock(at, cloth) {
    Real x = load(cloth->restX, at), y = load(cloth->restY, at);
    Real ripple =
        wave(0.9f * x - 0.5f * y - substep->ripplePhases[0]) + wave(0.7f * x - 1.3f * y - substep->ripplePhases[1]);
    store(cloth->airTravel, at, dot(load3(cloth->normal, at), windTravel) + rippleTravel * ripple);
    // Implicit, so that no gale can make a light sheet overtake it.
    Real drag = dragOverWeight * length(sub(windTravel, sub(load3(cloth->position, at), load3(cloth->previous, at))));
    store(cloth->airGrip, at, drag / (1.0f + drag));
  }
}
