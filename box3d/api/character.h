// Upright capsules that walk, with +y for up. The core moves them by queries, so they act alike on every engine.
#pragma once

#include "api/body.h"

typedef enum tbFooting { tb_inAir, tb_onGround, tb_onSteepSlope, tb_footingCount } tbFooting;

// The caller keeps these between steps. They are all that a character remembers.
typedef struct tbCharacter {
  // Kinematic, with one or more shapes and its origin at the feet. Its first filter says what the character meets.
  tbBodyId body;
  double height, radius; // the height is from end to end, and at least two radii
  double stepHeight;
  double maxSlope;                      // radians from level, less than a right angle
  double mass;                          // it weighs on its ground with this, and lighter bodies give way to it
  double pushForce;                     // the most that it pushes a dynamic body with, in newtons
  double acceleration, airAcceleration; // towards the desired velocity, in m/s^2
  double gravityScale;

  tbVec3d desiredVelocity; // the level velocity that it tries for
  double jumpSpeed;        // a step clears it

  tbVec3d feet;
  tbVec3d velocity;       // written only
  tbVec3d groundVelocity; // of the ground that it last stood on
  tbVec3d ownVelocity; // x and z are its velocity less the ground's; y is its whole rate of climb while off the ground
  tbFooting footing;
  // What it stands or slides on, which may since have been destroyed.
  tbBodyId groundBody;
  tbVec3d groundPoint, groundNormal;
} tbCharacter;

// The memory that the calls below work in. Nothing in it outlives a call.
typedef struct tbCrowd tbCrowd;

tbCrowd* tbCreateCrowd(void);
void tbDestroyCrowd(tbCrowd* crowd);

// Takes each, in order, to where it is at the end of the next step, and sends its body after it. Call it once the
// kinematic bodies have their velocities for that step.
void tbWorld_MoveCharacters(tbWorld* world, tbCrowd* crowd, tbCharacter* characters, int count);

// Whether nothing overhead keeps it from growing to that height.
bool tbWorld_HasHeadroom(tbWorld* world, tbCrowd* crowd, const tbCharacter* character, double height);
