#pragma once

#include "embedded/solver/locks.h"

// One direction at one point.
typedef struct ContactAxis {
  Vec3 leverA, leverB; // arm x direction
  Vec3 spinA, spinB;   // the angular velocity that a unit impulse gives
  Real impulse;
} ContactAxis;

typedef struct ContactPointLanes {
  ContactAxis normal, tangent, bitangent;
  Real normalMass, frictionMass; // zero in a lane that lacks this point
  Real startSeparation, separation;
  Real startSpeed, approachSpeed;
  Real peakImpulse, totalImpulse;
} ContactPointLanes;

typedef struct ContactBlock {
  Lanes bodyA, bodyB, manifold;
  Lanes targetA;  // never the ground, which other islands share
  int pointCount; // the most in any lane
  bool isAllGround, hasRolling, hasBounce, hasLocks;
  Mask isLimb;
  // Friction that fights the push out of an overlap sets a stack swaying, so most waits for the relax pass. It acts
  // in both against the pull of a limb's joints, and to keep a landing from skidding.
  Mask gripsEarly;
  Real inverseMassA, inverseMassB;
  Vec3 normal, tangent, bitangent;
  Real friction, restitution;
  Real biasRate, massScale;
  Real rollingArm;
  Vec3 rollingImpulse;
  Sym3 inverseInertiaA, inverseInertiaB, rollingMass;
  ContactPointLanes points[TB_MAX_CONTACT_POINTS];
  AxisLocks locksA, locksB; // of their positions
  Real sharers;             // how many points share one grip
} ContactBlock;

#define tbLoadContacts TB_WIDE(tbLoadContacts)
#define tbWarmStartContacts TB_WIDE(tbWarmStartContacts)
#define tbSolveContacts TB_WIDE(tbSolveContacts)
#define tbSolveLimbContacts TB_WIDE(tbSolveLimbContacts)
#define tbRelaxContacts TB_WIDE(tbRelaxContacts)
#define tbBounceContacts TB_WIDE(tbBounceContacts)
#define tbStoreContacts TB_WIDE(tbStoreContacts)

void tbLoadContacts(const Step* step, ContactBlock* blocks, const tbConstraint* contacts, int contactCount);
void tbWarmStartContacts(ContactBlock* blocks, int count);
void tbSolveContacts(const Step* step, ContactBlock* blocks, int count);
// A second visit, without friction, to the contacts of jointed bodies.
void tbSolveLimbContacts(const Step* step, ContactBlock* blocks, int count);
// Also measures the separations that the next substep's solve uses.
void tbRelaxContacts(const Step* step, ContactBlock* blocks, int count);
void tbBounceContacts(const Step* step, ContactBlock* blocks, int count);
void tbStoreContacts(const ContactBlock* blocks, int count);
