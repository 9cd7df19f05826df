#include "embedded/islands.h"

static int findRoot(int* parents, int body) {
  while (parents[body] != body) body = parents[body] = parents[parents[body]];
  return body;
}

// Until islands are numbered, a body that is not in one (asleep, static or kinematic) has no parent.
static bool isMember(const tbIslands* islands, const tbEmbeddedWorld* world, int body) {
  return isAwake(world, body) && islands->parents.items[body] != TB_NONE;
}

static void addLink(tbIslands* islands, const tbEmbeddedWorld* world, tbLink link) {
  bool hasA = isMember(islands, world, link.bodyA), hasB = isMember(islands, world, link.bodyB);
  if (!hasA && !hasB) return;
  *tbAppend(islands->unsortedLinks) = link;
  if (!hasA || !hasB) return;
  // The lowest index is the root, so that a parent is met before its children.
  int a = findRoot(islands->parents.items, link.bodyA), b = findRoot(islands->parents.items, link.bodyB);
  islands->parents.items[a > b ? a : b] = a > b ? b : a;
}

static void addContactLinks(tbIslands* islands, const tbEmbeddedWorld* world, const tbPair* pair) {
  tbLink link = {bodyOfShape(pair->shapeA), bodyOfShape(pair->shapeB), pair->manifold, pair->lonePointCount};
  while (link.index != TB_NONE) {
    const tbManifold* manifold = &world->manifolds.items[link.index];
    if (pair->lonePointCount == 0) link.pointCount = manifold->pointCount;
    addLink(islands, world, link);
    link.index = pair->lonePointCount == 0 ? manifold->next : TB_NONE;
  }
}

static void collectLinks(tbIslands* islands, const tbEmbeddedWorld* world) {
  islands->unsortedLinks.count = 0;
  for (int i = 0; i < world->pairs.count; i++) addContactLinks(islands, world, &world->pairs.items[i]);
  for (int i = 0; i < world->joints.count; i++) {
    const tbJoint* joint = &world->joints.items[i];
    if (joint->isActive) addLink(islands, world, (tbLink){joint->bodies[0], joint->bodies[1], i, 0});
  }
}

static tbIsland* islandOfLink(tbIslands* islands, const tbEmbeddedWorld* world, const tbLink* link) {
  int member = isMember(islands, world, link->bodyB) ? link->bodyB : link->bodyA;
  return &islands->list.items[islands->islandOf.items[member]];
}

static void countMembers(tbIslands* islands, const tbEmbeddedWorld* world) {
  int* islandOf = islands->islandOf.items;
  islands->list.count = 0;
  for (int i = 0; i < world->steppedBodies.count; i++) {
    int body = world->steppedBodies.items[i], parent = islands->parents.items[body];
    if (parent == TB_NONE) continue;
    islandOf[body] = parent == body ? islands->list.count : islandOf[parent];
    if (parent == body) *tbAppend(islands->list) = (tbIsland){0};
    islands->list.items[islandOf[body]].bodyCount++;
  }
  for (int i = 0; i < islands->unsortedLinks.count; i++) {
    islandOfLink(islands, world, &islands->unsortedLinks.items[i])->linkCount++;
  }
}

// The second half of a counting sort, which keeps each island's bodies and links in their order.
static void groupMembers(tbIslands* islands, const tbEmbeddedWorld* world) {
  int bodyCount = 0, linkCount = 0;
  for (int i = 0; i < islands->list.count; i++) {
    tbIsland counted = islands->list.items[i];
    islands->list.items[i] = (tbIsland){.firstBody = bodyCount, .firstLink = linkCount};
    bodyCount += counted.bodyCount;
    linkCount += counted.linkCount;
  }
  tbResize(islands->bodies, bodyCount);
  tbResize(islands->links, linkCount);

  for (int i = 0; i < world->steppedBodies.count; i++) {
    int body = world->steppedBodies.items[i];
    if (islands->parents.items[body] == TB_NONE) continue;
    tbIsland* island = &islands->list.items[islands->islandOf.items[body]];
    islands->bodies.items[island->firstBody + island->bodyCount++] = body;
  }
  for (int i = 0; i < linkCount; i++) {
    const tbLink* link = &islands->unsortedLinks.items[i];
    tbIsland* island = islandOfLink(islands, world, link);
    islands->links.items[island->firstLink + island->linkCount++] = *link;
  }
}

void tbFindIslands(tbIslands* islands, const tbEmbeddedWorld* world) {
  tbResize(islands->parents, world->bodies.count);
  tbResize(islands->islandOf, world->bodies.count);
  for (int i = 0; i < world->steppedBodies.count; i++) {
    int body = world->steppedBodies.items[i];
    islands->parents.items[body] = world->bodies.items[body].type == tb_dynamicBody ? body : TB_NONE;
  }
  collectLinks(islands, world);
  countMembers(islands, world);
  groupMembers(islands, world);
}

void tbDestroyIslands(tbIslands* islands) {
  tbFree(islands->list.items);
  tbFree(islands->bodies.items);
  tbFree(islands->links.items);
  tbFree(islands->unsortedLinks.items);
  tbFree(islands->parents.items);
  tbFree(islands->islandOf.items);
}
