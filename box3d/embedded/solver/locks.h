// Axis locks. The speed that a constraint gives a locked axis is dropped before it can move the body, and after each
// warm start, so that at rest constraints see none.
//
// A constraint converges slowly if it expects a body to give way where it cannot. So locked axes are made very heavy;
// not infinitely, which would make a joint's masses singular. A body has one mass for all directions, which grows only
// if all three are locked, and so contacts also allow for each direction themselves.
#pragma once

#include "embedded/solver/solver.h"

// The share of its inverse mass that a locked axis keeps.
#define LOCKED_MOBILITY 1e-4f

// A body with no more than this share cannot give way at all. It is that of a slope of two and a half degrees.
#define STUCK_MOBILITY 2e-3f

typedef struct AxisLocks {
  Mask x, y, z;
} AxisLocks;

typedef struct Locks {
  AxisLocks linear, angular;
} Locks;

TB_INLINE Locks locksOf(Mask bits) {
  return (Locks){{(bits & tb_lockLinearX) != 0, (bits & tb_lockLinearY) != 0, (bits & tb_lockLinearZ) != 0},
                 {(bits & tb_lockAngularX) != 0, (bits & tb_lockAngularY) != 0, (bits & tb_lockAngularZ) != 0}};
}

TB_INLINE Vec3 freePart(AxisLocks locks, Vec3 v) {
  return (Vec3){zeroUnless(~locks.x, v.x), zeroUnless(~locks.y, v.y), zeroUnless(~locks.z, v.z)};
}

TB_INLINE Mask gatherLockBits(const Lanes* bodies) {
  return (Mask)gatherRow(bodies, SOLVER(inverseInertia.xz)).v.z;
}

// The share of its inverse mass that a body has along a unit direction.
TB_INLINE Real freeShare(AxisLocks locks, Vec3 direction) {
  return choose(locks.x | locks.y | locks.z, dot(direction, freePart(locks, direction)), splat(1.0f));
}

TB_INLINE Velocity obeyLocks(Locks locks, Velocity v) {
  return (Velocity){freePart(locks.linear, v.linear), freePart(locks.angular, v.angular)};
}

TB_INLINE Real slowedWhere(Mask isLocked, Real mobility) {
  return choose(isLocked, LOCKED_MOBILITY * mobility, mobility);
}

TB_INLINE Real lockInverseMass(AxisLocks locks, Real inverseMass) {
  return slowedWhere(locks.x & locks.y & locks.z, inverseMass);
}

// The locks take up the torques that would tie the other axes to theirs.
TB_INLINE Sym3 invertLockedInertia(AxisLocks locks, Sym3 inertia) {
  inertia.xy = zeroUnless(~(locks.x | locks.y), inertia.xy);
  inertia.xz = zeroUnless(~(locks.x | locks.z), inertia.xz);
  inertia.yz = zeroUnless(~(locks.y | locks.z), inertia.yz);
  Sym3 inverse = invertSym(inertia);
  inverse.xx = slowedWhere(locks.x, inverse.xx);
  inverse.yy = slowedWhere(locks.y, inverse.yy);
  inverse.zz = slowedWhere(locks.z, inverse.zz);
  return inverse;
}
