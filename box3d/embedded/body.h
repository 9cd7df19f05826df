// The embedded engine's bodies and their shapes.
#pragma once

#include "embedded/collision/solid.h"
#include "embedded/solver/batch.h"

// Points nearer than this become constraints, which stop a body at the surface instead of after it.
#define TB_CONTACT_MARGIN 0.02f
// Joints can whip a limb up to speed within a step, so it looks further ahead for the scenery.
#define TB_LIMB_MARGIN 0.1f

// Two calm shapes keep their contacts from the last step. The solver carries the separations on, and nothing else can
// have changed much.
typedef enum tbCalm {
  tb_restless,
  tb_calmButDue, // it is this one's turn to have the contacts in which it is B found afresh
  tb_calm,
  tb_calmLimb,    // as B it keeps only those with static shapes: a normal that lags would keep limbs trembling
  tb_calmScenery, // static
} tbCalm;

typedef struct tbShape {
  tbBounds bounds; // in which it may make contacts in this step
  tbCalm calm;
  float armLength; // how far a turn of one radian can move its surface
  int leaf;        // in its tree
  tbSolid solid;
  tbBounds looseBounds; // its leaf's, with room to move before pairs are looked for again
  tbGeometry geometry;
  tbFilter filter;
} tbShape;

typedef struct tbBody {
  tbBodyMotion motion;
  tbShape* shapes; // owned; their hulls and meshes are the core's
  int shapeCount;  // zero in a free slot
  tbBodyType type; // static in a free slot
  Vec3 travel;     // where it expects to go in this step
  float turn;      // and through what angle
  float friction, restitution, rollingResistance;
  int jointCount;
  int firstJointEnd; // 2 x joint + side
  int nextSleeper;   // a sleeping island is a ring
  bool isBullet;
} tbBody;

static inline tbTransform transformOf(const tbBody* body) {
  return (tbTransform){body->motion.origin, body->motion.rotation};
}

static inline tbBodyState stateOf(const tbBody* body) {
  return (tbBodyState){transformOf(body), body->motion.linearVelocity, body->motion.angularVelocity};
}

// A kinematic capsule is taken for an animated limb. Hair and clothes lie close to many of those at once.
static inline bool isScenery(const tbBody* body, const tbShape* shape) {
  return body->type == tb_staticBody || (body->type == tb_kinematicBody && shape->solid.type != tb_capsuleSolid);
}

static inline bool keepsContacts(const tbShape* a, const tbShape* b) {
  return ((b->calm == tb_calm) & (a->calm != tb_restless)) | ((b->calm == tb_calmLimb) & (a->calm == tb_calmScenery));
}

static inline bool isLimbContact(const tbBody* a, const tbBody* b) {
  return a->jointCount + b->jointCount > 0;
}

// A shape's id is its body's index above its place in that body, so ids do not depend on a world's history.
enum { TB_SHAPE_BITS = 10 };
_Static_assert(TB_MAX_SHAPES_PER_BODY == 1 << TB_SHAPE_BITS && TB_MAX_BODIES <= 1 << (31 - TB_SHAPE_BITS), "ids fit");

static inline int shapeId(int body, int place) {
  return body << TB_SHAPE_BITS | place;
}

static inline int bodyOfShape(int shape) {
  return shape >> TB_SHAPE_BITS;
}

static inline int indexInBody(int shape) {
  return shape & (TB_MAX_SHAPES_PER_BODY - 1);
}
