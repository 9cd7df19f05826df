#include "embedded/narrow.h"

// Pairs that close by more than this in a step are advanced to where they meet.
#define FAST_TRAVEL 0.04f
#define MEETING_GAP 0.005f
#define MAX_ADVANCES 8

void tbDestroyNarrowScratch(tbNarrowScratch* scratch) {
  tbFree(scratch->patches.items);
}

// A distant pair's closest points say little of how it will meet: a bullet would glance off the plane of a
// corner that it was going to miss. So B is moved along its path, by conservative advancement (Mirtich).
// Returns the share of the travel at which `touch` then stands.
static float advanceToMeeting(tbTouch* touch, const tbSolid* a, const tbSolid* b, Vec3 travel, float reach) {
  float time = 0.0f;
  for (int i = 0; i < MAX_ADVANCES && time < 1.0f && touch->distance > MEETING_GAP; i++) {
    float closing = -dot(travel, touch->normal);
    if (closing <= 0.0f) {
      if (time > 0.0f) touch->count = 0;
      break;
    }
    time = minimum(1.0f, time + (touch->distance - 0.5f * MEETING_GAP) / closing);
    tbSolid moved = *b;
    tbShiftSolid(&moved, scale(time, travel));
    tbCollide(touch, a, &moved, reach);
    if (touch->distance > reach) break;
  }
  return time;
}

// Returns the number of points found.
static int findPoints(tbSide a, tbSide b, Vec3* normal, tbContactPoint* points) {
  bool isLimbOnScenery = a.body->type != tb_dynamicBody && b.body->jointCount > 0;
  float margin = (isLimbOnScenery ? TB_LIMB_MARGIN : TB_CONTACT_MARGIN) + a.body->turn * a.shape->armLength +
                 b.body->turn * b.shape->armLength;
  Vec3 travel = sub(b.body->travel, a.body->travel);
  float distance = length(travel), reach = margin + distance;

  tbTouch touch;
  tbCollide(&touch, &a.shape->solid, &b.shape->solid, reach);
  if (touch.distance > reach) return 0;
  bool isFast = distance > FAST_TRAVEL && a.shape->solid.type != tb_planeSolid;
  float time = isFast ? advanceToMeeting(&touch, &a.shape->solid, &b.shape->solid, travel, reach) : 0.0f;

  int count = 0;
  float closing = maximum(0.0f, -dot(travel, touch.normal));
  Vec3 centerB = addScaled(b.body->motion.center, time, travel);
  for (const tbTouchPoint* point = touch.points; point < touch.points + touch.count; point++) {
    float separation = point->separation + time * closing;
    if (separation > margin + closing) continue;
    points[count++] = (tbContactPoint){
        .armA = sub(subScaled(point->position, point->separation, touch.normal), a.body->motion.center),
        .armB = sub(point->position, centerB),
        .separation = separation,
    };
  }
  *normal = touch.normal;
  return count;
}

void tbFindPatches(tbNarrowScratch* scratch, tbSide a, tbSide b) {
  tbPatch* patch = tbAppend(scratch->patches);
  patch->a = a;
  patch->pointCount = findPoints(a, b, &patch->normal, patch->points);
  if (patch->pointCount == 0) scratch->patches.count--;
}

void tbHideSeams(tbNarrowScratch* scratch, tbSide b) {
  (void)scratch;
  (void)b;
}
