// Four floats in one register, on the baseline of each processor.
#pragma once

#include <stdint.h>

typedef float Quad __attribute__((vector_size(16)));
typedef int32_t IntQuad __attribute__((vector_size(16))); // also what a comparison gives: -1 or 0

#if defined(__x86_64__)
#include <xmmintrin.h>

static inline Quad minQuad(Quad a, Quad b) {
  return _mm_min_ps(a, b);
}

static inline Quad maxQuad(Quad a, Quad b) {
  return _mm_max_ps(a, b);
}

// Bit i is set where lane i is true.
static inline unsigned bitsOf(IntQuad mask) {
  return (unsigned)_mm_movemask_ps((Quad)mask);
}
#else
#include <arm_neon.h>

static inline Quad minQuad(Quad a, Quad b) {
  return (Quad)vminq_f32((float32x4_t)a, (float32x4_t)b);
}

static inline Quad maxQuad(Quad a, Quad b) {
  return (Quad)vmaxq_f32((float32x4_t)a, (float32x4_t)b);
}

static inline unsigned bitsOf(IntQuad mask) {
  return (unsigned)vaddvq_s32((int32x4_t)(mask & (IntQuad){1, 2, 4, 8}));
}
#endif

static inline Quad splatQuad(float value) {
  return (Quad){value, value, value, value};
}
