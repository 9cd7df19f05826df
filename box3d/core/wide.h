// algebra.h on SIMD lanes. Sources that include it are compiled once for each TB_LANES.
//
// Lanes never mix, and no test looks at the sign of a zero, so a lane's result does not depend on its
// neighbours, nor on whether the block skipped work that would have added zero.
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

typedef struct Vec3 {
  Real x, y, z;
} Vec3;

typedef struct Quat {
  Real x, y, z, w;
} Quat;

// Four floats that lie side by side in each lane's structure.
typedef struct Row {
  Vec3 v;
  Real w;
} Row;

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

#include "core/algebra.h"

// Transposes 4x4 floats; with more lanes, each four separately.
TB_INLINE Row transposeRow(Real a, Real b, Real c, Real d) {
  Real acLow = interleaveLow(a, c), bdLow = interleaveLow(b, d);
  Real acHigh = interleaveHigh(a, c), bdHigh = interleaveHigh(b, d);
  return (Row){{interleaveLow(acLow, bdLow), interleaveHigh(acLow, bdLow), interleaveLow(acHigh, bdHigh)},
               interleaveHigh(acHigh, bdHigh)};
}

TB_INLINE Row gatherRow(const Lanes* lanes, size_t offset) {
  return transposeRow(loadLane(lanes, 0, offset), loadLane(lanes, 1, offset), loadLane(lanes, 2, offset),
                      loadLane(lanes, 3, offset));
}

TB_INLINE void scatterRow(const Lanes* lanes, size_t offset, Vec3 v, Real w) {
  Row row = transposeRow(v.x, v.y, v.z, w);
  storeLane(lanes, 0, offset, row.v.x);
  storeLane(lanes, 1, offset, row.v.y);
  storeLane(lanes, 2, offset, row.v.z);
  storeLane(lanes, 3, offset, row.w);
}

TB_INLINE Quat gatherQuat(const Lanes* lanes, size_t offset) {
  Row row = gatherRow(lanes, offset);
  return (Quat){row.v.x, row.v.y, row.v.z, row.w};
}

// Reads two rows, of which the last two floats are ignored.
TB_INLINE Sym3 gatherSym(const Lanes* lanes, size_t offset) {
  Row first = gatherRow(lanes, offset), second = gatherRow(lanes, offset + 16);
  return (Sym3){first.v.x, first.v.y, first.v.z, first.w, second.v.x, second.v.y};
}

// Also writes the two floats that follow it.
TB_INLINE void scatterSym(const Lanes* lanes, size_t offset, Sym3 s, Real first, Real second) {
  scatterRow(lanes, offset, (Vec3){s.xx, s.yy, s.zz}, s.xy);
  scatterRow(lanes, offset + 16, (Vec3){s.xz, s.yz, first}, second);
}

TB_INLINE Real choose(Mask mask, Real ifSet, Real ifClear) {
  return (Real)((mask & (Mask)ifSet) | (~mask & (Mask)ifClear));
}

TB_INLINE Vec3 chooseVec3(Mask mask, Vec3 ifSet, Vec3 ifClear) {
  return (Vec3){choose(mask, ifSet.x, ifClear.x), choose(mask, ifSet.y, ifClear.y), choose(mask, ifSet.z, ifClear.z)};
}

TB_INLINE Real zeroUnless(Mask mask, Real value) {
  return (Real)(mask & (Mask)value);
}

TB_INLINE Real positivePart(Real value) {
  return maximum(value, splat(0.0f));
}

TB_INLINE Real reciprocalOrZero(Real value) {
  return zeroUnless(value > 1e-25f, 1.0f / value);
}

// The factor, at most 1, that brings a vector of this squared length within the limit.
TB_INLINE Real shrinkFactor(Real lengthSquared, Real limit) {
  return minimum(splat(1.0f), limit / maximum(squareRoot(lengthSquared), splat(1e-25f)));
}

TB_INLINE Vec3 clampLength(Vec3 v, Real limit) {
  return scale(shrinkFactor(dot(v, v), limit), v);
}
