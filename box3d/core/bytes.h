// Little-endian fields in a stream of bytes.
#pragma once

#include <math.h>

#include "core/array.h"
#include "engine.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "fields are copied as they lie in memory");

// All zeros is an empty one.
typedef struct tbWriter {
  uint8_t* bytes;
  size_t size, capacity;
} tbWriter;

void tbWriter_Grow(tbWriter* writer, size_t needed);

static inline void writeBytes(tbWriter* writer, const void* bytes, size_t size) {
  if (writer->size + size > writer->capacity) tbWriter_Grow(writer, writer->size + size);
  memcpy(writer->bytes + writer->size, bytes, size);
  writer->size += size;
}

static inline void writeWord(tbWriter* writer, uint32_t word) {
  writeBytes(writer, &word, sizeof(word));
}

static inline void writeIndex(tbWriter* writer, int index) {
  writeWord(writer, (uint32_t)index);
}

static inline void writeFloats(tbWriter* writer, const float* floats, int count) {
  writeBytes(writer, floats, (size_t)count * sizeof(float));
}

static inline void writeVec3(tbWriter* writer, tbVec3 v) {
  writeFloats(writer, (float[]){v.x, v.y, v.z}, 3);
}

// Past its end a reader gives zeros. That, or a number out of range, marks it as failed.
typedef struct tbReader {
  const uint8_t* next;
  size_t remaining;
  bool hasFailed;
} tbReader;

static inline void readBytes(tbReader* reader, void* bytes, size_t size) {
  if (size > reader->remaining) {
    reader->hasFailed = true;
    memset(bytes, 0, size);
    return;
  }
  memcpy(bytes, reader->next, size);
  reader->next += size;
  reader->remaining -= size;
}

static inline uint32_t readWord(tbReader* reader) {
  uint32_t word;
  readBytes(reader, &word, sizeof(word));
  return word;
}

// From zero to just below the limit.
static inline int readIndex(tbReader* reader, int limit) {
  uint32_t word = readWord(reader);
  reader->hasFailed |= word >= (uint32_t)limit;
  return reader->hasFailed ? 0 : (int)word;
}

static inline void readFloats(tbReader* reader, float* floats, int count, float limit) {
  readBytes(reader, floats, (size_t)count * sizeof(float));
  int badCount = 0;
  for (int i = 0; i < count; i++) badCount += !(fabsf(floats[i]) <= limit);
  reader->hasFailed |= badCount > 0;
}

static inline float readFloat(tbReader* reader, float limit) {
  float value;
  readFloats(reader, &value, 1, limit);
  return value;
}

static inline tbVec3 readVec3(tbReader* reader, float limit) {
  float v[3];
  readFloats(reader, v, 3, limit);
  return (tbVec3){v[0], v[1], v[2]};
}
