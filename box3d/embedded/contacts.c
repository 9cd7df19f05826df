#include "embedded/contacts.h"

#include "embedded/heap.h"

// A manifold whose normal has turned by more than 60 degrees is a new contact.
#define MIN_ALIGNMENT 0.5f

static tbSide sideOf(const tbEmbeddedWorld* world, int shape) {
  const tbBody* body = &world->bodies.items[bodyOfShape(shape)];
  return (tbSide){&body->shapes[indexInBody(shape)], body};
}

// Each old point hands its impulses to the nearest new one, so the pair's load carries over whole even when
// the points change.
static void inheritImpulses(tbPatch* patch, const tbManifold* old) {
  tbContactPoint* points = patch->points;
  for (const tbContactPoint* from = old->points; from < old->points + old->pointCount; from++) {
    if (from->normalImpulse == 0.0f) continue;
    tbContactPoint* match = points;
    float nearest = INFINITY;
    for (tbContactPoint* to = points; patch->pointCount > 1 && to < points + patch->pointCount; to++) {
      Vec3 onA = sub(to->armA, from->armA), onB = sub(to->armB, from->armB);
      float distance = minimum(dot(onA, onA), dot(onB, onB));
      if (distance < nearest) match = to;
      nearest = minimum(nearest, distance);
    }
    match->normalImpulse += from->normalImpulse;
    match->totalImpulse += from->totalImpulse;
    match->frictionImpulse = add(match->frictionImpulse, from->frictionImpulse);
  }
  patch->rollingImpulse = add(patch->rollingImpulse, old->rollingImpulse);
}

static void warmStartPatches(const tbManifold* old, tbPatch* patches, int count) {
  tbPatch* match = NULL;
  float best = MIN_ALIGNMENT;
  for (int i = 0; i < count; i++) {
    float alignment = dot(old->normal, patches[i].normal);
    if (alignment < best || patches[i].pointCount == 0) continue;
    best = alignment;
    match = &patches[i];
  }
  if (match != NULL) inheritImpulses(match, old);
}

static float rollingArm(tbSide a, tbSide b) {
  float resistance = maximum(a.body->rollingResistance, b.body->rollingResistance);
  if (resistance == 0.0f) return 0.0f;
  return resistance * maximum(tbRollingRadius(&a.shape->solid), tbRollingRadius(&b.shape->solid));
}

static inline void mixMaterials(tbManifold* manifold, tbSide a, tbSide b) {
  manifold->friction = squareRoot(a.body->friction * b.body->friction);
  manifold->restitution = maximum(a.body->restitution, b.body->restitution);
  manifold->isLimb = isLimbContact(a.body, b.body) ? 1.0f : 0.0f;
  manifold->rollingArm = rollingArm(a, b);
}

void tbMixMaterials(const tbEmbeddedWorld* world, const tbPair* pair, tbManifold* manifold) {
  mixMaterials(manifold, sideOf(world, pair->shapeA), sideOf(world, pair->shapeB));
}

// Leaves `next` as it is.
static void fillManifold(tbManifold* manifold, const tbPatch* patch, tbSide b) {
  mixMaterials(manifold, patch->a, b);
  manifold->normal = patch->normal;
  manifold->rollingImpulse = manifold->rollingArm > 0.0f ? patch->rollingImpulse : zeroVec3();
  manifold->pointCount = patch->pointCount;
  for (int i = 0; i < TB_MAX_CONTACT_POINTS; i++) {
    manifold->points[i] = i < patch->pointCount ? patch->points[i] : (tbContactPoint){0};
    manifold->startSpeeds[i] = 0.0f;
  }
}

static void noteDisturbance(const tbEmbeddedWorld* world, const tbPair* pair, tbContactScratch* scratch) {
  int a = bodyOfShape(pair->shapeA), b = bodyOfShape(pair->shapeB);
  if (disturbs(world, a, b)) *tbAppend(scratch->disturbed) = b;
  if (!isAwake(world, a) && disturbs(world, b, a)) *tbAppend(scratch->disturbed) = a;
}

static void storePatches(tbEmbeddedWorld* world, tbPatch* patches, int count, tbSide b, tbContactScratch* scratch) {
  tbPair* pair = &world->pairs.items[patches->pair];
  tbManifold* manifolds = world->manifolds.items;
  for (int i = pair->manifold; i != TB_NONE; i = manifolds[i].next) warmStartPatches(&manifolds[i], patches, count);

  int* link = &pair->manifold;
  int manifoldCount = 0;
  for (const tbPatch* patch = patches; patch < patches + count; patch++) {
    if (patch->pointCount == 0) continue;
    pair->lonePointCount = manifoldCount++ == 0 ? patch->pointCount : 0;
    if (*link != TB_NONE) {
      fillManifold(&manifolds[*link], patch, b);
      link = &manifolds[*link].next;
    } else {
      tbNewManifold* added = tbAppend(scratch->newManifolds);
      added->pair = patch->pair;
      added->manifold.next = TB_NONE;
      fillManifold(&added->manifold, patch, b);
    }
  }
  tbReleaseManifolds(world, link, &scratch->released);
  if (manifoldCount > 0) noteDisturbance(world, pair, scratch);
}

// Returns whether it found any.
static bool findPatches(tbEmbeddedWorld* world, int index, tbSide b, tbContactScratch* scratch) {
  tbPair* pair = &world->pairs.items[index];
  tbSide a = sideOf(world, pair->shapeA);
  int first = scratch->narrow.patches.count;
  if (overlaps(&a.shape->bounds, &b.shape->bounds)) tbFindPatches(&scratch->narrow, a, b);
  for (int i = first; i < scratch->narrow.patches.count; i++) {
    scratch->narrow.patches.items[i].pair = index;
    scratch->narrow.patches.items[i].rollingImpulse = zeroVec3();
  }
  if (scratch->narrow.patches.count > first) return true;
  tbReleaseManifolds(world, &pair->manifold, &scratch->released);
  return false;
}

static inline __attribute__((always_inline)) void prefetchPair(const tbEmbeddedWorld* world, const tbPair* pair) {
  prefetch(&shapeAt(world, pair->shapeA)->solid, sizeof(tbSolid));
  if (pair->manifold != TB_NONE) prefetch(&world->manifolds.items[pair->manifold], sizeof(tbManifold));
}

// Updates the candidates that share the first one's shape B, and returns where they end.
static int updateRun(tbEmbeddedWorld* world, int first, tbContactScratch* scratch) {
  tbPair* pairs = world->pairs.items;
  const tbIndexArray* candidates = &scratch->candidates;
  int shapeB = pairs[candidates->items[first]].shapeB, end = first, sceneryCount = 0;
  Heap heap = {0};
  tbSide b = sideOf(world, shapeB);
  scratch->narrow.patches.count = 0;
  for (; end < candidates->count && pairs[candidates->items[end]].shapeB == shapeB; end++) {
    if (end + LOOK_AHEAD < candidates->count) prefetchPair(world, &pairs[candidates->items[end + LOOK_AHEAD]]);
    int index = candidates->items[end];
    int bodyA = bodyOfShape(pairs[index].shapeA);
    if (isHeapFull(heap) && isDynamic(world, bodyA)) {
      tbReleaseManifolds(world, &pairs[index].manifold, &scratch->released);
    } else if (findPatches(world, index, b, scratch)) {
      int last = scratch->narrow.patches.count - 1;
      sceneryCount += !isDynamic(world, bodyA);
      if (last >= FREE_PATCHES && !admitToHeap(&heap, &scratch->narrow.patches.items[last], b)) {
        scratch->narrow.patches.count--;
        tbReleaseManifolds(world, &pairs[index].manifold, &scratch->released);
      }
    }
  }
  if (sceneryCount > 0) tbHideSeams(&scratch->narrow, b);

  tbPatch* patches = scratch->narrow.patches.items;
  for (int from = 0, to = 0; from < scratch->narrow.patches.count; from = to) {
    while (to < scratch->narrow.patches.count && patches[to].pair == patches[from].pair) to++;
    storePatches(world, patches + from, to - from, b, scratch);
  }
  return end;
}

// A part never starts in the middle of a body's pairs.
static int startOfPart(const tbEmbeddedWorld* world, int part, int partCount) {
  int start = tbPartStart(world->pairs.count, part, partCount);
  if (start == 0 || start == world->pairs.count) return start;
  return tbFirstPairFrom(world, bodyOfShape(world->pairs.items[start].shapeB));
}

// Most pairs are too far apart to matter. A loop of its own sifts them with no branch that is hard to predict.
static void listCandidates(const tbEmbeddedWorld* world, const tbBits* active, int first, int end,
                           tbIndexArray* candidates) {
  tbReserve(*candidates, end - first);
  int count = 0;
  for (int i = first; i < end; i++) {
    const tbPair* pair = &world->pairs.items[i];
    if (!tbBits_Has(active, bodyOfShape(pair->shapeB)) && !tbBits_Has(active, bodyOfShape(pair->shapeA))) continue;
    candidates->items[count] = i;
    const tbShape *a = shapeAt(world, pair->shapeA), *b = shapeAt(world, pair->shapeB);
    bool isKept = keepsContacts(a, b);
    count += (overlaps(&a->bounds, &b->bounds) | (pair->manifold != TB_NONE)) & !isKept;
  }
  candidates->count = count;
}

void tbUpdateContacts(tbEmbeddedWorld* world, const tbBits* active, int part, int partCount,
                      tbContactScratch* scratch) {
  int first = startOfPart(world, part, partCount), end = startOfPart(world, part + 1, partCount);
  listCandidates(world, active, first, end, &scratch->candidates);
  for (int i = 0; i < scratch->candidates.count;) i = updateRun(world, i, scratch);
}

void tbCommitContacts(tbEmbeddedWorld* world, tbContactScratch* scratch) {
  for (int i = 0; i < scratch->released.count; i++) *tbAppend(world->spareManifolds) = scratch->released.items[i];
  for (int i = 0; i < scratch->newManifolds.count; i++) {
    int index = tbAcquire(world->manifolds, world->spareManifolds);
    world->manifolds.items[index] = scratch->newManifolds.items[i].manifold;
    int* link = &world->pairs.items[scratch->newManifolds.items[i].pair].manifold;
    while (*link != TB_NONE) link = &world->manifolds.items[*link].next;
    *link = index;
  }
  for (int i = 0; i < scratch->disturbed.count; i++) tbWakeBody(world, scratch->disturbed.items[i]);
  scratch->released.count = scratch->newManifolds.count = scratch->disturbed.count = 0;
}

void tbDestroyContactScratch(tbContactScratch* scratch) {
  tbDestroyNarrowScratch(&scratch->narrow);
  tbFree(scratch->candidates.items);
  tbFree(scratch->newManifolds.items);
  tbFree(scratch->released.items);
  tbFree(scratch->disturbed.items);
}
