#include "core/bytes.h"

void tbWriter_Grow(tbWriter* writer, size_t needed) {
  tbBuffer grown = {0};
  tbReserveBytes(&grown, 2 * needed);
  if (writer->size > 0) memcpy(grown.bytes, writer->bytes, writer->size);
  tbFree(writer->bytes);
  writer->bytes = grown.bytes;
  writer->capacity = grown.size;
}
