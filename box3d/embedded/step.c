#include "embedded/packer.h"

#define TIME_TO_SLEEP 0.5f

typedef struct Scratch {
  tbPairScratch pairs;
  tbIslands islands;
  tbPacker packer;
} Scratch;

static bool hasBeenStill(const tbEmbeddedWorld* world, const int* bodies, int count) {
  for (int i = 0; i < count; i++) {
    if (world->bodies.items[bodies[i]].motion.stillTime < TIME_TO_SLEEP) return false;
  }
  return true;
}

// A woken island brings contacts of its own, which may wake another.
static void findContacts(tbEmbeddedWorld* world, Scratch* scratch) {
  do {
    tbListAwakeBodies(world);
    tbSweepShapes(world);
    tbUpdatePairs(world, &scratch->pairs);
  } while (world->steppedBodies.count > 0 && tbUpdateContacts(world));
}

static void packWorld(tbEmbeddedWorld* world, Scratch* scratch) {
  tbIslands* islands = &scratch->islands;
  tbFindIslands(islands, world);
  tbPacker_BeginWorld(&scratch->packer, world);
  for (int i = 0; i < islands->list.count; i++) {
    tbIsland island = islands->list.items[i];
    const int* bodies = &islands->bodies.items[island.firstBody];
    if (world->settings.enableSleep && hasBeenStill(world, bodies, island.bodyCount)) {
      tbPutIslandToSleep(world, bodies, island.bodyCount);
    } else {
      const tbLink* links = island.linkCount > 0 ? &islands->links.items[island.firstLink] : NULL;
      tbPacker_AddIsland(&scratch->packer, world, bodies, island.bodyCount, links, island.linkCount);
    }
  }
  // Kinematic bodies move last, when every island has read where they started.
  for (int i = 0; i < world->steppedBodies.count; i++) {
    const int* body = &world->steppedBodies.items[i];
    if (world->bodies.items[*body].type == tb_kinematicBody)
      tbPacker_AddIsland(&scratch->packer, world, body, 1, NULL, 0);
  }
}

void tbEmbedded_Step(void** memory, tbBackendWorld* const* worlds, int count) {
  if (*memory == NULL) *memory = tbAllocateZeroed(sizeof(Scratch));
  Scratch* scratch = *memory;
  for (int i = 0; i < count; i++) {
    tbEmbeddedWorld* world = (tbEmbeddedWorld*)worlds[i];
    findContacts(world, scratch);
    if (world->steppedBodies.count > 0) packWorld(world, scratch);
  }
  tbPacker_Flush(&scratch->packer);
}

void tbEmbedded_DestroyScratch(void* memory) {
  Scratch* scratch = memory;
  tbFree(scratch->pairs.found.items);
  tbFree(scratch->pairs.keys.items);
  tbFree(scratch->pairs.sortedKeys.items);
  tbFree(scratch->pairs.merged.items);
  tbDestroyIslands(&scratch->islands);
  tbPacker_Destroy(&scratch->packer);
  tbFree(scratch);
}
