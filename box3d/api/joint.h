// Joints. Each ties a frame on body A to a frame on body B, and its axis is the frames' z.
#pragma once

#include "api/world.h"

#define TB_MAX_JOINTS (1 << 20)

typedef enum tbJointType {
  tb_ballJoint,     // the origins stay together; its coordinate is the twist, B's turn about its z axis
  tb_hingeJoint,    // a ball joint whose two z axes stay together
  tb_filterJoint,   // only keeps two bodies from colliding
  tb_weldJoint,     // the frames stay together
  tb_distanceJoint, // its coordinate is the distance between the origins
  tb_sliderJoint,   // the frames stay parallel; its coordinate is how far B's origin lies along A's z axis
  tb_sixAxisJoint,  // each of three slides and three turns is locked, limited or free
  tb_jointTypeCount
} tbJointType;

// Its frequency is that of the two bodies on it, whatever their masses.
typedef struct tbSpring {
  bool isEnabled;
  float hertz;
  float dampingRatio;
} tbSpring;

typedef struct tbLimit {
  bool isEnabled;
  float lower, upper; // lower <= upper; angles lie within 0.99 pi of zero
} tbLimit;

typedef struct tbMotor {
  bool isEnabled;
  float speed;     // of the joint's coordinate: m/s or rad/s
  float maxEffort; // N or N m
} tbMotor;

// B slides along frame A's axes. A six-axis joint's turns are the Euler angles that make B's frame Rz Ry Rx within A's.
enum { tb_slideX, tb_slideY, tb_slideZ, tb_turnX, tb_turnY, tb_turnZ, tb_jointAxisCount };

typedef struct tbAxisDef {
  float lower, upper;       // equal locks the axis, and lower > upper frees it; angles lie within pi of zero
  float stiffness, damping; // of its spring: the force or torque for each unit of offset, and of speed
  float rest;
} tbAxisDef;

// A distance joint with its spring off is a rod of length `rest`, and its limit and motor then do nothing. With a
// spring of zero hertz it is slack.
typedef struct tbJointDef {
  tbJointType type;
  tbBodyId bodyA, bodyB; // distinct
  tbTransform localFrameA, localFrameB;
  bool collideConnected;

  union {
    tbAxisDef axes[tb_jointAxisCount]; // a six-axis joint has these alone
    struct {
      tbLimit limit; // on the coordinate
      tbMotor motor; // hinge, slider and distance
      // Pulls the coordinate to `rest`; for a ball, B's frame to `restRotation` within A's; for a weld, it softens the
      // turning, and is rigid when off or at zero hertz.
      tbSpring spring;
      float rest;
      tbQuat restRotation;
      tbSpring anchorSpring; // ball and weld: softens the hold between the origins, unless off or at zero hertz

      // A ball's swing is the angle between the z axes. Its limits about frame A's x and y axes, each from 0 to pi, are
      // the half-axes of an ellipse.
      bool enableSwingLimit;
      float maxSwingX, maxSwingY;
      float frictionTorque; // ball, and hinge with its motor off
    };
  };

  float breakForce, breakTorque; // a step's load above either destroys the joint; zero means never
} tbJointDef;

// What the joint exerted on body B in the last step. The torque leaves out the force's moment about the anchor.
typedef struct tbJointLoad {
  tbVec3 force, torque;
} tbJointLoad;

// Returns null when the world holds TB_MAX_JOINTS.
tbJointId tbCreateJoint(tbWorld* world, const tbJointDef* def);
// Brings back a joint of a saved state under its old id. Returns false if the id is null or its index is taken.
bool tbRecreateJoint(tbWorld* world, tbJointId joint, const tbJointDef* def);
void tbDestroyJoint(tbWorld* world, tbJointId joint);
bool tbJoint_IsValid(const tbWorld* world, tbJointId joint);
tbJointType tbJoint_GetType(const tbWorld* world, tbJointId joint);
// Changes everything but the type, the bodies, frame B and collideConnected, which it ignores. Wakes both bodies.
void tbJoint_Tune(tbWorld* world, tbJointId joint, const tbJointDef* def);
tbJointLoad tbJoint_GetLoad(const tbWorld* world, tbJointId joint);
