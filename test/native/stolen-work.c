// Steps a large island on a pool whose last helper takes every task, last first, as it may when the caller is
// preempted. Prints the hash of that, and of one thread alone. Link it with --wrap=tbRunTasks.
#include <inttypes.h>
#include <stdio.h>

#include "core/scalar.h"
#include "core/threads.h"

enum { SIDE = 18, STEPS = 10 };

void __wrap_tbRunTasks(tbThreadPool* pool, int count, tbTask* task, void* context) {
  for (int i = count - 1; i >= 0; i--) task(context, i, tbThreadCount(pool) - 1);
}

// Neighbours overlap, so all are one island.
static void addRaftOfBalls(tbWorld* world) {
  tbShapeDef ball = {{tb_sphere, .sphere.radius = 0.51f}, {1, UINT64_MAX, 0}, false};
  for (int i = 0; i < SIDE * SIDE; i++) {
    tbTransform place = {{(float)(i % SIDE), 0, (float)(i / SIDE)}, identityQuat()};
    tbCreateBody(world, &(tbBodyDef){tb_dynamicBody, {.transform = place}, {.mass = 1, .gravityScale = 1}, &ball, 1});
  }
}

static uint64_t hashRun(int threadCount) {
  tbWorldSettings settings = {.gravity.y = -10,
                              .timeStep = 0.01f,
                              .substepCount = 4,
                              .maxLinearSpeed = 100,
                              .maxAngularSpeed = 100,
                              .threadCount = threadCount};
  const tbEngine* embedded = tbGetEngine(tbGetEngine(1) != NULL);
  tbWorld* world = tbCreateWorld(embedded, 0, &settings);
  tbWorkspace* workspace = tbCreateWorkspace();
  addRaftOfBalls(world);
  for (int step = 0; step < STEPS; step++) tbStepWorlds(workspace, &world, 1);
  size_t size;
  const uint8_t* state = tbWorld_SaveState(world, workspace, &size);
  uint64_t hash = tbHash(state, size);
  tbDestroyWorkspace(workspace);
  tbDestroyWorld(world);
  return hash;
}

int main(void) {
  printf("%016" PRIx64 " %016" PRIx64 "\n", hashRun(2), hashRun(1));
  return 0;
}
