// Most of libFuzzer's own changes shift the bytes, and are refused at once. So two in three keep the layout, and put
// the end of some checked range in the place of a number.
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t maxSize);

static const double edges[] = {0,    5e-324, 1e-38, 1e-7, 1e-4, 1e-3, 0.01,  0.5,      1,   1.5,
                               2,    3.14,   10,    50,   100,  1e3,  1e5,   1e6,      1e8, 1e9,
                               1e12, 1e16,   1e17,  1e30, 1e35, 3e38, 1e300, INFINITY, NAN};

static bool isOrdinary(double value) {
  return fabs(value) > 1e-5 && fabs(value) < 1e7;
}

// Fields are not aligned, so a number is known by its looks. Zeros pass for either width.
static bool replaceNumber(uint8_t* at, double edge, bool isWide, bool takesZeros) {
  double wide;
  float narrow;
  memcpy(&wide, at, sizeof wide);
  memcpy(&narrow, at, sizeof narrow);
  double found = isWide ? wide : narrow;
  if (!isOrdinary(found) && !(takesZeros && found == 0)) return false;
  if (isWide)
    memcpy(at, &edge, sizeof edge);
  else
    memcpy(at, &(float){(float)edge}, sizeof narrow);
  return true;
}

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t maxSize, unsigned seed) {
  if (size <= sizeof(double) || rand_r(&seed) % 3 == 0) return LLVMFuzzerMutate(data, size, maxSize);
  double edge = edges[rand_r(&seed) % (sizeof edges / sizeof *edges)] * (rand_r(&seed) % 4 == 0 ? -1 : 1);
  bool isWide = rand_r(&seed) % 2, takesZeros = rand_r(&seed) % 4 == 0;
  for (int attempt = 0; attempt < 200; attempt++) {
    if (replaceNumber(data + rand_r(&seed) % (size - sizeof(double) + 1), edge, isWide, takesZeros)) return size;
  }
  return LLVMFuzzerMutate(data, size, maxSize);
}
