// An elliptical cone. The swing, as a rotation vector in frame A's xy plane, stays within an ellipse.
//
// Two pairs of parallel tangents at right angles stand for the ellipse, one of them facing the swing. Tangents never
// cut into it, so they are safe however roughly they are aimed; and the second pair holds the ends of an ellipse so
// thin that the first can only find its sides.
#pragma once

#include "embedded/solver/joint_pair.h"

typedef struct ConeBound {
  Real x, y; // the tangents' unit normal
  Vec3 axis; // in frame A; spin about it moves the swing along the normal
  Real position, reach;
} ConeBound;

typedef struct ConeBounds {
  ConeBound across, along; // the rim
} ConeBounds;

// `heading` is the swing's unit axis.
TB_INLINE ConeBound measureConeBound(const SwingTwist* angles, Vec3 heading, Real radiusX, Real radiusY, Real x,
                                     Real y) {
  Real sine = 2.0f * angles->halfSine * angles->halfCosine, cosine = 1.0f - 2.0f * angles->halfSine * angles->halfSine;
  // Near 180 degrees the least spin changes the heading; the floor keeps the gain finite there.
  Real gain =
      choose(sine > 0.1f * angles->swing, angles->swing / sine, choose(cosine > 0.0f, splat(1.0f), splat(10.0f)));
  Vec3 headingAxis = scale(gain, (Vec3){-cosine * heading.y, cosine * heading.x, sine});
  Real radial = x * heading.x + y * heading.y, sideways = y * heading.x - x * heading.y;
  Real reach = length((Vec3){radiusX * x, radiusY * y, splat(0.0f)});
  return (ConeBound){x, y, addScaled(scale(radial, heading), sideways, headingAxis), radial * angles->swing, reach};
}

TB_INLINE Vec3 directionInPlane(Real x, Real y) {
  Vec3 v = {x, y, splat(0.0f)};
  Real size = length(v);
  return chooseVec3(size > 1e-15f, scale(1.0f / size, v), (Vec3){splat(1.0f), splat(0.0f), splat(0.0f)});
}

TB_INLINE ConeBounds measureCone(const SwingTwist* angles, Real radiusX, Real radiusY) {
  Vec3 heading = directionInPlane(angles->swingX, angles->swingY), swing = scale(angles->swing, heading);
  // The normal at the nearest point is swing / (radius^2 + t) for some t, which is zero on the rim and at least this.
  Real t = maximum(radiusX * (maximum(swing.x, -swing.x) - radiusX), radiusY * (maximum(swing.y, -swing.y) - radiusY));
  t = maximum(t, splat(1e-6f));
  Vec3 normal = directionInPlane(heading.x * (radiusY * radiusY + t), heading.y * (radiusX * radiusX + t));
  return (ConeBounds){measureConeBound(angles, heading, radiusX, radiusY, normal.x, normal.y),
                      measureConeBound(angles, heading, radiusX, radiusY, -normal.y, normal.x)};
}
