// A libFuzzer target for the native loaders of saved state, which lie past the checksum.
// An input is a scene's number, that scene's cloth if it has one, and then its world.
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "scenes.h"

static void require(bool holds, const char* promise) {
  if (holds) return;
  fprintf(stderr, "ERROR: broken promise: %s\n", promise);
  abort();
}

static size_t clothSizeOf(const Scene* scene) {
  return scene->cloth == NULL ? 0 : tbCloth_GetStateSize(scene->cloth);
}

static void writeSeed(Scene* scene, int index, const char* folder) {
  char path[4096];
  snprintf(path, sizeof path, "%s/%s-%d", folder, scene->name, (int)tbWorld_GetTick(scene->world));
  uint8_t head[1 + clothSizeOf(scene)];
  head[0] = (uint8_t)index;
  if (scene->cloth != NULL) tbCloth_SaveState(scene->cloth, head + 1);
  size_t size;
  const uint8_t* state = tbWorld_SaveState(scene->world, scene->workspace, &size);
  FILE* file = fopen(path, "wb");
  require(file != NULL, "the folder of seeds can be written");
  fwrite(head, 1, sizeof head, file);
  fwrite(state, 1, size, file);
  fclose(file);
}

// Seeds are states in the air, landing, and at rest. The last argument is the corpus, unless it is an input to replay.
int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const char* folder = (*argv)[*argc - 1];
  struct stat found;
  if (stat(folder, &found) != 0 || !S_ISDIR(found.st_mode)) return 0;
  for (int index = 0; index < SCENE_COUNT; index++) {
    Scene scene = openScene(index, 0, 1);
    for (int tick = 0; tick <= 160; tick++) {
      if (tick % 80 == 0) writeSeed(&scene, index, folder);
      stepScene(&scene);
    }
    closeScene(&scene);
  }
  return 0;
}

static void stepAndQuery(Scene* scene) {
  for (int step = 0; step < 2; step++) stepScene(scene);
  hashScene(scene);
  tbWorld_CountContacts(scene->world);
  tbWorld_Draw(scene->world, tb_debugBounds | tb_debugJoints | tb_debugContacts, NULL, 0);
  int count;
  tbBody_GetContacts(scene->world, scene->bodies[scene->bodyCount - 1], &count);
}

static bool restoresItself(Scene* scene) {
  size_t size;
  const uint8_t* saved = tbWorld_SaveState(scene->world, scene->workspace, &size);
  return tbWorld_RestoreState(scene->world, scene->workspace, saved, size) == NULL;
}

static void restore(Scene* scene, const uint8_t* bytes, size_t size) {
  size_t clothSize = clothSizeOf(scene), savedSize;
  if (size < clothSize) return;
  if (scene->cloth != NULL && tbCloth_AcceptsState(scene->cloth, bytes)) tbCloth_RestoreState(scene->cloth, bytes);
  const uint8_t* saved = tbWorld_SaveState(scene->world, scene->workspace, &savedSize);
  uint64_t before = tbHash(saved, savedSize);
  if (tbWorld_RestoreState(scene->world, scene->workspace, bytes + clothSize, size - clothSize) == NULL) {
    stepAndQuery(scene);
    require(restoresItself(scene), "a world restores what it saves");
    return;
  }
  saved = tbWorld_SaveState(scene->world, scene->workspace, &savedSize);
  require(tbHash(saved, savedSize) == before, "a refusal leaves the world as it was");
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return 0;
  int level = data[0] / SCENE_COUNT % 3;
  Scene scene = openScene(data[0] % SCENE_COUNT, tbGetSimdLevel(level) == NULL ? 0 : level, 1);
  restore(&scene, data + 1, size - 1);
  closeScene(&scene);
  require(tbGetAllocatedBytes() == 0, "a closed world holds nothing");
  return 0;
}
