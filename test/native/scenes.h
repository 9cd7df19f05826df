// Small scenes on the embedded engine, built through its C interface for programs that run without Node.
// They use only arithmetic that every processor rounds alike.
#pragma once

#include "common/cloth.h"

enum { SCENE_COUNT = 6, MAX_SCENE_BODIES = 64, MAX_SCENE_CHARACTERS = 3 };

typedef struct Scene {
  const char* name;
  tbWorld* world;
  tbWorkspace* workspace;
  tbBodyId bodies[MAX_SCENE_BODIES];
  int bodyCount;
  tbCrowd* crowd;
  tbCharacter characters[MAX_SCENE_CHARACTERS];
  int characterCount;
  tbCloth* cloth; // NULL in most
  uint32_t random;
} Scene;

Scene openScene(int index, int simdLevel, int threadCount);
void stepScene(Scene* scene);
// Covers the saved state, the cloth, the characters, the events, and what some queries find.
uint64_t hashScene(Scene* scene);
void closeScene(Scene* scene);
