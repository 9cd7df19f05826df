// What characters know of their surroundings while they move.
#pragma once

#include "core/world.h"
#include "geometry/placed.h"

// What an obstacle does when it comes into a character.
typedef enum tbObstacleKind {
  tb_fixedObstacle,     // it is at rest, and nothing may push the character through it
  tb_movingObstacle,    // it pushes the character
  tb_characterObstacle, // likewise
  tb_lightObstacle,     // it gives way
} tbObstacleKind;

// A plane, a convex shape or one triangle, where it will be at the end of the step.
typedef struct tbObstacle {
  tbObstacleKind kind;
  int body;
  int triangle; // of a mesh
  tbBounds bounds;
  tbPlaced placed;
} tbObstacle;

// A character, as the others meet it.
typedef struct tbNeighbour {
  Vec3d feet;
  double height, radius;
  bool isPresent;
  // The velocity of what has shoved it in this step.
  Vec3d shove;
} tbNeighbour;

struct tbCrowd {
  tbArray(tbNeighbour) neighbours; // by body
  // These two serve one character at a time.
  tbArray(const struct tbProxy*) proxies;
  tbArray(tbObstacle) obstacles;
};
