#include "embedded/packer.h"

// Enough to fill the lanes of every colour, and little enough for a second-level cache.
#define BATCH_BODY_COUNT 264
// No two contacts of one body share a block of lanes, so each can cost a whole one: 18 KB at the widest. Those past
// this many are not solved.
#define MAX_CONTACTS_PER_BODY 16384

// The bits of tbColours.taken.
#define PLAIN_COLOURS 64

static bool solveAlike(const tbWorldSettings* a, const tbWorldSettings* b) {
  return memcmp(a, b, offsetof(tbWorldSettings, enableSleep)) == 0;
}

void tbPacker_BeginWorld(tbPacker* packer, const tbEmbeddedWorld* world) {
  if (packer->solve != world->solve || !solveAlike(&packer->batch.settings, &world->settings)) {
    tbPacker_Flush(packer, NULL);
    packer->solve = world->solve;
    packer->batch.settings = world->settings;
  }
  tbResize(packer->slotOf, world->bodies.count);
}

static int addSlot(tbPacker* packer, tbBodyMotion* motion, bool isReadOnly) {
  *tbAppend(packer->colours) = (tbSlotColours){0};
  *tbAppend(packer->batch.bodies) = (tbBatchBody){motion, isReadOnly};
  return packer->batch.bodies.count - 1;
}

// A body that constraints cannot move gets a copy for each of them, so that it takes no part in colouring.
static int slotFor(tbPacker* packer, tbEmbeddedWorld* world, int index, bool isContact) {
  tbBody* body = &world->bodies.items[index];
  if (body->type == tb_dynamicBody) return packer->slotOf.items[index];
  return isContact && !isAwake(world, index) ? TB_GROUND_SLOT : addSlot(packer, &body->motion, true);
}

static int takeColour(tbColours* a, tbColours* b) {
  uint64_t free = ~(a->taken | b->taken);
  if (free == 0) {
    int extra = a->nextExtra > b->nextExtra ? a->nextExtra : b->nextExtra;
    a->nextExtra = b->nextExtra = extra + 1;
    a->extraCount++;
    b->extraCount++;
    return PLAIN_COLOURS + extra;
  }
  a->taken |= free & -free;
  b->taken |= free & -free;
  return __builtin_ctzll(free);
}

static bool isOverloaded(const tbSlotColours* slot) {
  return slot->contacts.extraCount > MAX_CONTACTS_PER_BODY - PLAIN_COLOURS;
}

static void addLink(tbPacker* packer, tbEmbeddedWorld* world, const tbLink* link) {
  bool isContact = link->pointCount > 0;
  int a = slotFor(packer, world, link->bodyA, isContact), b = slotFor(packer, world, link->bodyB, isContact);
  tbSlotColours* colours = packer->colours.items;
  if (isContact) {
    bool isGround = a == TB_GROUND_SLOT;
    int colour = takeColour(isGround ? &(tbColours){0} : &colours[a].contacts, &colours[b].contacts);
    if (colour >= PLAIN_COLOURS && (isOverloaded(&colours[a]) || isOverloaded(&colours[b]))) return;
    int kind = (isGround ? TB_MAX_CONTACT_POINTS : 0) + link->pointCount - 1;
    *tbAppend(packer->contacts) =
        (tbConstraint){{.manifold = &world->manifolds.items[link->index]}, a, b, colour, (int16_t)kind, 0};
    packer->batch.hasLimbContacts |=
        isLimbContact(&world->bodies.items[link->bodyA], &world->bodies.items[link->bodyB]);
  } else {
    tbJointMotion* joint = &world->joints.items[link->index].motion;
    int colour = takeColour(&colours[a].joints, &colours[b].joints);
    const tbBody* bodies = world->bodies.items;
    tbKernel kernel = tbJointKernel(joint, &bodies[link->bodyA].motion, &bodies[link->bodyB].motion);
    *tbAppend(packer->joints) =
        (tbConstraint){{.joint = joint}, a, b, colour, tbJointKind(joint, kernel), (int16_t)kernel};
  }
}

void tbPacker_AddBody(tbPacker* packer, tbEmbeddedWorld* world, int body) {
  if (packer->batch.bodies.count == 0) {
    packer->ground.rotation = identityQuat();
    addSlot(packer, &packer->ground, true);
  }
  packer->slotOf.items[body] = addSlot(packer, &world->bodies.items[body].motion, false);
  packer->batch.hasLocks |= world->bodies.items[body].motion.locks != 0;
}

static inline __attribute__((always_inline)) void prefetchLink(const tbEmbeddedWorld* world, const tbLink* link) {
  if (link->pointCount == 0) prefetch(&world->joints.items[link->index], TB_HOT_JOINT_SIZE);
}

void tbPacker_AddIsland(tbPacker* packer, tbEmbeddedWorld* world, const tbIslands* islands, tbIsland island) {
  for (int i = 0; i < island.bodyCount; i++)
    tbPacker_AddBody(packer, world, islands->bodies.items[island.firstBody + i]);
  for (int i = island.firstLink; i < island.firstLink + island.linkCount; i++) {
    if (i + LOOK_AHEAD < islands->links.count) prefetchLink(world, &islands->links.items[i + LOOK_AHEAD]);
    addLink(packer, world, &islands->links.items[i]);
  }
}

bool tbPacker_IsFull(const tbPacker* packer) {
  return packer->batch.bodies.count >= BATCH_BODY_COUNT;
}

static int rankOf(const tbConstraint* constraint, int thread, int threadCount) {
  return (constraint->colour * threadCount + thread) * TB_CONSTRAINT_KINDS + constraint->kind;
}

// Empties `from` into `to` by a counting sort. Constraints come in the order of their bodies, and each thread's run
// of them stays together within a colour, so that a body is mostly one core's in every colour.
static void sortByColour(tbConstraintArray* from, tbConstraintArray* to, tbIndexArray* starts, int threadCount) {
  int colourCount = 0;
  for (int i = 0; i < from->count; i++) {
    if (from->items[i].colour >= colourCount) colourCount = from->items[i].colour + 1;
  }
  int rankCount = colourCount * threadCount * TB_CONSTRAINT_KINDS;
  tbResize(*starts, rankCount + 1);
  memset(starts->items, 0, (size_t)starts->count * sizeof(int));
  for (int thread = 0; thread < threadCount; thread++) {
    tbRange run = tbPartOf(from->count, thread, threadCount);
    for (int i = run.first; i < run.end; i++) starts->items[rankOf(&from->items[i], thread, threadCount) + 1]++;
  }
  for (int rank = 1; rank < rankCount; rank++) starts->items[rank] += starts->items[rank - 1];

  tbResize(*to, from->count);
  for (int thread = 0; thread < threadCount; thread++) {
    tbRange run = tbPartOf(from->count, thread, threadCount);
    for (int i = run.first; i < run.end; i++)
      to->items[starts->items[rankOf(&from->items[i], thread, threadCount)]++] = from->items[i];
  }
  from->count = 0;
}

void tbPacker_Flush(tbPacker* packer, tbThreadPool* pool) {
  if (packer->batch.bodies.count == 0) return;
  sortByColour(&packer->contacts, &packer->batch.contacts, &packer->starts, tbThreadCount(pool));
  sortByColour(&packer->joints, &packer->batch.joints, &packer->starts, tbThreadCount(pool));
  packer->solve(&packer->batch, pool);
  packer->flushCount++;
  packer->batch.hasLimbContacts = packer->batch.hasLocks = false;
  packer->batch.bodies.count = packer->colours.count = 0;
}

void tbPacker_Destroy(tbPacker* packer) {
  tbFree(packer->batch.bodies.items);
  tbFree(packer->batch.contacts.items);
  tbFree(packer->batch.joints.items);
  tbFree(packer->batch.solverMemory.bytes);
  tbFree(packer->batch.spans.items);
  tbFree(packer->contacts.items);
  tbFree(packer->joints.items);
  tbFree(packer->colours.items);
  tbFree(packer->slotOf.items);
  tbFree(packer->starts.items);
}
