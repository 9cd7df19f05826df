// XXH64, from Yann Collet's specification. Node's own hashes would take longer than the rest of a snapshot.
#include "core/bytes.h"

static const uint64_t prime1 = 0x9e3779b185ebca87, prime2 = 0xc2b2ae3d27d4eb4f, prime3 = 0x165667b19e3779f9,
                      prime4 = 0x85ebca77c2b2ae63, prime5 = 0x27d4eb2f165667c5;

static uint64_t rotateLeft(uint64_t value, int bits) {
  return value << bits | value >> (64 - bits);
}

static uint64_t stir(uint64_t lane, uint64_t input) {
  return rotateLeft(lane + input * prime2, 31) * prime1;
}

static uint64_t take(tbReader* reader, size_t size) {
  uint64_t value = 0;
  readBytes(reader, &value, size);
  return value;
}

static uint64_t hashStripes(tbReader* reader) {
  uint64_t lanes[4] = {prime1 + prime2, prime2, 0, 0 - prime1};
  while (reader->remaining >= sizeof(lanes)) {
    for (int i = 0; i < 4; i++) lanes[i] = stir(lanes[i], take(reader, 8));
  }
  uint64_t hash =
      rotateLeft(lanes[0], 1) + rotateLeft(lanes[1], 7) + rotateLeft(lanes[2], 12) + rotateLeft(lanes[3], 18);
  for (int i = 0; i < 4; i++) hash = (hash ^ stir(0, lanes[i])) * prime1 + prime4;
  return hash;
}

uint64_t tbHash(const uint8_t* bytes, size_t size) {
  tbReader reader = {bytes, size, false};
  uint64_t hash = (size >= 32 ? hashStripes(&reader) : prime5) + size;
  while (reader.remaining >= 8) hash = rotateLeft(hash ^ stir(0, take(&reader, 8)), 27) * prime1 + prime4;
  if (reader.remaining >= 4) hash = rotateLeft(hash ^ take(&reader, 4) * prime1, 23) * prime2 + prime3;
  while (reader.remaining > 0) hash = rotateLeft(hash ^ take(&reader, 1) * prime5, 11) * prime1;
  hash = (hash ^ hash >> 33) * prime2;
  hash = (hash ^ hash >> 29) * prime3;
  return hash ^ hash >> 32;
}
