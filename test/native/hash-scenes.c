// Prints a line for each SIMD level, number of threads and scene, with a hash of every one of its steps.
#include <inttypes.h>
#include <stdio.h>

#include "scenes.h"

enum { STEPS = 360 };

int main(void) {
  for (int level = 0; tbGetSimdLevel(level) != NULL; level++) {
    for (int threadCount = 1; threadCount <= 2; threadCount++) {
      for (int index = 0; index < SCENE_COUNT; index++) {
        Scene scene = openScene(index, level, threadCount);
        uint64_t hash = 0;
        for (int step = 0; step < STEPS; step++) {
          stepScene(&scene);
          hash = hash * 31 + hashScene(&scene);
        }
        printf("%s %016" PRIx64 " %s %d\n", scene.name, hash, tbGetSimdLevel(level), threadCount);
        closeScene(&scene);
      }
    }
  }
  return 0;
}
