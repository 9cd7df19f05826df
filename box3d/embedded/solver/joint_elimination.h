// Gaussian elimination over a joint's six axes, where each lane chooses which of them take part.
#pragma once

#include "embedded/solver/solver.h"

// A value for each axis.
typedef union Six {
  struct {
    Vec3 linear, angular;
  };
  Real at[tb_jointAxisCount];
} Six;

// Column i is the speed that a unit impulse on axis i gives. It is symmetric.
typedef struct Response {
  Six columns[tb_jointAxisCount];
} Response;

// An axis, made independent of those that were eliminated before it. It is all zeros outside its lanes.
typedef struct Eliminated {
  int axis;
  Mask lanes;
  Six response;
  Real mass;
} Eliminated;

TB_INLINE Six zeroSix(void) {
  return (Six){{zeroVec3(), zeroVec3()}};
}

TB_INLINE Six addSix(Six a, Six b) {
  return (Six){{add(a.linear, b.linear), add(a.angular, b.angular)}};
}

TB_INLINE Six addScaledSix(Six a, Real s, Six b) {
  return (Six){{addScaled(a.linear, s, b.linear), addScaled(a.angular, s, b.angular)}};
}

TB_INLINE Real dotSix(Six a, Six b) {
  return dot(a.linear, b.linear) + dot(a.angular, b.angular);
}

// The speeds that a linear impulse gives from `first` = tb_slideX, or an angular one from tb_turnX.
TB_INLINE Six respondTo(const Response* response, int first, Vec3 impulse) {
  const Six* columns = &response->columns[first];
  Six speed = addScaledSix(zeroSix(), impulse.x, columns[0]);
  return addScaledSix(addScaledSix(speed, impulse.y, columns[1]), impulse.z, columns[2]);
}

// Leaves in `response` what the other axes see while this one is held still: a Schur complement.
TB_INLINE Eliminated eliminate(Response* response, int axis, Mask lanes) {
  const Six* column = &response->columns[axis];
  Six masked = {{chooseVec3(lanes, column->linear, zeroVec3()), chooseVec3(lanes, column->angular, zeroVec3())}};
  Real mass = zeroUnless(lanes, reciprocalOrZero(column->at[axis]));
  for (int i = 0; i < tb_jointAxisCount; i++)
    response->columns[i] = addScaledSix(response->columns[i], -mass * masked.at[i], masked);
  return (Eliminated){axis, lanes, masked, mass};
}

// Forward substitution. Finds the impulse with which each axis in turn cancels its own speed, and returns the speeds
// that are left.
TB_INLINE Six cancelSpeeds(const Eliminated* axes, int count, Six speed, Real* impulses) {
  for (int i = 0; i < count; i++) {
    impulses[i] = zeroUnless(axes[i].lanes, -axes[i].mass * speed.at[axes[i].axis]);
    speed = addScaledSix(speed, impulses[i], axes[i].response);
  }
  return speed;
}

// Back substitution. Each axis gives the impulse that it wants for itself, and cancels what the later ones and
// `change` do to it. Adds these impulses to both `change` and `totals`.
TB_INLINE void substitute(const Eliminated* axes, const Real* wanted, int count, Six* change, Six* totals) {
  for (int i = count - 1; i >= 0; i--) {
    Real impulse = zeroUnless(axes[i].lanes, wanted[i] - axes[i].mass * dotSix(axes[i].response, *change));
    change->at[axes[i].axis] += impulse;
    totals->at[axes[i].axis] += impulse;
  }
}
