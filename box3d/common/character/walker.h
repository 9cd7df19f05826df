// One character's turn, and what the files of this folder do for each other.
//
// The capsule rests right on what it touches. Distances are measured from its axis, so its radius is the margin that
// keeps them well defined.
#pragma once

#include "common/character/crowd.h"
#include "query/index.h"

// Surfaces nearer than this touch.
#define TOUCHING 2e-4
// For the rounding of the heights of steps.
#define STEP_SLACK 2e-3
#define MAX_PLANES 8

static const Vec3d UP = {0.0, 1.0, 0.0};

typedef struct tbWalker {
  tbWorld* world;
  tbCrowd* crowd;
  const tbIndex* index;
  tbCharacter* self;
  double seconds; // zero to see things where they are now
  double slopeSine, slopeCosine;
  Vec3d carry;      // how far the ground takes it in this step
  tbBounds covered; // the crowd's obstacles hold all that lies within this
} tbWalker;

typedef struct tbWalkerTouch {
  double gap;   // negative in an overlap
  Vec3d normal; // towards the capsule; zero if its axis is in the obstacle
  Vec3d point;  // on the obstacle
  int body;
  tbObstacleKind kind;
} tbWalkerTouch;

typedef struct tbGround {
  tbFooting footing;
  int body;
  Vec3d point, normal;
} tbGround;

// What stood in a move's way.
typedef struct tbBlockers {
  tbWalkerTouch touches[MAX_PLANES];
  int count;
} tbBlockers;

// Sets of kinds of obstacle.
enum {
  FIXED_OBSTACLES = 1 << tb_fixedObstacle,
  PUSHING_OBSTACLES = 1 << tb_movingObstacle | 1 << tb_characterObstacle,
  ALL_OBSTACLES = FIXED_OBSTACLES | PUSHING_OBSTACLES | 1 << tb_lightObstacle,
};

static inline Vec3d level(Vec3d v) {
  return (Vec3d){v.x, 0.0, v.z};
}

// A level move, raised or lowered so that it follows a floor.
static inline Vec3d alongFloor(Vec3d move, Vec3d normal) {
  return (Vec3d){move.x, -(normal.x * move.x + normal.z * move.z) / normal.y, move.z};
}

static inline bool isWalkable(const tbWalker* walker, Vec3d normal) {
  return normal.y >= walker->slopeCosine;
}

static inline bool isGrounded(const tbWalker* walker) {
  return walker->self->footing == tb_onGround;
}

// obstacles.c

// How far the part of a body that is at a point goes in that time.
Vec3d tbTravelOf(const tbWorld* world, int body, Vec3d point, double seconds);
// Makes sure that the crowd has the obstacles within those bounds. It may list them anew.
void tbWalker_Cover(tbWalker* walker, tbBounds bounds);

// touch.c

// The deepest overlap, or one with a gap of zero.
tbWalkerTouch tbWalker_FindOverlap(tbWalker* walker, Vec3d feet, unsigned kinds);
// Lists the nearest first, and returns how many.
int tbWalker_ListTouches(tbWalker* walker, Vec3d feet, tbWalkerTouch touches[MAX_PLANES]);
// Returns the part of the move that is free. If that is less than 1, `touch` is what ends it.
double tbWalker_Sweep(tbWalker* walker, Vec3d feet, Vec3d move, unsigned kinds, tbWalkerTouch* touch);
// At an edge, the normal of the most level face that ends there. Elsewhere it is the touch's own.
Vec3d tbWalker_FindSurface(tbWalker* walker, const tbWalkerTouch* touch);
bool tbWalker_IsClear(tbWalker* walker, Vec3d point, double distance);

// slide.c

// The nearest vector that goes into none of the planes.
Vec3d tbClipToPlanes(Vec3d v, const Vec3d* normals, int count);
// What is left of a move, or of a velocity, that has met those.
Vec3d tbWalker_Deflect(const tbWalker* walker, Vec3d v, const tbBlockers* blockers);
// Moves the feet as far as they can go, along what they meet.
tbBlockers tbWalker_Slide(tbWalker* walker, Vec3d move, unsigned kinds);
// Takes the character out of all that does not give way.
void tbWalker_Separate(tbWalker* walker);

// ground.c

tbGround tbWalker_FindGround(tbWalker* walker, Vec3d feet);

// walk.c

// Takes a grounded character along the ground, and returns the ground where it ends.
tbGround tbWalker_Walk(tbWalker* walker, Vec3d move, tbBlockers* blockers);

// push.c

void tbWalker_Push(const tbWalker* walker, const tbBlockers* blockers, Vec3d velocity);
void tbWalker_WeighOnGround(const tbWalker* walker);
// Whether the body is too light for the character to ride it or weigh on it.
bool tbIsPebble(const tbWorld* world, const tbCharacter* character, int body);
