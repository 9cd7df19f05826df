// Fields, a block of lanes at a time.
#pragma once

#include "common/cloth/kernels.h"
#include "core/wide.h"

#define NO_GAP 1e30f

tbClothMeeting TB_WIDE(tbMeetPiece);
tbClothSurvey TB_WIDE(tbFindClothNormals);
tbClothPass TB_WIDE(tbFeelAir), TB_WIDE(tbSolveWeave), TB_WIDE(tbSolveLimits);

#define forEachBlock(at, count) for (int at = 0, at##End = (count); at < at##End; at += TB_LANES)

// Leaves out the room after each quarter.
#define forEachVertexBlock(at, cloth)                                                               \
  for (int at##Quarter = 0; at##Quarter < (cloth)->slotCount; at##Quarter += (cloth)->quarterPitch) \
    for (int at = at##Quarter, at##End = at##Quarter + (cloth)->quarterSlots; at < at##End; at += TB_LANES)

// Unlike memcpy, a store through this is known to change only floats, so the fields' addresses stay in registers.
typedef float UnalignedReal __attribute__((vector_size(4 * TB_LANES), aligned(4)));

TB_INLINE Real load(const float* field, int slot) {
  return *(const UnalignedReal*)(field + slot);
}

TB_INLINE void store(float* field, int slot, Real value) {
  *(UnalignedReal*)(field + slot) = value;
}

TB_INLINE Vec3 load3(tbField3 field, int slot) {
  return (Vec3){load(field.x, slot), load(field.y, slot), load(field.z, slot)};
}

TB_INLINE void store3(tbField3 field, int slot, Vec3 value) {
  store(field.x, slot, value.x);
  store(field.y, slot, value.y);
  store(field.z, slot, value.z);
}

TB_INLINE Vec3 splat3(tbVec3 v) {
  return (Vec3){splat(v.x), splat(v.y), splat(v.z)};
}

TB_INLINE Vec3 lower3(Vec3 a, Vec3 b) {
  return (Vec3){minimum(a.x, b.x), minimum(a.y, b.y), minimum(a.z, b.z)};
}

TB_INLINE Vec3 upper3(Vec3 a, Vec3 b) {
  return (Vec3){maximum(a.x, b.x), maximum(a.y, b.y), maximum(a.z, b.z)};
}

TB_INLINE float leastLane(Real lanes) {
  float least = lanes[0];
  for (int lane = 1; lane < TB_LANES; lane++) least = lanes[lane] < least ? lanes[lane] : least;
  return least;
}

TB_INLINE tbVec3 lowestLanes(Vec3 v) {
  return (tbVec3){leastLane(v.x), leastLane(v.y), leastLane(v.z)};
}

TB_INLINE tbVec3 highestLanes(Vec3 v) {
  return (tbVec3){-leastLane(-v.x), -leastLane(-v.y), -leastLane(-v.z)};
}

TB_INLINE Real magnitude(Real value) {
  return maximum(value, -value);
}

// An offset of that length as a unit vector, or up if it has no direction.
TB_INLINE Vec3 directionOf(Vec3 offset, Real size) {
  Vec3 up = {splat(0.0f), splat(1.0f), splat(0.0f)};
  return chooseVec3(size > 1e-15f, scale(1.0f / maximum(size, splat(1e-15f)), offset), up);
}

TB_INLINE Vec3 placeIn(const tbPinPlane* plane, Real x, Real y) {
  return addScaled(addScaled(splat3(plane->origin), x, splat3(plane->x)), y, splat3(plane->y));
}

TB_INLINE Mask isFreeAt(const tbCloth* cloth, int at) {
  return load(cloth->isFree, at) > 0.0f;
}

typedef struct Segment {
  Vec3 start, span;
  Real inverseSquaredLength;
} Segment;

TB_INLINE Segment segmentBetween(tbVec3 start, tbVec3 end) {
  Vec3 span = sub(splat3(end), splat3(start));
  return (Segment){splat3(start), span, 1.0f / maximum(dot(span, span), splat(1e-12f))};
}

// From the segment's nearest point, which lies that share of the way along it.
TB_INLINE Vec3 offsetFrom(const Segment* segment, Vec3 point, Real* share) {
  Vec3 offset = sub(point, segment->start);
  *share = minimum(positivePart(dot(offset, segment->span) * segment->inverseSquaredLength), splat(1.0f));
  return subScaled(offset, *share, segment->span);
}
