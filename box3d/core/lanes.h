// TB_LANES floats in one register: all of core/wide.h that differs between processors.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#else
#error "the solvers need an x86-64 or arm64 processor"
#endif

#define TB_INLINE static inline __attribute__((always_inline))

// Gives each compilation of a function a name of its own.
#define TB_WIDE(name) TB_JOIN(name, TB_LANES)
#define TB_JOIN(a, b) TB_JOIN_TOKENS(a, b)
#define TB_JOIN_TOKENS(a, b) a##b

typedef float Real __attribute__((vector_size(4 * TB_LANES)));
typedef int32_t Mask __attribute__((vector_size(4 * TB_LANES))); // what a comparison gives

// Each lane's structure.
typedef struct Lanes {
  void* at[TB_LANES];
} Lanes;

TB_INLINE float* rowOf(const Lanes* lanes, int lane, size_t offset) {
  return (float*)((char*)lanes->at[lane] + offset);
}

#if defined(__x86_64__)

#if TB_LANES == 16
#define X86(operation) _mm512_##operation##_ps

TB_INLINE Real loadLane(const Lanes* lanes, int lane, size_t offset) {
  Real value = _mm512_castps128_ps512(_mm_loadu_ps(rowOf(lanes, lane, offset)));
  value = _mm512_insertf32x4(value, _mm_loadu_ps(rowOf(lanes, lane + 4, offset)), 1);
  value = _mm512_insertf32x4(value, _mm_loadu_ps(rowOf(lanes, lane + 8, offset)), 2);
  return _mm512_insertf32x4(value, _mm_loadu_ps(rowOf(lanes, lane + 12, offset)), 3);
}

TB_INLINE void storeLane(const Lanes* lanes, int lane, size_t offset, Real value) {
  _mm_storeu_ps(rowOf(lanes, lane, offset), _mm512_castps512_ps128(value));
  _mm_storeu_ps(rowOf(lanes, lane + 4, offset), _mm512_extractf32x4_ps(value, 1));
  _mm_storeu_ps(rowOf(lanes, lane + 8, offset), _mm512_extractf32x4_ps(value, 2));
  _mm_storeu_ps(rowOf(lanes, lane + 12, offset), _mm512_extractf32x4_ps(value, 3));
}
#elif TB_LANES == 8
#define X86(operation) _mm256_##operation##_ps

TB_INLINE Real loadLane(const Lanes* lanes, int lane, size_t offset) {
  return _mm256_loadu2_m128(rowOf(lanes, lane + 4, offset), rowOf(lanes, lane, offset));
}

TB_INLINE void storeLane(const Lanes* lanes, int lane, size_t offset, Real value) {
  _mm256_storeu2_m128(rowOf(lanes, lane + 4, offset), rowOf(lanes, lane, offset), value);
}
#else
#define X86(operation) _mm_##operation##_ps

TB_INLINE Real loadLane(const Lanes* lanes, int lane, size_t offset) {
  return _mm_loadu_ps(rowOf(lanes, lane, offset));
}

TB_INLINE void storeLane(const Lanes* lanes, int lane, size_t offset, Real value) {
  _mm_storeu_ps(rowOf(lanes, lane, offset), value);
}
#endif

#define splat X86(set1)
#define squareRoot X86(sqrt)
#define minimum X86(min)
#define maximum X86(max)
#define interleaveLow X86(unpacklo)
#define interleaveHigh X86(unpackhi)

TB_INLINE bool anyLane(Mask mask) {
#if TB_LANES == 16
  return _mm512_movepi32_mask((__m512i)mask) != 0;
#else
  return X86(movemask)((Real)mask) != 0;
#endif
}

#else

#define splat vdupq_n_f32
#define squareRoot vsqrtq_f32
#define minimum vminq_f32
#define maximum vmaxq_f32
#define interleaveLow vzip1q_f32
#define interleaveHigh vzip2q_f32

TB_INLINE Real loadLane(const Lanes* lanes, int lane, size_t offset) {
  return vld1q_f32(rowOf(lanes, lane, offset));
}

TB_INLINE void storeLane(const Lanes* lanes, int lane, size_t offset, Real value) {
  vst1q_f32(rowOf(lanes, lane, offset), value);
}

TB_INLINE bool anyLane(Mask mask) {
  return vmaxvq_u32((uint32x4_t)mask) != 0;
}

#endif
