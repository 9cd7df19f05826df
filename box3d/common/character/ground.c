// Decides what a character stands on: a gentle face, the edge of one, or steep faces that hold it between them.
#include "common/character/mover.h"

// The least upward part of a normal that can bear weight, and the least at which a fall ends on an edge.
#define MIN_SUPPORT_NORMAL_Y 0.01
#define MIN_LANDING_NORMAL_Y 0.3
// A ledge has this much room above it, which tells it from a seam in a wall.
#define LEDGE_ROOM 0.02
#define FLUSH 1e-3

// The edges of a slope's other parts are near enough to touch, with normals that make it seem gentler than it is.
// They are known by lying in the plane of a nearer touch.
static int keepRealTouches(tbTouch* touches, int count) {
  int kept = 0;
  for (int i = 0; i < count; i++) {
    bool isReal = touches[i].normal.y > -MIN_SUPPORT_NORMAL_Y && dotD(touches[i].normal, touches[i].normal) > 0.0;
    for (int j = 0; j < kept && isReal; j++) {
      isReal = dotD(subD(touches[i].point, touches[j].point), touches[j].normal) > FLUSH;
    }
    if (isReal) touches[kept++] = touches[i];
  }
  return kept;
}

static tbGround groundAt(const tbTouch* touch, tbFooting footing, Vec3d normal) {
  return (tbGround){footing, touch->body, touch->point, normal};
}

static bool findLedge(tbMover* mover, const tbTouch* touch, tbGround* ground) {
  if (touch->normal.y < (isGrounded(mover) ? MIN_SUPPORT_NORMAL_Y : MIN_LANDING_NORMAL_Y)) return false;
  if (touch->kind == tb_lightObstacle && isGrounded(mover)) return false;
  Vec3d surface = tbMover_FindSurface(mover, touch);
  *ground = groundAt(touch, tb_onGround, surface);
  return isWalkable(mover, surface) &&
         tbMover_IsClear(mover, addScaledD(touch->point, LEDGE_ROOM, surface), 0.5 * LEDGE_ROOM);
}

tbGround tbMover_FindGround(tbMover* mover, Vec3d feet) {
  tbTouch touches[MAX_PLANES];
  int count = keepRealTouches(touches, tbMover_ListTouches(mover, feet, touches));
  const tbTouch* gentlest = NULL;
  Vec3d normals[MAX_PLANES];
  for (int i = 0; i < count; i++) {
    normals[i] = touches[i].normal;
    if (gentlest == NULL || normals[i].y > gentlest->normal.y) gentlest = &touches[i];
  }
  if (gentlest == NULL || gentlest->normal.y < MIN_SUPPORT_NORMAL_Y) return (tbGround){.footing = tb_inAir};
  if (isWalkable(mover, gentlest->normal)) return groundAt(gentlest, tb_onGround, tbMover_FindSurface(mover, gentlest));

  tbGround ledge;
  for (int i = 0; i < count; i++) {
    if (findLedge(mover, &touches[i], &ledge)) return ledge;
  }
  // In a gully, what counts is the slope of the way down.
  Vec3d descent = tbClipToPlanes(scaleD(-1.0, UP), normals, count);
  if (count > 1 && lengthD(descent) <= mover->slopeSine) {
    return groundAt(gentlest, tb_onGround, unitD(addD(UP, descent)));
  }
  return groundAt(gentlest, tb_onSteepSlope, gentlest->normal);
}
