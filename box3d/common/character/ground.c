// Decides what a character stands on: a gentle face, the edge of one, or steep faces that hold it between them.
#include "common/character/walker.h"

// The least upward part of a normal that can bear weight, and the least at which a fall ends on an edge.
#define MIN_SUPPORT_NORMAL_Y 0.01
#define MIN_LANDING_NORMAL_Y 0.3
// A ledge has this much room above it, which tells it from a seam in a wall.
#define LEDGE_ROOM 0.02
#define FLUSH 1e-3

// The edges of a slope's other parts are near enough to touch, with normals that make it seem gentler than it is.
// They are known by lying in the plane of a nearer touch.
static int keepRealTouches(tbWalkerTouch* touches, int count) {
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

static tbGround groundAt(const tbWalkerTouch* touch, tbFooting footing, Vec3d normal) {
  return (tbGround){footing, touch->body, touch->point, normal};
}

static bool findLedge(tbWalker* walker, const tbWalkerTouch* touch, tbGround* ground) {
  if (touch->normal.y < (isGrounded(walker) ? MIN_SUPPORT_NORMAL_Y : MIN_LANDING_NORMAL_Y)) return false;
  if (touch->kind == tb_lightObstacle && isGrounded(walker)) return false;
  Vec3d surface = tbWalker_FindSurface(walker, touch);
  *ground = groundAt(touch, tb_onGround, surface);
  return isWalkable(walker, surface) &&
         tbWalker_IsClear(walker, addScaledD(touch->point, LEDGE_ROOM, surface), 0.5 * LEDGE_ROOM);
}

tbGround tbWalker_FindGround(tbWalker* walker, Vec3d feet) {
  tbWalkerTouch touches[MAX_PLANES];
  int count = keepRealTouches(touches, tbWalker_ListTouches(walker, feet, touches));
  const tbWalkerTouch* gentlest = NULL;
  Vec3d normals[MAX_PLANES];
  for (int i = 0; i < count; i++) {
    normals[i] = touches[i].normal;
    if (gentlest == NULL || normals[i].y > gentlest->normal.y) gentlest = &touches[i];
  }
  if (gentlest == NULL || gentlest->normal.y < MIN_SUPPORT_NORMAL_Y) return (tbGround){.footing = tb_inAir};
  if (isWalkable(walker, gentlest->normal))
    return groundAt(gentlest, tb_onGround, tbWalker_FindSurface(walker, gentlest));

  tbGround ledge;
  for (int i = 0; i < count; i++) {
    if (findLedge(walker, &touches[i], &ledge)) return ledge;
  }
  // In a gully, what counts is the slope of the way down.
  Vec3d descent = tbClipToPlanes(scaleD(-1.0, UP), normals, count);
  if (count > 1 && lengthD(descent) <= walker->slopeSine) {
    return groundAt(gentlest, tb_onGround, unitD(addD(UP, descent)));
  }
  return groundAt(gentlest, tb_onSteepSlope, gentlest->normal);
}
