// The Euler angles that make a rotation Rz Ry Rx. That about y lies within a quarter turn of zero.
#pragma once

#include "embedded/solver/solver.h"

// At a quarter turn about y the other two angles have no meaning. This floor on the cosine keeps their gains finite.
#define MIN_COSINE 0.05f

typedef struct EulerAngles {
  Vec3 angles;
  Mat3 gradients; // each angle changes at its column times the spin
} EulerAngles;

// Of the point (x, y), which lies at that distance from the origin. It comes from the tangent of its half.
TB_INLINE Real angleOf(Real x, Real y, Real distance) {
  Real nearSide = 2.0f * arcTangent(y / maximum(distance + maximum(x, -x), maximum(y, -y) + 1e-20f));
  return choose(x < 0.0f, choose(y < 0.0f, splat(-TB_PI), splat(TB_PI)) - nearSide, nearSide);
}

// The rotation is given within a frame that has these axes, and the gradients come out in the axes' own space.
TB_INLINE EulerAngles measureEulerAngles(Quat rotation, Mat3 axes) {
  Mat3 turned = axesOf(rotation);
  Real sineY = -turned.x.z, cosineY = squareRoot(turned.x.x * turned.x.x + turned.x.y * turned.x.y);
  Mask hasHeading = cosineY > 1e-6f;
  Real cosineZ = choose(hasHeading, turned.x.x / cosineY, splat(1.0f));
  Real sineZ = zeroUnless(hasHeading, turned.x.y / cosineY);
  Vec3 aboutX = scale(1.0f / maximum(cosineY, splat(MIN_COSINE)), addScaled(scale(cosineZ, axes.x), sineZ, axes.y));
  return (EulerAngles){
      {angleOf(turned.z.z, turned.y.z, cosineY), angleOf(cosineY, sineY, splat(1.0f)),
       angleOf(cosineZ, sineZ, splat(1.0f))},
      {aboutX, subScaled(scale(cosineZ, axes.y), sineZ, axes.x), addScaled(axes.z, sineY, aboutX)},
  };
}

// The same angle, within half a turn of `middle`. Both start within half a turn of zero.
TB_INLINE Real nearestTurn(Real angle, Real middle) {
  Real offset = angle - middle, turn = splat(2.0f * TB_PI);
  return angle - zeroUnless(offset > TB_PI, turn) + zeroUnless(offset < -TB_PI, turn);
}
