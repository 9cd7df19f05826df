#include "embedded/solver/bodies.h"

#include "embedded/solver/locks.h"

// Contacts are found once a step, and are no guide to a body that turns much further than this.
#define MAX_TURN_PER_STEP (0.25f * TB_PI)

#define MOTION(field) offsetof(tbBodyMotion, field)

_Static_assert(MOTION(locks) == MOTION(localInertia.xz) + 8 && MOTION(jointCount) == MOTION(locks) + 4, "one row");

// Euler's equations for one step by the midpoint rule, rescaled so that spin neither gains nor loses energy.
TB_INLINE Vec3 precess(Vec3 spin, Sym3 inertia, Sym3 inverseInertia, float dt) {
  Vec3 momentum = mulSym(inertia, spin);
  Vec3 middle = subScaled(spin, splat(0.5f * dt), mulSym(inverseInertia, cross(spin, momentum)));
  Vec3 end = subScaled(spin, splat(dt), mulSym(inverseInertia, cross(middle, mulSym(inertia, middle))));
  Real energyBefore = positivePart(dot(spin, momentum)), energyAfter = dot(end, mulSym(inertia, end));
  return chooseVec3(energyAfter > 1e-20f, scale(squareRoot(energyBefore / energyAfter), end), spin);
}

static void loadBlock(const Step* step, BodyBlock* block) {
  const tbWorldSettings* settings = step->settings;
  Row center = gatherRow(&block->source, MOTION(center));
  Row linear = gatherRow(&block->source, MOTION(linearVelocity));
  Row angular = gatherRow(&block->source, MOTION(angularVelocity));
  Row force = gatherRow(&block->source, MOTION(force));
  Vec3 torque = gatherRow(&block->source, MOTION(torque)).v;
  Real inverseMass = center.w, gravityScale = force.w;
  Mask isDynamic = inverseMass > 0.0f;

  block->rotation = gatherQuat(&block->source, MOTION(rotation));
  block->shift = block->turn = zeroVec3();
  Sym3 inertia = rotateSym(axesOf(block->rotation), gatherSym(&block->source, MOTION(localInertia)));
  Sym3 inverseInertia = invertSym(inertia);
  Row locksRow = gatherRow(&block->source, MOTION(localInertia.xz));
  block->locks = (Mask)locksRow.v.z;
  block->hasLocks = anyLane(block->locks != 0);
  if (block->hasLocks) {
    Locks locks = locksOf(block->locks);
    inverseMass = lockInverseMass(locks.linear, inverseMass);
    inverseInertia = invertLockedInertia(locks.angular, inertia);
  }

  Vec3 gravity = {splat(settings->gravity.x), splat(settings->gravity.y), splat(settings->gravity.z)};
  Real h = zeroUnless(isDynamic, splat(step->h));
  block->linearKick = scale(h, addScaled(scale(gravityScale, gravity), inverseMass, force.v));
  block->angularKick = scale(h, mulSym(inverseInertia, torque));
  block->linearRetention = 1.0f / (1.0f + h * linear.w);
  block->angularRetention = 1.0f / (1.0f + h * angular.w);

  Real maxSpin = minimum(splat(settings->maxAngularSpeed), splat(MAX_TURN_PER_STEP / settings->timeStep));
  block->maxLinearSpeed = choose(isDynamic, splat(settings->maxLinearSpeed), splat(TB_NO_LIMIT));
  block->maxAngularSpeed = choose(isDynamic, maxSpin, splat(TB_NO_LIMIT));
  Vec3 spin = precess(clampLength(angular.v, block->maxAngularSpeed), inertia, inverseInertia, settings->timeStep);

  scatterVelocity(&block->solver, (Velocity){clampLength(linear.v, block->maxLinearSpeed), spin});
  scatterRow(&block->solver, SOLVER(shift), block->shift, h);
  scatterRow(&block->solver, SOLVER(turn), block->turn, h);
  scatterRow(&block->solver, SOLVER(rotation), vectorPart(block->rotation), block->rotation.w);
  scatterRow(&block->solver, SOLVER(startCenter), center.v, inverseMass);
  scatterSym(&block->solver, SOLVER(inverseInertia), inverseInertia, locksRow.v.z, locksRow.w);
}

void tbLoadBodies(const Step* step, BodyBlock* blocks, const tbBatchBody* bodies, int bodyCount) {
  for (int first = 0; first < bodyCount; first += TB_LANES) {
    BodyBlock* block = blocks++;
    for (int lane = 0; lane < TB_LANES; lane++) {
      int slot = first + lane;
      block->solver.at[lane] = &step->bodies[slot];
      block->source.at[lane] = bodies[slot].motion;
      block->target.at[lane] = bodies[slot].isReadOnly ? step->sink : bodies[slot].motion;
    }
    loadBlock(step, block);
  }
}

void tbIntegrateVelocities(const BodyBlock* blocks, int count) {
  for (const BodyBlock* block = blocks; block < blocks + count; block++) {
    Velocity v = gatherVelocity(&block->solver);
    v.linear = addScaled(block->linearKick, block->linearRetention, v.linear);
    v.angular = addScaled(block->angularKick, block->angularRetention, v.angular);
    scatterVelocity(&block->solver, v);
  }
}

TB_INLINE Velocity gatherFreeVelocity(const BodyBlock* block) {
  Velocity v = gatherVelocity(&block->solver);
  return block->hasLocks ? obeyLocks(locksOf(block->locks), v) : v;
}

void tbHoldLocks(const BodyBlock* blocks, int count) {
  for (const BodyBlock* block = blocks; block < blocks + count; block++) {
    if (block->hasLocks) scatterVelocity(&block->solver, gatherFreeVelocity(block));
  }
}

// Also for NaN.
TB_INLINE Mask isTooFast(Vec3 v, Real limit) {
  return ~(dot(v, v) <= limit * limit);
}

TB_INLINE Vec3 limitSpeed(Vec3 v, Real limit) {
  return chooseVec3(isTooFast(v, limit), clampLength(zeroUnlessSane(v), limit), v);
}

// Returns whether any lane was slowed.
TB_INLINE bool limitSpeeds(const BodyBlock* block, Velocity* v) {
  if (!anyLane(isTooFast(v->linear, block->maxLinearSpeed) | isTooFast(v->angular, block->maxAngularSpeed)))
    return false;
  *v = (Velocity){limitSpeed(v->linear, block->maxLinearSpeed), limitSpeed(v->angular, block->maxAngularSpeed)};
  return true;
}

void tbIntegratePositions(const Step* step, BodyBlock* blocks, int count) {
  Real h = splat(step->h);
  for (BodyBlock* block = blocks; block < blocks + count; block++) {
    Velocity v = gatherFreeVelocity(block);
    if (limitSpeeds(block, &v) || block->hasLocks) scatterVelocity(&block->solver, v);
    Vec3 turn = scale(h, v.angular);
    block->shift = addScaled(block->shift, h, v.linear);
    block->turn = add(block->turn, turn);
    block->rotation = integrateRotation(block->rotation, turn);
    scatterRow(&block->solver, SOLVER(shift), block->shift, h);
    scatterRow(&block->solver, SOLVER(turn), block->turn, h);
    scatterRow(&block->solver, SOLVER(rotation), vectorPart(block->rotation), block->rotation.w);
  }
}

TB_INLINE void storeRow(const BodyBlock* block, size_t offset, Vec3 v, Real w) {
  scatterRow(&block->target, offset, withoutNegativeZeros(v), w + 0.0f);
}

static void storeBlock(const Step* step, const BodyBlock* block) {
  const tbWorldSettings* settings = step->settings;
  Velocity v = gatherFreeVelocity(block);
  limitSpeeds(block, &v);
  Row start = gatherRow(&block->source, MOTION(center));
  Vec3 center = add(start.v, block->shift);
  Vec3 origin = sub(center, rotate(block->rotation, gatherRow(&block->source, MOTION(localCenter)).v));

  // Being pushed out of an overlap leaves no velocity behind, so the distance moved counts too.
  Real radius = gatherRow(&block->source, MOTION(torque)).w;
  Real speed = maximum(length(v.linear) + length(v.angular) * radius,
                       (length(block->shift) + length(block->turn) * radius) * (0.5f / settings->timeStep));
  Mask isStill = speed < settings->sleepLinearSpeed + settings->sleepAngularSpeed * radius;
  Real stillTime = zeroUnless(isStill, gatherRow(&block->source, MOTION(origin)).w + settings->timeStep);
  stillTime = choose(stillTime > TB_MAX_STILL_TIME, splat(0.5f * TB_MAX_STILL_TIME), stillTime);

  storeRow(block, MOTION(center), center, start.w);
  storeRow(block, MOTION(rotation), vectorPart(block->rotation), block->rotation.w);
  storeRow(block, MOTION(linearVelocity), v.linear, gatherRow(&block->source, MOTION(linearVelocity)).w);
  storeRow(block, MOTION(angularVelocity), v.angular, gatherRow(&block->source, MOTION(angularVelocity)).w);
  storeRow(block, MOTION(force), zeroVec3(), gatherRow(&block->source, MOTION(force)).w);
  storeRow(block, MOTION(torque), zeroVec3(), radius);
  storeRow(block, MOTION(origin), origin, stillTime);
}

void tbStoreBodies(const Step* step, const BodyBlock* blocks, int count) {
  for (int i = 0; i < count; i++) storeBlock(step, &blocks[i]);
}
