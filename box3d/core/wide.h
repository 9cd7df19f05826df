// algebra.h on SIMD lanes. Sources that include it are compiled once for each TB_LANES.
//
// Lanes never mix, and no test looks at the sign of a zero, so a lane's result does not depend on its
// neighbours, nor on whether the block skipped work that would have added zero.
#pragma once

#include "core/lanes.h"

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
