#include "embedded/narrow.h"

// Pairs that close by more than this in a step are advanced to where they meet.
#define FAST_TRAVEL 0.04f
#define MAX_ADVANCES 12

void tbDestroyNarrowScratch(tbNarrowScratch* scratch) {
  tbFree(scratch->patches.items);
  tbFree(scratch->obstacles.items);
  tbFree(scratch->mesh.found.items);
  tbFree(scratch->mesh.candidates.items);
}

// A distant pair's closest points say little of how it will meet: a bullet would glance off the plane of a
// corner that it was going to miss. So B is moved along its path, by conservative advancement (Mirtich).
// Returns the share of the travel at which `touch` then stands.
static float advanceToMeeting(tbTouch* touch, const tbSolid* a, const tbSolid* b, Vec3 travel, float reach) {
  float time = 0.0f;
  for (int round = 0;; round++) {
    float closing = -dot(travel, touch->normal);
    if (closing <= 0.0f && time > 0.0f) touch->count = 0;
    if (touch->distance <= TB_SLOP || touch->distance >= (1.0f - time) * closing || round == MAX_ADVANCES) break;
    time += touch->distance / closing;
    tbSolid moved = *b;
    tbShiftSolid(&moved, scale(time, travel));
    tbCollide(touch, a, &moved, reach);
    if (touch->distance > reach) break;
  }
  return time;
}

static inline tbContactPoint makePoint(tbSide a, tbSide b, Vec3 normal, tbTouchPoint point, Vec3 shift) {
  return (tbContactPoint){
      .armA = sub(subScaled(point.position, point.separation, normal), a.body->motion.center),
      .armB = sub(point.position, add(b.body->motion.center, shift)),
      .separation = point.separation - dot(shift, normal),
  };
}

static inline void fillPatch(tbPatch* patch, tbTouch* touch, tbSide b, Vec3 shift, float reach) {
  // Only scenery does not care where it is pushed.
  if (b.shape->solid.type == tb_hullSolid && patch->a.body->type != tb_dynamicBody) {
    tbSmoothTouch(touch, &b.shape->solid.hull, shift);
  }
  int count = 0;
  for (int i = 0; i < touch->count; i++) {
    patch->points[count] = makePoint(patch->a, b, touch->normal, touch->points[i], shift);
    count += patch->points[count].separation <= reach;
  }
  patch->pointCount = count;
  patch->normal = touch->normal;
}

static float reachAlong(Vec3 normal, Vec3 travel, float margin) {
  return margin + maximum(0.0f, -dot(travel, normal));
}

void tbFillPatch(tbPatch* patch, tbTouch* touch, tbSide b, Vec3 shift) {
  fillPatch(patch, touch, b, shift, reachAlong(touch->normal, tbTravelPast(patch->a, b), tbMarginBetween(patch->a, b)));
}

static void findMeshPatches(tbNarrowScratch* scratch, tbSide a, tbSide b, Vec3 travel) {
  tbMeshTouch touches[TB_MAX_CLUSTERS];
  int count =
      tbCollideMesh(touches, &a.shape->solid.mesh, &b.shape->solid, travel, tbMarginBetween(a, b), &scratch->mesh);
  for (int i = 0; i < count; i++) {
    tbPatch* patch = tbAppend(scratch->patches);
    patch->a = a;
    patch->triangle = touches[i].triangle;
    fillPatch(patch, &touches[i].touch, b, touches[i].shift, INFINITY);
  }
}

// Floors and walls are mostly large boxes. To a shape that stays over one face for the whole step, that is a plane.
static const tbSolid* simplestFormOf(tbSide a, tbSide b, tbSolid* plane) {
  const tbSolid* solid = &a.shape->solid;
  if (solid->type != tb_boxSolid || a.body->type != tb_staticBody) return solid;
  plane->type = tb_planeSolid;
  return findFaceUnder(&solid->box, b.shape->bounds, tbMiddleOf(&b.shape->solid), &plane->plane) ? plane : solid;
}

void tbFindPatches(tbNarrowScratch* scratch, tbSide a, tbSide b) {
  const tbSolid* solid = &b.shape->solid;
  Vec3 travel = tbTravelPast(a, b);
  if (a.shape->solid.type == tb_meshSolid) {
    findMeshPatches(scratch, a, b, travel);
    return;
  }
  float margin = tbMarginBetween(a, b), distance = length(travel), reach = margin + distance;
  tbSolid plane;
  const tbSolid* obstacle = simplestFormOf(a, b, &plane);
  tbTouch touch;
  tbCollide(&touch, obstacle, solid, reach);
  if (touch.distance > reach) return;
  bool isFast = distance > FAST_TRAVEL && obstacle->type != tb_planeSolid;
  float time = isFast ? advanceToMeeting(&touch, obstacle, solid, travel, reach) : 0.0f;
  if (touch.count == 0) return;

  tbPatch* patch = tbAppend(scratch->patches);
  patch->a = a;
  fillPatch(patch, &touch, b, scale(time, travel), reachAlong(touch.normal, travel, margin));
  if (patch->pointCount == 0) scratch->patches.count--;
}
