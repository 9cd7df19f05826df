// The step of api/character.h. Each character moves among things as they will be at the end of the world's step, so
// that it and its lift arrive together.
#include "common/character/walker.h"
#include "query/queries.h"

// A slope of just the limit is within it, however its corners were rounded.
#define SLOPE_SLACK 1e-4f
// Something that leaves the ground more slowly than this is on it.
#define LIFT_OFF_SPEED 1e-3
// Half of the gap between a character and its inner body.
#define BODY_SLACK 0.01f
// As in src/physics/limits.ts.
#define MAX_COORDINATE 1e5

tbCrowd* tbCreateCrowd(void) {
  return tbAllocateZeroed(sizeof(tbCrowd));
}

void tbDestroyCrowd(tbCrowd* crowd) {
  tbFree(crowd->neighbours.items);
  tbFree(crowd->proxies.items);
  tbFree(crowd->obstacles.items);
  tbFree(crowd);
}

static tbWalker makeWalker(tbWorld* world, tbCrowd* crowd, const tbIndex* index, tbCharacter* self, double seconds) {
  Quat slope = rotationAboutZ(2.0f * ((float)self->maxSlope + SLOPE_SLACK));
  double sine = (double)slope.z;
  return (tbWalker){world, crowd, index, self, seconds, sine, sqrt(1.0 - sine * sine), .covered = emptyBounds()};
}

static Vec3d limitLength(Vec3d v, double limit) {
  double size = lengthD(v);
  return size > limit ? scaleD(limit / size, v) : v;
}

static Vec3d limitSpeed(const tbWorld* world, Vec3d velocity) {
  return limitLength(velocity, (double)world->settings.maxLinearSpeed);
}

static Vec3d velocityUnder(const tbWorld* world, const tbCharacter* self, int body) {
  double seconds = (double)world->settings.timeStep;
  if (tbIsPebble(world, self, body)) return (Vec3d){0};
  Vec3d velocity = scaleD(1.0 / seconds, tbTravelOf(world, body, self->feet, seconds));
  // Box3D can leave a body's state not a number.
  return isfinite(lengthD(velocity)) ? limitSpeed(world, velocity) : (Vec3d){0};
}

// A ground that has gone leaves its last velocity for a step, in which the character can find what replaced it.
static void updateDrift(const tbWorld* world, tbCharacter* self) {
  if (self->footing != tb_onGround) {
    self->groundVelocity.y = 0.0;
  } else if (tbBody_IsValid(world, self->groundBody)) {
    self->groundVelocity = velocityUnder(world, self, self->groundBody.index);
  }
}

static void setGround(const tbWalker* walker, tbGround ground) {
  tbCharacter* self = walker->self;
  self->footing = ground.footing;
  self->groundBody = ground.footing == tb_inAir ? (tbBodyId){0} : tbIdPool_At(&walker->world->bodyIds, ground.body);
  self->groundPoint = ground.point;
  self->groundNormal = ground.normal;
}

// For a character off the ground, which came at that velocity.
static void lookForLanding(tbWalker* walker, Vec3d velocity) {
  tbCharacter* self = walker->self;
  tbGround ground = tbWalker_FindGround(walker, self->feet);
  if (ground.footing == tb_onGround) {
    Vec3d groundVelocity = velocityUnder(walker->world, self, ground.body);
    if (dotD(subD(velocity, groundVelocity), ground.normal) > LIFT_OFF_SPEED) {
      ground = (tbGround){.footing = tb_inAir};
    } else {
      self->ownVelocity = level(subD(addD(self->ownVelocity, self->groundVelocity), groundVelocity));
      self->groundVelocity = groundVelocity;
      self->velocity = addD(groundVelocity, alongFloor(self->ownVelocity, ground.normal));
    }
  }
  setGround(walker, ground);
}

static void ride(tbWalker* walker) {
  tbCharacter* self = walker->self;
  walker->carry = scaleD(walker->seconds, self->groundVelocity);
  self->groundPoint = addD(self->groundPoint, walker->carry);
  tbBlockers blockers = tbWalker_Slide(walker, walker->carry, FIXED_OBSTACLES);
  self->groundVelocity = tbWalker_Deflect(walker, self->groundVelocity, &blockers);
}

static void leaveGround(tbWalker* walker, double climbRate) {
  tbCharacter* self = walker->self;
  self->ownVelocity.y = self->groundVelocity.y + climbRate;
  self->groundVelocity.y = 0.0;
  self->velocity = addD(self->ownVelocity, self->groundVelocity);
}

static Vec3d velocityChange(const tbWalker* walker, double acceleration) {
  return limitLength(level(subD(walker->self->desiredVelocity, walker->self->ownVelocity)),
                     acceleration * walker->seconds);
}

// Its own velocity is left whole by what blocks it, so that a character keeps pushing, and does not lose speed on
// stairs.
static void walk(tbWalker* walker) {
  tbCharacter* self = walker->self;
  self->ownVelocity =
      limitSpeed(walker->world, addD(level(self->ownVelocity), velocityChange(walker, self->acceleration)));
  Vec3d start = self->feet;
  tbBlockers blockers;
  tbGround ground = tbWalker_Walk(walker, scaleD(walker->seconds, self->ownVelocity), &blockers);
  tbWalker_Push(walker, &blockers, addD(self->ownVelocity, self->groundVelocity));

  Vec3d walked = limitLength(scaleD(1.0 / walker->seconds, level(subD(self->feet, start))), lengthD(self->ownVelocity));
  if (ground.footing == tb_onGround) {
    self->velocity = addD(self->groundVelocity, alongFloor(walked, ground.normal));
  } else {
    self->ownVelocity = walked;
    leaveGround(walker, minD(alongFloor(walked, self->groundNormal).y, 0.0));
  }
  setGround(walker, ground);
}

// With no desired velocity it keeps its momentum. It cannot steer into a steep slope, which would let it hang there.
static void steerInAir(const tbWalker* walker) {
  tbCharacter* self = walker->self;
  if (dotD(self->desiredVelocity, self->desiredVelocity) == 0.0) return;
  Vec3d change = velocityChange(walker, self->airAcceleration), outward = level(self->groundNormal);
  if (self->footing == tb_onSteepSlope && dotD(change, outward) < 0.0) {
    change = addScaledD(change, -dotD(change, outward) / dotD(outward, outward), outward);
  }
  self->ownVelocity = addD(self->ownVelocity, change);
}

// One step's fall into a slope is only a graze. Left to build up, it would make the character trip on the seams.
static Vec3d afterFall(const tbWalker* walker, double fall) {
  const tbCharacter* self = walker->self;
  Vec3d ownVelocity = limitSpeed(walker->world, addScaledD(self->ownVelocity, fall, UP));
  if (self->footing != tb_onSteepSlope) return ownVelocity;
  return tbWalker_Deflect(walker, ownVelocity, &(tbBlockers){.touches[0].normal = self->groundNormal, .count = 1});
}

static void fly(tbWalker* walker) {
  tbCharacter* self = walker->self;
  steerInAir(walker);
  double fall = (double)walker->world->settings.gravity.y * self->gravityScale * walker->seconds;
  // At its mean velocity, a jump is as high at any rate of steps.
  Vec3d move = scaleD(walker->seconds, afterFall(walker, 0.5 * fall));
  self->ownVelocity = afterFall(walker, fall);
  Vec3d arrival = addD(self->ownVelocity, self->groundVelocity);
  tbBlockers blockers = tbWalker_Slide(walker, move, ALL_OBSTACLES), firm = {.count = 0};
  tbWalker_Push(walker, &blockers, arrival);

  for (int i = 0; i < blockers.count; i++) {
    if (blockers.touches[i].kind != tb_lightObstacle) firm.touches[firm.count++] = blockers.touches[i];
  }
  self->ownVelocity = tbWalker_Deflect(walker, self->ownVelocity, &firm);
  // A stone that it clips on the way is no ramp.
  self->ownVelocity.y = minD(self->ownVelocity.y, maxD(arrival.y, 0.0));
  self->velocity = addD(self->ownVelocity, self->groundVelocity);
  lookForLanding(walker, arrival);
}

static double withinWorld(double coordinate) {
  return minD(maxD(coordinate, -MAX_COORDINATE), MAX_COORDINATE);
}

static void moveCharacter(tbWalker* walker) {
  tbCharacter* self = walker->self;
  ride(walker);
  tbWalker_Separate(walker);
  // One that was just put on the ground can jump at once.
  if (!isGrounded(walker)) lookForLanding(walker, addD(self->ownVelocity, self->groundVelocity));
  if (isGrounded(walker) && self->jumpSpeed > 0.0) {
    leaveGround(walker, self->jumpSpeed);
    setGround(walker, (tbGround){.footing = tb_inAir});
  }
  self->jumpSpeed = 0.0;

  if (isGrounded(walker)) {
    walk(walker);
  } else {
    fly(walker);
  }
  if (isGrounded(walker)) tbWalker_WeighOnGround(walker);
  self->feet = (Vec3d){withinWorld(self->feet.x), withinWorld(self->feet.y), withinWorld(self->feet.z)};
}

// A stair or a shove moves a character faster than its velocity says. The body skips that part, or it would kick
// whatever is near with a force that nothing limits. But it keeps pace with a dynamic body that shoves it, which would
// otherwise be braked as if by a post.
static void sendBodyAfter(tbWorld* world, const tbCharacter* character, Vec3d shove) {
  float seconds = world->settings.timeStep;
  Vec3d velocity = character->velocity;
  double squared = dotD(shove, shove), matched = dotD(velocity, shove);
  if (squared > 0.0 && isfinite(squared) && matched < squared)
    velocity = addScaledD(velocity, 1.0 - matched / squared, shove);
  Vec3 start = narrow(addScaledD(character->feet, -(double)seconds, limitSpeed(world, velocity)));
  if (length(sub(start, tbWorld_TransformAt(world, character->body.index).position)) > BODY_SLACK) {
    tbBody_SetTransform(world, character->body, (tbTransform){start, identityQuat()});
  }
  tbBody_MoveTo(world, character->body, (tbTransform){narrow(character->feet), identityQuat()}, seconds);
}

void tbWorld_MoveCharacters(tbWorld* world, tbCrowd* crowd, tbCharacter* characters, int count) {
  const tbIndex* index = tbQueries_GetIndex(world, 0, 1);
  tbInclude(crowd->neighbours, world->bodies.count - 1);
  tbNeighbour* neighbours = crowd->neighbours.items;
  double seconds = (double)world->settings.timeStep;
  // Those that share a platform must all have moved with it before any meets another.
  for (tbCharacter* each = characters; each < characters + count; each++) {
    updateDrift(world, each);
    Vec3d carried = addScaledD(each->feet, seconds, each->groundVelocity);
    neighbours[each->body.index] = (tbNeighbour){carried, each->height, each->radius, true, {0.0, 0.0, 0.0}};
  }
  for (tbCharacter* each = characters; each < characters + count; each++) {
    tbWalker walker = makeWalker(world, crowd, index, each, seconds);
    moveCharacter(&walker);
    neighbours[each->body.index].feet = each->feet;
  }
  for (const tbCharacter* each = characters; each < characters + count; each++) {
    neighbours[each->body.index].isPresent = false;
    sendBodyAfter(world, each, neighbours[each->body.index].shove);
  }
}

bool tbWorld_HasHeadroom(tbWorld* world, tbCrowd* crowd, const tbCharacter* character, double height) {
  if (height <= character->height) return true;
  tbInclude(crowd->neighbours, world->bodies.count - 1);
  tbCharacter self = *character;
  tbWalker walker = makeWalker(world, crowd, tbQueries_GetIndex(world, 0, 1), &self, 0.0);
  tbWalkerTouch ceiling;
  Vec3d growth = scaleD(height - self.height, UP);
  return tbWalker_Sweep(&walker, self.feet, growth, FIXED_OBSTACLES | PUSHING_OBSTACLES, &ceiling) == 1.0;
}
