#include "embedded/solver/batch.h"

tbSolveFunction tbSolveBatch4, tbSolveBatch8, tbSolveBatch16;

typedef struct SimdLevel {
  const char* name;
  tbSolveFunction* solve;
} SimdLevel;

static const SimdLevel levels[] = {
#if defined(__x86_64__)
    {"avx512", tbSolveBatch16},
    {"avx2", tbSolveBatch8},
    {"sse2", tbSolveBatch4},
#else
    {"neon", tbSolveBatch4},
#endif
};

static const SimdLevel* findLevel(int index) {
#if defined(__x86_64__)
  bool hasAvx512 = __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
  int unsupported = hasAvx512 ? 0 : __builtin_cpu_supports("avx2") ? 1 : 2;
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
