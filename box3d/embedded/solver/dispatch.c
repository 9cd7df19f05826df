#include "embedded/solver/batch.h"

tbSolveFunction tbSolveBatch4, tbSolveBatch8;

typedef struct SimdLevel {
  const char* name;
  tbSolveFunction* solve;
} SimdLevel;

static const SimdLevel levels[] = {
#if defined(__x86_64__)
    {"avx2", tbSolveBatch8},
    {"sse2", tbSolveBatch4},
#else
    {"neon", tbSolveBatch4},
#endif
};

static const SimdLevel* findLevel(int index) {
#if defined(__x86_64__)
  int unsupported = __builtin_cpu_supports("avx2") ? 0 : 1;
#else
  int unsupported = 0;
#endif
  int count = (int)(sizeof levels / sizeof *levels) - unsupported;
  return index >= 0 && index < count ? &levels[unsupported + index] : NULL;
}

const char* tbGetSimdLevel(int index) {
  const SimdLevel* level = findLevel(index);
  return level == NULL ? NULL : level->name;
}

tbSolveFunction* tbGetSolver(int simdLevel) {
  return findLevel(simdLevel)->solve;
}
