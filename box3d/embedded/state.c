// What the embedded engine saves so as to go on bit for bit. docs/snapshot-format.md gives the format.
// Trees and pairs are not saved: a restore keeps those that still serve, and the next step rebuilds the rest.
#include <float.h>

#include "core/bytes.h"
#include "embedded/contacts.h"

// Far more than a mesh gives.
#define MAX_MANIFOLDS_PER_PAIR 256

enum { MANIFOLD_FLOATS = 6, POINT_FLOATS = 13, MAX_FLOATS = MANIFOLD_FLOATS + TB_MAX_CONTACT_POINTS * POINT_FLOATS };

tbSavedBody tbEmbedded_SaveBody(const tbBackendWorld* backend, int index) {
  const tbEmbeddedWorld* world = (const tbEmbeddedWorld*)backend;
  const tbBody* body = &world->bodies.items[index];
  return (tbSavedBody){stateOf(body), body->motion.force, body->motion.torque, isAwake(world, index)};
}

static void restoreBody(tbEmbeddedWorld* world, int index, const tbSavedBody* saved) {
  tbBody* body = &world->bodies.items[index];
  tbTransform old = transformOf(body);
  bool isPlaced = !isAwake(world, index) && memcmp(&old, &saved->state.transform, sizeof(old)) == 0;
  bool moves = !isZero(saved->state.linearVelocity) || !isZero(saved->state.angularVelocity);
  bool awake = body->type == tb_dynamicBody ? saved->isAwake || !world->settings.enableSleep : moves;

  tbPlaceBody(body, saved->state.transform);
  body->motion.linearVelocity = saved->state.linearVelocity;
  body->motion.angularVelocity = saved->state.angularVelocity;
  body->motion.force = saved->force;
  body->motion.torque = saved->torque;
  body->motion.stillTime = 0.0f;
  body->nextSleeper = index;
  tbBits_Set(&world->awake, index, awake);
  if (!awake && !isPlaced) tbResetShapes(world, index, tb_moved);
}

void tbEmbedded_RestoreBodies(tbBackendWorld* backend, const tbBits* live, const tbSavedBody* saved) {
  tbEmbeddedWorld* world = (tbEmbeddedWorld*)backend;
  tbForEachBit(index, live) restoreBody(world, index, &saved[index]);
  world->areShapesBehind = true;

  int keptCount = 0;
  for (int i = 0; i < world->pairs.count; i++) {
    tbPair pair = world->pairs.items[i];
    pair.manifold = TB_NONE;
    if (changeOfPair(world, &pair) != tb_replaced) world->pairs.items[keptCount++] = pair;
  }
  world->pairs.count = keptCount;
  world->manifolds.count = world->spareManifolds.count = 0;
  // Their old pairs are gone, and the contacts about to be restored must not go the same way.
  for (int i = 0; i < world->changedBodies.count; i++) world->changes.items[world->changedBodies.items[i]] = tb_moved;
}

static void saveBodies(const tbEmbeddedWorld* world, tbWriter* writer) {
  for (int i = 0; i < world->bodies.count; i++) {
    const tbBody* body = &world->bodies.items[i];
    if (body->type != tb_dynamicBody) continue;
    writeVec3(writer, body->motion.center);
    writeFloats(writer, &body->motion.stillTime, 1);
    writeIndex(writer, isAwake(world, i) ? i : body->nextSleeper);
  }
}

// Rings are sound if each sleeper follows exactly one other.
static bool checkBodies(const tbEmbeddedWorld* world, const tbSavedBody* saved, tbReader* reader) {
  tbBits followers = {0};
  tbBits_Include(&followers, world->bodies.count);
  bool isSound = true;
  for (int i = 0; i < world->bodies.count && isSound; i++) {
    if (!isDynamic(world, i)) continue;
    readVec3(reader, TB_MAX_SAVED_POSITION);
    readFloat(reader, FLT_MAX);
    int next = readIndex(reader, world->bodies.count);
    isSound = isDynamic(world, next) && !tbBits_Has(&followers, next) &&
              (next == i || (!saved[i].isAwake && !saved[next].isAwake));
    tbBits_Add(&followers, next);
  }
  tbFree(followers.items);
  return isSound;
}

static void restoreBodies(tbEmbeddedWorld* world, tbReader* reader) {
  for (int i = 0; i < world->bodies.count; i++) {
    tbBody* body = &world->bodies.items[i];
    if (body->type != tb_dynamicBody) continue;
    body->motion.center = readVec3(reader, TB_MAX_SAVED_POSITION);
    body->motion.stillTime = readFloat(reader, FLT_MAX);
    body->nextSleeper = readIndex(reader, world->bodies.count);
  }
}

static Vec3 vec3At(const float* from) {
  return (Vec3){from[0], from[1], from[2]};
}

static void saveManifold(const tbPair* pair, const tbManifold* manifold, tbWriter* writer) {
  writeIndex(writer, manifold->pointCount);
  writeIndex(writer, pair->shapeA);
  writeIndex(writer, pair->shapeB);
  writeVec3(writer, manifold->normal);
  writeVec3(writer, manifold->rollingImpulse);
  for (int i = 0; i < manifold->pointCount; i++) {
    const tbContactPoint* point = &manifold->points[i];
    writeVec3(writer, point->armA);
    writeFloats(writer, &point->separation, 1);
    writeVec3(writer, point->armB);
    writeFloats(writer, &point->totalImpulse, 1);
    writeVec3(writer, point->frictionImpulse);
    writeFloats(writer, &point->normalImpulse, 1);
    writeFloats(writer, &manifold->startSpeeds[i], 1);
  }
}

typedef struct SavedManifold {
  tbPair pair;
  int pointCount;
  float floats[MAX_FLOATS];
} SavedManifold;

// Returns false at the list's end.
static bool readManifold(tbReader* reader, SavedManifold* saved) {
  saved->pointCount = readIndex(reader, TB_MAX_CONTACT_POINTS + 1);
  if (saved->pointCount == 0) return false;
  saved->pair.shapeA = readIndex(reader, INT32_MAX);
  saved->pair.shapeB = readIndex(reader, INT32_MAX);
  saved->pair.manifold = TB_NONE;
  // The solver drops impulses that overflow, but trusts a normal to be short.
  readFloats(reader, saved->floats, 3, 2.0f);
  readFloats(reader, saved->floats + 3, MANIFOLD_FLOATS - 3 + saved->pointCount * POINT_FLOATS, FLT_MAX);
  return !reader->hasFailed;
}

static void unpackManifold(const tbEmbeddedWorld* world, const SavedManifold* saved, tbManifold* manifold) {
  *manifold = (tbManifold){.normal = vec3At(saved->floats)};
  tbMixMaterials(world, &saved->pair, manifold);
  manifold->rollingImpulse = vec3At(saved->floats + 3);
  manifold->pointCount = saved->pointCount;
  manifold->next = TB_NONE;
  for (int i = 0; i < saved->pointCount; i++) {
    const float* f = saved->floats + MANIFOLD_FLOATS + i * POINT_FLOATS;
    manifold->points[i] = (tbContactPoint){vec3At(f), f[3], vec3At(f + 4), f[7], vec3At(f + 8), f[11]};
    manifold->startSpeeds[i] = f[12];
  }
}

static bool hasShape(const tbEmbeddedWorld* world, int shape) {
  int body = bodyOfShape(shape);
  return body < world->bodies.count && indexInBody(shape) < world->bodies.items[body].shapeCount;
}

static bool isPossible(const tbEmbeddedWorld* world, const tbPair* pair) {
  int a = bodyOfShape(pair->shapeA), b = bodyOfShape(pair->shapeB);
  return hasShape(world, pair->shapeA) && hasShape(world, pair->shapeB) && isDynamic(world, b) &&
         (a < b || !isDynamic(world, a));
}

static bool checkManifolds(const tbEmbeddedWorld* world, tbReader* reader) {
  uint64_t lastKey = 0;
  int chainLength = 0;
  for (SavedManifold saved; readManifold(reader, &saved);) {
    uint64_t key = keyOfPair(&saved.pair);
    chainLength = key == lastKey ? chainLength + 1 : 1;
    if (key < lastKey || chainLength > MAX_MANIFOLDS_PER_PAIR || !isPossible(world, &saved.pair)) return false;
    lastKey = key;
  }
  return true;
}

// Merges the manifolds' pairs into the world's. A pair that is new may be out of date, so it is looked for again.
static void restoreManifolds(tbEmbeddedWorld* world, tbReader* reader) {
  const tbPairArray old = world->pairs;
  tbPairArray merged = {0};
  tbReserve(merged, old.capacity);
  int next = 0;
  for (SavedManifold saved; readManifold(reader, &saved);) {
    int index = world->manifolds.count;
    unpackManifold(world, &saved, tbAppend(world->manifolds));
    uint64_t key = keyOfPair(&saved.pair);
    if (index > 0 && keyOfPair(&merged.items[merged.count - 1]) == key) {
      world->manifolds.items[index - 1].next = index;
      continue;
    }
    while (next < old.count && keyOfPair(&old.items[next]) < key) *tbAppend(merged) = old.items[next++];
    bool isKnown = next < old.count && keyOfPair(&old.items[next]) == key;
    next += isKnown;
    if (!isKnown) tbMarkChanged(world, bodyOfShape(saved.pair.shapeB), tb_moved);
    *tbAppend(merged) = (tbPair){saved.pair.shapeA, saved.pair.shapeB, index, 0};
  }
  while (next < old.count) *tbAppend(merged) = old.items[next++];
  tbFree(old.items);
  world->pairs = merged;
}

void tbEmbedded_SaveExtras(const tbBackendWorld* backend, const tbBits* liveJoints, tbWriter* writer) {
  const tbEmbeddedWorld* world = (const tbEmbeddedWorld*)backend;
  saveBodies(world, writer);
  tbForEachBit(joint, liveJoints) {
    float efforts[TB_JOINT_EFFORT_FLOATS];
    tbGetJointEfforts(&world->joints.items[joint], efforts);
    writeFloats(writer, efforts, TB_JOINT_EFFORT_FLOATS);
  }
  for (int p = 0; p < world->pairs.count; p++) {
    const tbPair* pair = &world->pairs.items[p];
    if (!isInContact(world, pair)) continue;
    for (int i = pair->manifold; i != TB_NONE; i = world->manifolds.items[i].next) {
      saveManifold(pair, &world->manifolds.items[i], writer);
    }
  }
  writeIndex(writer, 0);
}

bool tbEmbedded_CheckExtras(const tbBackendWorld* backend, const tbBits* liveJoints, const tbSavedBody* saved,
                            tbReader* reader) {
  const tbEmbeddedWorld* world = (const tbEmbeddedWorld*)backend;
  if (!checkBodies(world, saved, reader)) return false;
  float efforts[TB_JOINT_EFFORT_FLOATS];
  tbForEachBit(joint, liveJoints) readFloats(reader, efforts, TB_JOINT_EFFORT_FLOATS, FLT_MAX);
  return checkManifolds(world, reader);
}

void tbEmbedded_RestoreExtras(tbBackendWorld* backend, const tbBits* liveJoints, tbReader* reader) {
  tbEmbeddedWorld* world = (tbEmbeddedWorld*)backend;
  restoreBodies(world, reader);
  tbForEachBit(joint, liveJoints) {
    float efforts[TB_JOINT_EFFORT_FLOATS];
    readFloats(reader, efforts, TB_JOINT_EFFORT_FLOATS, FLT_MAX);
    tbSetJointEfforts(&world->joints.items[joint], efforts);
  }
  restoreManifolds(world, reader);
}
