#include "embedded/solver/contacts.h"

#define MAX_PUSH_SPEED 3.0f
#define LANDING_SPEED 0.5f

// A box that lands flat needs a few rounds over its corners to rebound without a spin.
#define BOUNCE_ROUNDS 6

#define MANIFOLD(field) offsetof(tbManifold, field)
#define POINT(index, field) \
  (MANIFOLD(points) + (size_t)(index) * sizeof(tbContactPoint) + offsetof(tbContactPoint, field))

// The two bodies of a block. `movesA` is a constant at every call, so the compiler makes a second copy of
// each loop that leaves body A out when it is the ground in all lanes.
typedef struct Pair {
  bool movesA;
  Velocity a, b;
} Pair;

TB_INLINE Pair gatherPair(const ContactBlock* block, bool movesA) {
  Velocity still = {zeroVec3(), zeroVec3()};
  return (Pair){movesA, movesA ? gatherVelocity(&block->bodyA) : still, gatherVelocity(&block->bodyB)};
}

TB_INLINE void scatterPair(const ContactBlock* block, const Pair* pair) {
  if (pair->movesA) scatterVelocity(&block->targetA, pair->a);
  scatterVelocity(&block->bodyB, pair->b);
}

// For a pass that only some lanes need. Even a push of zero drops the speed along locked axes, so the other lanes'
// bodies would depend on their company.
TB_INLINE void scatterPairWhere(Mask lanes, const ContactBlock* block, Pair* pair) {
  if (block->hasLocks) {
    Pair before = gatherPair(block, pair->movesA);
    pair->a.linear = chooseVec3(lanes, pair->a.linear, before.a.linear);
    pair->b.linear = chooseVec3(lanes, pair->b.linear, before.b.linear);
  }
  scatterPair(block, pair);
}

TB_INLINE Real speedAlong(const Pair* pair, Vec3 direction, const ContactAxis* axis) {
  if (!pair->movesA) return dot(direction, pair->b.linear) + dot(axis->leverB, pair->b.angular);
  return dot(direction, sub(pair->b.linear, pair->a.linear)) +
         (dot(axis->leverB, pair->b.angular) - dot(axis->leverA, pair->a.angular));
}

TB_INLINE void push(const ContactBlock* block, Pair* pair, Vec3 direction, const ContactAxis* axis, Real impulse) {
  if (pair->movesA) {
    pair->a.linear = subScaled(pair->a.linear, block->inverseMassA * impulse, direction);
    pair->a.angular = subScaled(pair->a.angular, impulse, axis->spinA);
  }
  pair->b.linear = addScaled(pair->b.linear, block->inverseMassB * impulse, direction);
  pair->b.angular = addScaled(pair->b.angular, impulse, axis->spinB);
  if (__builtin_expect(block->hasLocks, false)) {
    pair->a.linear = freePart(block->locksA, pair->a.linear);
    pair->b.linear = freePart(block->locksB, pair->b.linear);
  }
}

TB_INLINE void setImpulse(const ContactBlock* block, Pair* pair, Vec3 direction, ContactAxis* axis, Real total) {
  push(block, pair, direction, axis, total - axis->impulse);
  axis->impulse = total;
}

TB_INLINE void twist(const ContactBlock* block, Pair* pair, Vec3 impulse) {
  if (pair->movesA) pair->a.angular = sub(pair->a.angular, mulSym(block->inverseInertiaA, impulse));
  pair->b.angular = add(pair->b.angular, mulSym(block->inverseInertiaB, impulse));
}

// Returns the speed that a unit impulse gives.
TB_INLINE Real loadAxis(const ContactBlock* block, bool movesA, ContactAxis* axis, Vec3 direction, Vec3 armA,
                        Vec3 armB) {
  axis->leverB = cross(armB, direction);
  axis->spinB = mulSym(block->inverseInertiaB, axis->leverB);
  Real a = splat(0.0f), b = dot(axis->leverB, axis->spinB);
  if (movesA) {
    axis->leverA = cross(armA, direction);
    axis->spinA = mulSym(block->inverseInertiaA, axis->leverA);
    a = dot(axis->leverA, axis->spinA);
  }
  if (!block->hasLocks) return movesA ? (b + block->inverseMassB) + (a + block->inverseMassA) : b + block->inverseMassB;
  a += block->inverseMassA * freeShare(block->locksA, direction);
  b += block->inverseMassB * freeShare(block->locksB, direction);
  // Where neither body can give way, the contact would only build up a force that makes friction.
  return zeroUnless((a > STUCK_MOBILITY * block->inverseMassA) | (b > STUCK_MOBILITY * block->inverseMassB), b + a);
}

// Duff et al., "Building an Orthonormal Basis, Revisited".
TB_INLINE void findTangents(ContactBlock* block) {
  Vec3 n = block->normal;
  Real sign = choose(n.z < 0.0f, splat(-1.0f), splat(1.0f));
  Real a = -1.0f / (sign + n.z), b = n.x * n.y * a;
  block->tangent = (Vec3){1.0f + sign * n.x * n.x * a, sign * b, -sign * n.x};
  block->bitangent = (Vec3){b, sign + n.y * n.y * a, -n.y};
}

// A manifold's unused points are all zeros.
TB_INLINE void loadPoints(ContactBlock* block, Real pointCounts, bool movesA) {
  Pair pair = gatherPair(block, movesA);
  for (int i = 0; i < block->pointCount; i++) {
    ContactPointLanes* point = &block->points[i];
    Mask exists = pointCounts > (float)i;
    Row armA = gatherRow(&block->manifold, POINT(i, armA));
    Vec3 armB = gatherRow(&block->manifold, POINT(i, armB)).v;
    Row impulses = gatherRow(&block->manifold, POINT(i, frictionImpulse));

    Real normalResponse = loadAxis(block, movesA, &point->normal, block->normal, armA.v, armB);
    // One mass for both tangents keeps sliding friction exactly opposite to the slide.
    Real frictionResponse = maximum(loadAxis(block, movesA, &point->tangent, block->tangent, armA.v, armB),
                                    loadAxis(block, movesA, &point->bitangent, block->bitangent, armA.v, armB));
    if (block->hasLocks) frictionResponse *= block->sharers;
    point->normalMass = zeroUnless(exists, reciprocalOrZero(normalResponse));
    point->frictionMass = zeroUnless(exists, reciprocalOrZero(frictionResponse));
    point->normal.impulse = impulses.w;
    point->tangent.impulse = dot(impulses.v, block->tangent);
    point->bitangent.impulse = dot(impulses.v, block->bitangent);
    point->startSeparation = point->separation = armA.w;
    point->startSpeed = point->approachSpeed = speedAlong(&pair, block->normal, &point->normal);
    point->peakImpulse = point->totalImpulse = splat(0.0f);
    block->gripsEarly |= exists & (point->startSpeed < -LANDING_SPEED);
  }
}

TB_INLINE void loadLocks(ContactBlock* block, Real pointCounts) {
  Mask bitsA = gatherLockBits(&block->bodyA), bitsB = gatherLockBits(&block->bodyB);
  block->hasLocks = anyLane((bitsA | bitsB) != 0);
  if (!block->hasLocks) return;
  block->locksA = locksOf(bitsA).linear;
  block->locksB = locksOf(bitsB).linear;
  // Where a body cannot turn, each point would be as stiff as the whole face, and a stack would bounce and shiver.
  Mask cannotTurn = (bitsA | bitsB) >= tb_lockAngularX;
  Real share = block->massScale;
  block->sharers = choose(cannotTurn, pointCounts, splat(1.0f));
  block->massScale = choose(cannotTurn, share / (share + pointCounts * (1.0f - share)), share);
}

static void loadBlock(const Step* step, ContactBlock* block, const tbConstraint* contacts, int count) {
  static const tbManifold noContact;
  Real pointCounts = splat(0.0f);
  findBodies(step, contacts, count, &block->bodyA, &block->bodyB);
  block->pointCount = 0;
  block->isAllGround = true;
  for (int lane = 0; lane < TB_LANES; lane++) {
    const tbManifold* manifold = lane < count ? contacts[lane].manifold : &noContact;
    block->manifold.at[lane] = (void*)manifold;
    pointCounts[lane] = (float)manifold->pointCount;
    if (manifold->pointCount > block->pointCount) block->pointCount = manifold->pointCount;
    bool isGround = block->bodyA.at[lane] == step->ground;
    block->targetA.at[lane] = isGround ? step->sink : block->bodyA.at[lane];
    block->isAllGround &= isGround;
  }

  Row normal = gatherRow(&block->manifold, MANIFOLD(normal));
  Row rolling = gatherRow(&block->manifold, MANIFOLD(rollingImpulse));
  block->normal = normal.v;
  block->friction = normal.w;
  block->rollingImpulse = rolling.v;
  block->rollingArm = rolling.w;
  Vec3 traits = gatherRow(&block->manifold, MANIFOLD(restitution)).v;
  block->restitution = traits.x;
  block->gripsEarly = block->isLimb = traits.y > 0.0f;
  block->hasRolling = anyLane(block->rollingArm > 0.0f);
  block->hasBounce = anyLane(block->restitution > 0.0f);
  findTangents(block);

  block->inverseMassA = gatherRow(&block->bodyA, SOLVER(startCenter)).w;
  block->inverseMassB = gatherRow(&block->bodyB, SOLVER(startCenter)).w;
  block->inverseInertiaA = gatherSym(&block->bodyA, SOLVER(inverseInertia));
  block->inverseInertiaB = gatherSym(&block->bodyB, SOLVER(inverseInertia));
  if (block->hasRolling) block->rollingMass = invertSym(addSym(block->inverseInertiaA, block->inverseInertiaB));

  Mask isFree = block->inverseMassA > 0.0f;
  block->biasRate = choose(isFree, splat(step->contact.biasRate), splat(step->groundContact.biasRate));
  block->massScale = choose(isFree, splat(step->contact.massScale), splat(step->groundContact.massScale));
  loadLocks(block, pointCounts);

  if (block->isAllGround) {
    loadPoints(block, pointCounts, false);
  } else {
    loadPoints(block, pointCounts, true);
  }
  for (int lane = count; lane < TB_LANES; lane++) block->manifold.at[lane] = step->sink;
}

void tbLoadContacts(const Step* step, ContactBlock* blocks, const tbConstraint* contacts, int contactCount) {
  for (int first = 0, count; first < contactCount; first += count) {
    count = blockLength(contacts + first, contactCount - first);
    int next = first + count;
    for (int i = next; i < next + TB_LANES && i < contactCount; i++) prefetch(contacts[i].manifold, sizeof(tbManifold));
    loadBlock(step, blocks++, contacts + first, count);
  }
}

TB_INLINE void warmStartBlock(ContactBlock* block, bool movesA) {
  Pair pair = gatherPair(block, movesA);
  for (const ContactPointLanes* point = block->points; point < block->points + block->pointCount; point++) {
    push(block, &pair, block->normal, &point->normal, point->normal.impulse);
    push(block, &pair, block->tangent, &point->tangent, point->tangent.impulse);
    push(block, &pair, block->bitangent, &point->bitangent, point->bitangent.impulse);
  }
  if (block->hasRolling) twist(block, &pair, block->rollingImpulse);
  scatterPair(block, &pair);
}

void tbWarmStartContacts(ContactBlock* blocks, int count) {
  for (ContactBlock* block = blocks; block < blocks + count; block++) {
    block->isAllGround ? warmStartBlock(block, false) : warmStartBlock(block, true);
  }
}

TB_INLINE void solveFriction(ContactBlock* block, Pair* pair, Mask lanes) {
  for (ContactPointLanes* point = block->points; point < block->points + block->pointCount; point++) {
    Real u = point->tangent.impulse - point->frictionMass * speedAlong(pair, block->tangent, &point->tangent);
    Real v = point->bitangent.impulse - point->frictionMass * speedAlong(pair, block->bitangent, &point->bitangent);
    Real grip = shrinkFactor(u * u + v * v, block->friction * point->normal.impulse);
    setImpulse(block, pair, block->tangent, &point->tangent, choose(lanes, grip * u, point->tangent.impulse));
    setImpulse(block, pair, block->bitangent, &point->bitangent, choose(lanes, grip * v, point->bitangent.impulse));
  }
}

TB_INLINE void solveRolling(ContactBlock* block, Pair* pair, Real load) {
  Vec3 stopping = sub(block->rollingImpulse, mulSym(block->rollingMass, sub(pair->b.angular, pair->a.angular)));
  Vec3 total = clampLength(stopping, block->rollingArm * load);
  twist(block, pair, sub(total, block->rollingImpulse));
  block->rollingImpulse = total;
}

TB_INLINE Real normalImpulse(const Step* step, const ContactBlock* block, const Pair* pair,
                             const ContactPointLanes* point) {
  return softImpulse(step, block->biasRate, block->massScale, MAX_PUSH_SPEED, point->normal.impulse, point->normalMass,
                     speedAlong(pair, block->normal, &point->normal), point->separation);
}

TB_INLINE void solveBlock(const Step* step, ContactBlock* block, bool movesA) {
  Pair pair = gatherPair(block, movesA);
  Real load = splat(0.0f);
  for (ContactPointLanes* point = block->points; point < block->points + block->pointCount; point++) {
    Real total = normalImpulse(step, block, &pair, point);
    setImpulse(block, &pair, block->normal, &point->normal, total);
    point->peakImpulse = maximum(point->peakImpulse, total);
    load += total;
  }
  if (block->hasRolling) solveRolling(block, &pair, load);
  if (anyLane(block->gripsEarly)) solveFriction(block, &pair, block->gripsEarly);
  scatterPair(block, &pair);
}

void tbSolveContacts(const Step* step, ContactBlock* blocks, int count) {
  for (ContactBlock* block = blocks; block < blocks + count; block++) {
    block->isAllGround ? solveBlock(step, block, false) : solveBlock(step, block, true);
  }
}

TB_INLINE void solveLimbBlock(const Step* step, ContactBlock* block, bool movesA) {
  Pair pair = gatherPair(block, movesA);
  for (ContactPointLanes* point = block->points; point < block->points + block->pointCount; point++) {
    Real total = choose(block->isLimb, normalImpulse(step, block, &pair, point), point->normal.impulse);
    setImpulse(block, &pair, block->normal, &point->normal, total);
  }
  scatterPairWhere(block->isLimb, block, &pair);
}

void tbSolveLimbContacts(const Step* step, ContactBlock* blocks, int count) {
  for (ContactBlock* block = blocks; block < blocks + count; block++) {
    if (anyLane(block->isLimb))
      block->isAllGround ? solveLimbBlock(step, block, false) : solveLimbBlock(step, block, true);
  }
}

TB_INLINE Velocity gatherMovement(const Lanes* bodies) {
  return (Velocity){gatherRow(bodies, SOLVER(shift)).v, gatherRow(bodies, SOLVER(turn)).v};
}

// A bounce mirrors the last speed before the impact, which gravity may have raised since the step began.
TB_INLINE void noteApproach(ContactBlock* block, const Pair* pair) {
  Mask isUntouched = ~(Mask){0};
  for (int i = 0; i < block->pointCount; i++) isUntouched &= block->points[i].peakImpulse == 0.0f;
  for (ContactPointLanes* point = block->points; point < block->points + block->pointCount; point++) {
    point->approachSpeed = choose(isUntouched, speedAlong(pair, block->normal, &point->normal), point->approachSpeed);
  }
}

TB_INLINE void relaxBlock(const Step* step, ContactBlock* block, bool movesA) {
  Pair pair = gatherPair(block, movesA);
  if (block->hasBounce) noteApproach(block, &pair);
  // A linear estimate is exact for a rolling sphere, and errs on the safe side for a corner swinging down.
  Pair moved = {movesA, movesA ? gatherMovement(&block->bodyA) : pair.a, gatherMovement(&block->bodyB)};
  for (ContactPointLanes* point = block->points; point < block->points + block->pointCount; point++) {
    point->separation = point->startSeparation + speedAlong(&moved, block->normal, &point->normal);
    Real speed = speedAlong(&pair, block->normal, &point->normal);
    Real total = relaxedImpulse(step, point->normal.impulse, point->normalMass, speed, point->separation);
    setImpulse(block, &pair, block->normal, &point->normal, total);
    point->peakImpulse = maximum(point->peakImpulse, total);
    point->totalImpulse += total;
  }
  solveFriction(block, &pair, ~(Mask){0});
  scatterPair(block, &pair);
}

void tbRelaxContacts(const Step* step, ContactBlock* blocks, int count) {
  for (ContactBlock* block = blocks; block < blocks + count; block++) {
    block->isAllGround ? relaxBlock(step, block, false) : relaxBlock(step, block, true);
  }
}

// A bounce happens once, so its impulse stays out of the next step's warm start.
TB_INLINE void bounceBlock(const Step* step, ContactBlock* block, bool movesA) {
  Pair pair = gatherPair(block, movesA);
  Real applied[TB_MAX_CONTACT_POINTS] = {0};
  for (int round = 0; round < BOUNCE_ROUNDS; round++) {
    for (int i = 0; i < block->pointCount; i++) {
      const ContactPointLanes* point = &block->points[i];
      Mask bounces = (block->restitution > 0.0f) & (point->peakImpulse > 0.0f) &
                     (point->approachSpeed < -step->settings->restitutionThreshold);
      Real excess = speedAlong(&pair, block->normal, &point->normal) + block->restitution * point->approachSpeed;
      Real total = zeroUnless(bounces, positivePart(applied[i] - point->normalMass * excess));
      push(block, &pair, block->normal, &point->normal, total - applied[i]);
      applied[i] = total;
    }
  }
  for (int i = 0; i < block->pointCount; i++) block->points[i].totalImpulse += applied[i];
  scatterPairWhere(block->restitution > 0.0f, block, &pair);
}

void tbBounceContacts(const Step* step, ContactBlock* blocks, int count) {
  for (ContactBlock* block = blocks; block < blocks + count; block++) {
    if (block->hasBounce) block->isAllGround ? bounceBlock(step, block, false) : bounceBlock(step, block, true);
  }
}

TB_INLINE void replaceLastOfRow(const Lanes* lanes, size_t offset, Real value) {
  for (int lane = 0; lane < TB_LANES; lane++) rowOf(lanes, lane, offset)[3] = value[lane];
}

static void storeBlock(const ContactBlock* block) {
  if (block->hasRolling) {
    scatterRow(&block->manifold, MANIFOLD(rollingImpulse), fitToStore(block->rollingImpulse), block->rollingArm);
  }
  Real speeds[TB_MAX_CONTACT_POINTS] = {0};
  for (int i = 0; i < block->pointCount; i++) {
    const ContactPointLanes* point = &block->points[i];
    Vec3 total = fitToStore((Vec3){point->normal.impulse, point->tangent.impulse, point->bitangent.impulse});
    Vec3 friction = addScaled(scale(total.y, block->tangent), total.z, block->bitangent);
    scatterRow(&block->manifold, POINT(i, frictionImpulse), withoutNegativeZeros(friction), total.x);

    Vec3 report = fitToStore((Vec3){point->separation, point->totalImpulse, point->startSpeed});
    replaceLastOfRow(&block->manifold, POINT(i, armA), report.x);
    replaceLastOfRow(&block->manifold, POINT(i, armB), report.y);
    speeds[i] = report.z;
  }
  scatterRow(&block->manifold, MANIFOLD(startSpeeds), (Vec3){speeds[0], speeds[1], speeds[2]}, speeds[3]);
}

void tbStoreContacts(const ContactBlock* blocks, int count) {
  for (int i = 0; i < count; i++) storeBlock(&blocks[i]);
}
