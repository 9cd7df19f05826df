// Moving on the ground: along slopes and walls, up steps, and down again to stay on it.
#include "common/character/walker.h"

enum { MAX_SLIDES = 5, MAX_DESCENTS = 3, RISER_PROBES = 4 };

// A capsule must overhang an edge by this much to come down on it.
#define MIN_OVERHANG 2e-3
// How far a character may be moved aside to bring it down to the ground.
#define MAX_SIDESTEP 0.01

// Measured from the plane of its ground, so a step on a slope is as high as it looks.
static double riseTo(const tbWalker* walker, Vec3d point) {
  const tbCharacter* self = walker->self;
  return dotD(subD(point, self->groundPoint), self->groundNormal) / self->groundNormal.y;
}

static bool isWithinStep(const tbWalker* walker, Vec3d point) {
  return riseTo(walker, point) <= walker->self->stepHeight + STEP_SLACK;
}

// A wide capsule meets even a high edge at a gentle angle.
static bool isFloor(tbWalker* walker, const tbWalkerTouch* touch) {
  return isWalkable(walker, touch->normal) &&
         (isWithinStep(walker, touch->point) || dotD(tbWalker_FindSurface(walker, touch), touch->normal) > 0.9999);
}

// Floors change only the move's height, and all else only its heading. Returns where the feet end.
static Vec3d slideOver(tbWalker* walker, Vec3d feet, Vec3d move, Vec3d floor, tbBlockers* blockers) {
  Vec3d walls[MAX_SLIDES];
  blockers->count = 0;
  for (int slide = 0; slide < MAX_SLIDES; slide++) {
    Vec3d allowed = alongFloor(tbClipToPlanes(move, walls, blockers->count), floor);
    tbWalkerTouch touch;
    double free = tbWalker_Sweep(walker, feet, allowed, ALL_OBSTACLES, &touch);
    feet = addScaledD(feet, free, allowed);
    if (free == 1.0) break;
    move = scaleD(1.0 - free, move);
    if (isFloor(walker, &touch)) {
      floor = touch.normal;
      continue;
    }
    // Square to the line in which it meets the floor.
    Vec3d wall = level(addScaledD(touch.normal, -touch.normal.y / floor.y, floor));
    if (lengthD(wall) < 1e-6) break;
    walls[blockers->count] = unitD(wall);
    blockers->touches[blockers->count++] = touch;
  }
  return feet;
}

static tbGround lower(tbWalker* walker, Vec3d* feet, double reach) {
  tbWalkerTouch touch;
  feet->y -= reach * tbWalker_Sweep(walker, *feet, scaleD(-reach, UP), ALL_OBSTACLES, &touch);
  return tbWalker_FindGround(walker, *feet);
}

static bool isTread(const tbWalker* walker, const tbGround* ground) {
  return ground->footing == tb_onGround && isWithinStep(walker, ground->point);
}

// A height field's steps have slanted risers. One of those can be climbed if there is a tread at its top.
static tbGround findTreadAbove(tbWalker* walker, Vec3d raised, double lift, tbGround riser) {
  Vec3d outward = level(riser.normal);
  double climb = walker->self->stepHeight + STEP_SLACK - riseTo(walker, riser.point);
  // A round one, such as a log, leans away more than its normal says.
  double run = maxD(climb * riser.normal.y / lengthD(outward), walker->self->radius) + MIN_OVERHANG;
  for (int probe = 1; climb > 0.0 && probe <= RISER_PROBES; probe++) {
    Vec3d ahead = scaleD(-run * probe / RISER_PROBES, unitD(outward));
    tbWalkerTouch touch;
    Vec3d feet = addScaledD(raised, tbWalker_Sweep(walker, raised, ahead, ALL_OBSTACLES, &touch), ahead);
    tbGround tread = lower(walker, &feet, lift);
    if (isTread(walker, &tread)) return tread;
  }
  return riser;
}

static const tbWalkerTouch* findLowestStep(const tbWalker* walker, const tbBlockers* blockers) {
  const tbWalkerTouch* lowest = NULL;
  for (int i = 0; i < blockers->count; i++) {
    const tbWalkerTouch* touch = &blockers->touches[i];
    bool isClimbable = touch->kind == tb_fixedObstacle || touch->kind == tb_movingObstacle;
    if (!isClimbable || !isWithinStep(walker, touch->point)) continue;
    if (lowest == NULL || touch->point.y < lowest->point.y) lowest = touch;
  }
  return lowest;
}

// Goes up, on and down. It moves the character only if that ends on a tread, and gains on where it was stopped.
static bool climb(tbWalker* walker, Vec3d move, const tbWalkerTouch* step, Vec3d stopped, tbGround* ground) {
  tbCharacter* self = walker->self;
  Vec3d inward = scaleD(-1.0, level(step->normal));
  double rise = riseTo(walker, step->point);
  double lift = step->point.y - rise + self->stepHeight + STEP_SLACK - self->feet.y;
  if (lift <= 0.0 || lengthD(inward) < 1e-6) return false;
  inward = unitD(inward);
  Vec3d onward = rise > STEP_SLACK ? addScaledD(move, maxD(MIN_OVERHANG - dotD(move, inward), 0.0), inward) : move;

  tbWalkerTouch ceiling;
  lift *= tbWalker_Sweep(walker, self->feet, scaleD(lift, UP), ALL_OBSTACLES, &ceiling);
  tbBlockers blockers;
  Vec3d raised = slideOver(walker, addScaledD(self->feet, lift, UP), onward, UP, &blockers);
  if (dotD(subD(raised, stopped), inward) < 1e-5) return false;

  Vec3d feet = raised;
  *ground = lower(walker, &feet, lift + STEP_SLACK);
  if (ground->footing == tb_onSteepSlope) *ground = findTreadAbove(walker, raised, lift, *ground);
  if (!isTread(walker, ground)) return false;
  self->feet = feet;
  return true;
}

// Slides down from the feet, by at most `reach`, to the first ground. `landing` gets where the feet would be on it.
static tbGround findTreadBelow(tbWalker* walker, Vec3d feet, double reach, Vec3d* landing) {
  Vec3d normals[MAX_DESCENTS];
  *landing = feet;
  for (int descent = 0; descent < MAX_DESCENTS; descent++) {
    Vec3d way = tbClipToPlanes(scaleD(-1.0, UP), normals, descent);
    if (way.y > -0.01) break;
    Vec3d down = scaleD((feet.y - reach - landing->y) / way.y, way);
    tbWalkerTouch touch;
    double free = tbWalker_Sweep(walker, *landing, down, ALL_OBSTACLES, &touch);
    if (free == 1.0) break;
    *landing = addScaledD(*landing, free, down);
    normals[descent] = touch.normal;
    tbGround ground = tbWalker_FindGround(walker, *landing);
    if (ground.footing == tb_onGround) return ground;
  }
  return (tbGround){.footing = tb_inAir};
}

// Brings the feet down to ground that is no more than a step, and what slopes can add over that distance, below.
static tbGround keepToGround(tbWalker* walker, double distance) {
  tbCharacter* self = walker->self;
  tbGround here = tbWalker_FindGround(walker, self->feet);
  if (here.footing == tb_onGround) return here;
  // Over a crest, the way up adds to the way down.
  double slopeDrop = 2.0 * distance * walker->slopeSine / walker->slopeCosine + STEP_SLACK;
  double reach = self->stepHeight + slopeDrop;
  Vec3d landing;
  tbGround tread = findTreadBelow(walker, self->feet, reach, &landing);
  bool isNear = self->feet.y - landing.y <= slopeDrop || self->groundPoint.y - tread.point.y <= reach;
  if (tread.footing != tb_onGround || !isNear) return here;

  if (lengthD(level(subD(landing, self->feet))) <= MAX_SIDESTEP) {
    self->feet = landing;
    return tread;
  }
  // It is on a slanted riser, which it can walk down but not stand on.
  if (distance == 0.0) return here;
  lower(walker, &self->feet, reach);
  return tread;
}

tbGround tbWalker_Walk(tbWalker* walker, Vec3d move, tbBlockers* blockers) {
  tbCharacter* self = walker->self;
  Vec3d stopped = slideOver(walker, self->feet, move, self->groundNormal, blockers);
  const tbWalkerTouch* step = findLowestStep(walker, blockers);
  tbGround ground;
  if (step != NULL && climb(walker, move, step, stopped, &ground)) {
    // What it has stepped on, it does not push.
    if (ground.body == step->body) blockers->count = 0;
    return ground;
  }
  self->feet = stopped;
  return keepToGround(walker, lengthD(move));
}
