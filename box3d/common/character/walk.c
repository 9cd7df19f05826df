// Moving on the ground: along slopes and walls, up steps, and down again to stay on it.
#include "common/character/mover.h"

enum { MAX_SLIDES = 5, MAX_DESCENTS = 3, RISER_PROBES = 4 };

// A capsule must overhang an edge by this much to come down on it.
#define MIN_OVERHANG 2e-3
// How far a character may be moved aside to bring it down to the ground.
#define MAX_SIDESTEP 0.01

// Measured from the plane of its ground, so a step on a slope is as high as it looks.
static double riseTo(const tbMover* mover, Vec3d point) {
  const tbCharacter* self = mover->self;
  return dotD(subD(point, self->groundPoint), self->groundNormal) / self->groundNormal.y;
}

static bool isWithinStep(const tbMover* mover, Vec3d point) {
  return riseTo(mover, point) <= mover->self->stepHeight + STEP_SLACK;
}

// A wide capsule meets even a high edge at a gentle angle.
static bool isFloor(tbMover* mover, const tbTouch* touch) {
  return isWalkable(mover, touch->normal) &&
         (isWithinStep(mover, touch->point) || dotD(tbMover_FindSurface(mover, touch), touch->normal) > 0.9999);
}

// Floors change only the move's height, and all else only its heading. Returns where the feet end.
static Vec3d slideOver(tbMover* mover, Vec3d feet, Vec3d move, Vec3d floor, tbBlockers* blockers) {
  Vec3d walls[MAX_SLIDES];
  blockers->count = 0;
  for (int slide = 0; slide < MAX_SLIDES; slide++) {
    Vec3d allowed = alongFloor(tbClipToPlanes(move, walls, blockers->count), floor);
    tbTouch touch;
    double free = tbMover_Sweep(mover, feet, allowed, ALL_OBSTACLES, &touch);
    feet = addScaledD(feet, free, allowed);
    if (free == 1.0) break;
    move = scaleD(1.0 - free, move);
    if (isFloor(mover, &touch)) {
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

static tbGround lower(tbMover* mover, Vec3d* feet, double reach) {
  tbTouch touch;
  feet->y -= reach * tbMover_Sweep(mover, *feet, scaleD(-reach, UP), ALL_OBSTACLES, &touch);
  return tbMover_FindGround(mover, *feet);
}

static bool isTread(const tbMover* mover, const tbGround* ground) {
  return ground->footing == tb_onGround && isWithinStep(mover, ground->point);
}

// A height field's steps have slanted risers. One of those can be climbed if there is a tread at its top.
static tbGround findTreadAbove(tbMover* mover, Vec3d raised, double lift, tbGround riser) {
  Vec3d outward = level(riser.normal);
  double climb = mover->self->stepHeight + STEP_SLACK - riseTo(mover, riser.point);
  // A round one, such as a log, leans away more than its normal says.
  double run = maxD(climb * riser.normal.y / lengthD(outward), mover->self->radius) + MIN_OVERHANG;
  for (int probe = 1; climb > 0.0 && probe <= RISER_PROBES; probe++) {
    Vec3d ahead = scaleD(-run * probe / RISER_PROBES, unitD(outward));
    tbTouch touch;
    Vec3d feet = addScaledD(raised, tbMover_Sweep(mover, raised, ahead, ALL_OBSTACLES, &touch), ahead);
    tbGround tread = lower(mover, &feet, lift);
    if (isTread(mover, &tread)) return tread;
  }
  return riser;
}

static const tbTouch* findLowestStep(const tbMover* mover, const tbBlockers* blockers) {
  const tbTouch* lowest = NULL;
  for (int i = 0; i < blockers->count; i++) {
    const tbTouch* touch = &blockers->touches[i];
    bool isClimbable = touch->kind == tb_fixedObstacle || touch->kind == tb_movingObstacle;
    if (!isClimbable || !isWithinStep(mover, touch->point)) continue;
    if (lowest == NULL || touch->point.y < lowest->point.y) lowest = touch;
  }
  return lowest;
}

// Goes up, on and down. It moves the character only if that ends on a tread, and gains on where it was stopped.
static bool climb(tbMover* mover, Vec3d move, const tbTouch* step, Vec3d stopped, tbGround* ground) {
  tbCharacter* self = mover->self;
  Vec3d inward = scaleD(-1.0, level(step->normal));
  double rise = riseTo(mover, step->point);
  double lift = step->point.y - rise + self->stepHeight + STEP_SLACK - self->feet.y;
  if (lift <= 0.0 || lengthD(inward) < 1e-6) return false;
  inward = unitD(inward);
  Vec3d onward = rise > STEP_SLACK ? addScaledD(move, maxD(MIN_OVERHANG - dotD(move, inward), 0.0), inward) : move;

  tbTouch ceiling;
  lift *= tbMover_Sweep(mover, self->feet, scaleD(lift, UP), ALL_OBSTACLES, &ceiling);
  tbBlockers blockers;
  Vec3d raised = slideOver(mover, addScaledD(self->feet, lift, UP), onward, UP, &blockers);
  if (dotD(subD(raised, stopped), inward) < 1e-5) return false;

  Vec3d feet = raised;
  *ground = lower(mover, &feet, lift + STEP_SLACK);
  if (ground->footing == tb_onSteepSlope) *ground = findTreadAbove(mover, raised, lift, *ground);
  if (!isTread(mover, ground)) return false;
  self->feet = feet;
  return true;
}

// Slides down from the feet, by at most `reach`, to the first ground. `landing` gets where the feet would be on it.
static tbGround findTreadBelow(tbMover* mover, Vec3d feet, double reach, Vec3d* landing) {
  Vec3d normals[MAX_DESCENTS];
  *landing = feet;
  for (int descent = 0; descent < MAX_DESCENTS; descent++) {
    Vec3d way = tbClipToPlanes(scaleD(-1.0, UP), normals, descent);
    if (way.y > -0.01) break;
    Vec3d down = scaleD((feet.y - reach - landing->y) / way.y, way);
    tbTouch touch;
    double free = tbMover_Sweep(mover, *landing, down, ALL_OBSTACLES, &touch);
    if (free == 1.0) break;
    *landing = addScaledD(*landing, free, down);
    normals[descent] = touch.normal;
    tbGround ground = tbMover_FindGround(mover, *landing);
    if (ground.footing == tb_onGround) return ground;
  }
  return (tbGround){.footing = tb_inAir};
}

// Brings the feet down to ground that is no more than a step, and what slopes can add over that distance, below.
static tbGround keepToGround(tbMover* mover, double distance) {
  tbCharacter* self = mover->self;
  tbGround here = tbMover_FindGround(mover, self->feet);
  if (here.footing == tb_onGround) return here;
  // Over a crest, the way up adds to the way down.
  double slopeDrop = 2.0 * distance * mover->slopeSine / mover->slopeCosine + STEP_SLACK;
  double reach = self->stepHeight + slopeDrop;
  Vec3d landing;
  tbGround tread = findTreadBelow(mover, self->feet, reach, &landing);
  bool isNear = self->feet.y - landing.y <= slopeDrop || self->groundPoint.y - tread.point.y <= reach;
  if (tread.footing != tb_onGround || !isNear) return here;

  if (lengthD(level(subD(landing, self->feet))) <= MAX_SIDESTEP) {
    self->feet = landing;
    return tread;
  }
  // It is on a slanted riser, which it can walk down but not stand on.
  if (distance == 0.0) return here;
  lower(mover, &self->feet, reach);
  return tread;
}

tbGround tbMover_Walk(tbMover* mover, Vec3d move, tbBlockers* blockers) {
  tbCharacter* self = mover->self;
  Vec3d stopped = slideOver(mover, self->feet, move, self->groundNormal, blockers);
  const tbTouch* step = findLowestStep(mover, blockers);
  tbGround ground;
  if (step != NULL && climb(mover, move, step, stopped, &ground)) {
    // What it has stepped on, it does not push.
    if (ground.body == step->body) blockers->count = 0;
    return ground;
  }
  self->feet = stopped;
  return keepToGround(mover, lengthD(move));
}
