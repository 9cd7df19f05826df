// The saved state that every engine shares. docs/snapshot-format.md gives the format, which must never change in place.
#include "core/scalar.h"
#include "core/workspace.h"
#include "core/world.h"
#include "query/hooks.h"

enum { FORMAT_VERSION = 1 };
enum { IS_AWAKE = 1, IS_PUSHED = 2, FLAG_LIMIT = 4 };
enum { NO_EXTRAS, EMBEDDED_EXTRAS, EXTRAS_LIMIT };

// Past anything that steps and pushes can reach, yet safe to compute with.
#define MAX_VELOCITY 1e35f
#define MAX_FORCE 1e30f
#define MAX_TICK ((int64_t)1 << 53)

static void writeId(tbWriter* writer, tbId id) {
  writeIndex(writer, id.index);
  writeWord(writer, id.generation);
}

static tbId readId(tbReader* reader, int limit) {
  int index = readIndex(reader, limit);
  return (tbId){index, readWord(reader)};
}

static void writeIds(tbWriter* writer, const tbIdPool* pool) {
  writeWord(writer, pool->lastGeneration);
  writeIndex(writer, pool->liveCount);
  tbForEachBit(index, &pool->live) writeId(writer, tbIdPool_At(pool, index));
}

static bool readSameIds(tbReader* reader, const tbIdPool* pool, uint32_t* lastGeneration) {
  *lastGeneration = readWord(reader);
  bool isSame = readWord(reader) == (uint32_t)pool->liveCount;
  tbForEachBit(index, &pool->live) {
    isSame = isSame && readWord(reader) == (uint32_t)index && readWord(reader) == pool->generations.items[index];
  }
  return isSame;
}

static void writeBody(tbWriter* writer, const tbSavedBody* body) {
  bool isPushed = !isZero(body->force) || !isZero(body->torque);
  Quat q = body->state.transform.rotation;
  writeWord(writer, (body->isAwake ? IS_AWAKE : 0u) | (isPushed ? IS_PUSHED : 0u));
  writeVec3(writer, body->state.transform.position);
  writeFloats(writer, (float[]){q.x, q.y, q.z, q.w}, 4);
  writeVec3(writer, body->state.linearVelocity);
  writeVec3(writer, body->state.angularVelocity);
  if (!isPushed) return;
  writeVec3(writer, body->force);
  writeVec3(writer, body->torque);
}

static Quat readRotation(tbReader* reader) {
  Vec3 v = readVec3(reader, 2.0f);
  float w = readFloat(reader, 2.0f);
  reader->hasFailed |= fabsf(dot(v, v) + w * w - 1.0f) > 1e-3f;
  return (Quat){v.x, v.y, v.z, w};
}

static tbSavedBody readBody(tbReader* reader, tbBodyType type) {
  static const float speedLimits[tb_bodyTypeCount] = {0.0f, 2.0f * TB_MAX_KINEMATIC_SPEED, MAX_VELOCITY};
  int flags = readIndex(reader, FLAG_LIMIT);
  tbSavedBody body = {.isAwake = (flags & IS_AWAKE) && type != tb_staticBody};
  body.state.transform.position = readVec3(reader, TB_MAX_SAVED_POSITION);
  body.state.transform.rotation = readRotation(reader);
  body.state.linearVelocity = readVec3(reader, speedLimits[type]);
  body.state.angularVelocity = readVec3(reader, speedLimits[type]);
  if (flags & IS_PUSHED) {
    body.force = readVec3(reader, MAX_FORCE);
    body.torque = readVec3(reader, MAX_FORCE);
  }
  return body;
}

static void writePairs(tbWriter* writer, const tbBodyPairArray* pairs) {
  writeIndex(writer, pairs->count);
  for (int i = 0; i < pairs->count; i++) {
    writeId(writer, pairs->items[i].a);
    writeId(writer, pairs->items[i].b);
    writeWord(writer, pairs->items[i].wasHit);
  }
}

// With no array to fill, it only checks them.
static void readPairs(tbReader* reader, tbBodyPairArray* pairs) {
  if (pairs != NULL) pairs->count = 0;
  tbBodyPair pair, previous;
  for (int i = 0, count = readIndex(reader, INT32_MAX); i < count && !reader->hasFailed; i++, previous = pair) {
    pair.a = readId(reader, TB_MAX_BODIES);
    pair.b = readId(reader, TB_MAX_BODIES);
    pair.wasHit = readIndex(reader, 2);
    reader->hasFailed |= i > 0 && tbKeyOfPair(&pair) <= tbKeyOfPair(&previous);
    if (pairs != NULL) *tbAppend(*pairs) = pair;
  }
}

const uint8_t* tbWorld_SaveState(tbWorld* world, tbWorkspace* workspace, size_t* size) {
  tbQueries_MarkHistory(world);
  const tbEngine* engine = world->engine;
  tbWriter* writer = &workspace->savedState;
  writer->size = 0;
  writeWord(writer, FORMAT_VERSION);
  writeBytes(writer, &world->tick, sizeof(world->tick));
  writeIds(writer, &world->bodyIds);
  writeIds(writer, &world->jointIds);
  tbForEachBit(index, &world->bodyIds.live) {
    tbSavedBody body = engine->saveBody(world->backend, index);
    writeBody(writer, &body);
  }
  writePairs(writer, &world->events.touching);
  writePairs(writer, &world->events.sensed);
  writeWord(writer, engine->saveExtras == NULL ? NO_EXTRAS : EMBEDDED_EXTRAS);
  if (engine->saveExtras != NULL) engine->saveExtras(world->backend, &world->jointIds.live, writer);
  *size = writer->size;
  return writer->bytes;
}

// Saved state that has passed every check.
typedef struct Checked {
  int64_t tick;
  uint32_t lastBodyGeneration, lastJointGeneration;
  const tbSavedBody* bodies;
  tbReader pairs, extras;
  bool hasExtras;
} Checked;

static const char* check(const tbWorld* world, tbWorkspace* workspace, tbReader* reader, Checked* state) {
  static const char* const damaged = "the state is damaged";
  if (readWord(reader) != FORMAT_VERSION) return "the state is in an unknown format";
  readBytes(reader, &state->tick, sizeof(state->tick));
  if (state->tick < 0 || state->tick > MAX_TICK) return damaged;
  if (!readSameIds(reader, &world->bodyIds, &state->lastBodyGeneration)) return "the state is of other bodies";
  if (!readSameIds(reader, &world->jointIds, &state->lastJointGeneration)) return "the state is of other joints";

  tbResize(workspace->savedBodies, world->bodies.count);
  state->bodies = workspace->savedBodies.items;
  tbForEachBit(index, &world->bodyIds.live) {
    workspace->savedBodies.items[index] = readBody(reader, world->bodies.items[index].type);
  }
  state->pairs = *reader;
  readPairs(reader, NULL);
  readPairs(reader, NULL);
  state->hasExtras = readIndex(reader, EXTRAS_LIMIT) != NO_EXTRAS;
  state->extras = *reader;
  if (reader->hasFailed) return damaged;

  if (state->hasExtras && world->engine->checkExtras == NULL) {
    state->hasExtras = false;
    return NULL;
  }
  if (state->hasExtras && !world->engine->checkExtras(world->backend, &world->jointIds.live, state->bodies, reader)) {
    return damaged;
  }
  return reader->hasFailed || reader->remaining > 0 ? damaged : NULL;
}

const char* tbWorld_RestoreState(tbWorld* world, tbWorkspace* workspace, const uint8_t* bytes, size_t size) {
  Checked state;
  const char* problem = check(world, workspace, &(tbReader){bytes, size, false}, &state);
  if (problem != NULL) return problem;

  tbForEachBit(index, &world->bodyIds.live) {
    tbTransform now = tbWorld_TransformAt(world, index);
    if (memcmp(&now, &state.bodies[index].state.transform, sizeof(now)) != 0) tbWorld_MarkMoved(world, index);
  }
  world->tick = state.tick;
  world->bodyIds.lastGeneration = state.lastBodyGeneration;
  world->jointIds.lastGeneration = state.lastJointGeneration;
  world->engine->restoreBodies(world->backend, &world->bodyIds.live, state.bodies);
  if (state.hasExtras) world->engine->restoreExtras(world->backend, &world->jointIds.live, &state.extras);
  readPairs(&state.pairs, &world->events.touching);
  readPairs(&state.pairs, &world->events.sensed);
  world->events.list.count = 0;
  tbBits_Clear(&world->stepped);
  tbWorld_ForgetContacts(world);
  tbQueries_RewindHistory(world);
  return NULL;
}
