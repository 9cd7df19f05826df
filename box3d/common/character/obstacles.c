// Lists what is near a character, so that its many small queries need no tree.
#include <stdlib.h>

#include "common/character/walker.h"
#include "geometry/mesh.h"

// The index has bodies where they are now. One that closes faster than this is noticed a step late.
#define CLOSING_SPEED 40.0
// Saves listing again for the small moves that follow the first.
#define SPARE_REACH 0.06f

// Cayley's form of a small turn keeps lengths exactly, so a rider does not creep outwards on a turntable.
static Vec3d shiftByTurn(Vec3d arm, Vec3d turn) {
  Vec3d half = scaleD(0.5, turn), across = crossD(half, arm);
  return scaleD(2.0 / (1.0 + dotD(half, half)), addD(across, crossD(half, across)));
}

static Vec3d travelWith(const tbBodyState* state, Vec3 localCenter, Vec3d point, double seconds) {
  Vec3d center = addD(widen(state->transform.position), widen(rotate(state->transform.rotation, localCenter)));
  Vec3d turned = shiftByTurn(subD(point, center), scaleD(seconds, widen(state->angularVelocity)));
  return addScaledD(turned, seconds, widen(state->linearVelocity));
}

Vec3d tbTravelOf(const tbWorld* world, int body, Vec3d point, double seconds) {
  const tbBodySlot* slot = &world->bodies.items[body];
  if (slot->type == tb_staticBody) return (Vec3d){0};
  tbBodyState state = world->engine->getState(world->backend, body);
  return travelWith(&state, slot->localCenter, point, seconds);
}

static Vec3 turnAxis(Vec3 axis, Vec3d turn) {
  return narrow(addD(widen(axis), shiftByTurn(widen(axis), turn)));
}

// Returns false if the obstacle is at rest.
static bool advance(const tbWalker* walker, tbObstacle* obstacle) {
  const tbWorld* world = walker->world;
  const tbBodySlot* slot = &world->bodies.items[obstacle->body];
  if (slot->type == tb_staticBody) return false;
  tbBodyState state = world->engine->getState(world->backend, obstacle->body);
  if (isZero(state.linearVelocity) && isZero(state.angularVelocity)) return false;

  tbPlaced* placed = &obstacle->placed;
  Vec3d turn = scaleD(walker->seconds, widen(state.angularVelocity));
  placed->origin = addD(placed->origin, travelWith(&state, slot->localCenter, placed->origin, walker->seconds));
  placed->axes = (Mat3){turnAxis(placed->axes.x, turn), turnAxis(placed->axes.y, turn), turnAxis(placed->axes.z, turn)};
  return true;
}

static bool givesWay(const tbWalker* walker, int body) {
  const tbBodySlot* slot = &walker->world->bodies.items[body];
  bool isUnderfoot = isGrounded(walker) && walker->self->groundBody.index == body;
  return slot->type == tb_dynamicBody && (double)slot->properties.mass <= walker->self->mass &&
         (!isUnderfoot || tbIsPebble(walker->world, walker->self, body));
}

static void offer(const tbWalker* walker, const tbObstacle* obstacle) {
  if (overlaps(&obstacle->bounds, &walker->covered)) *tbAppend(walker->crowd->obstacles) = *obstacle;
}

static void addTriangles(const tbWalker* walker, tbObstacle* obstacle) {
  const tbPlaced* placed = &obstacle->placed;
  const tbMesh* mesh = placed->geometry->mesh;
  Mat3 spread = absMat3(placed->axes);
  Vec3 half = mulTransposed(spread, scale(0.5f, sub(walker->covered.high, walker->covered.low)));
  tbSweep sweep;
  tbSweep_Set(&sweep, safeBoundsAround(tbPlaced_ToLocal(placed, widen(boundsCenter(walker->covered))), half),
              zeroVec3());
  tbBvhWalk walk;
  tbBvhWalk_Start(&walk, &mesh->bvh);
  while ((obstacle->triangle = tbBvhWalk_Next(&walk, &sweep, 0.0f)) != TB_NONE) {
    Vec3 corners[3];
    tbMesh_GetCorners(mesh, obstacle->triangle, corners);
    for (int i = 0; i < 3; i++) corners[i] = narrow(tbPlaced_ToWorld(placed, widen(corners[i])));
    obstacle->bounds = boundsOfPoints(corners, 3);
    offer(walker, obstacle);
  }
}

static void addObstacles(const tbWalker* walker, const tbProxy* proxy) {
  tbObstacle obstacle = {.kind = tb_fixedObstacle, .body = proxy->body, .placed = proxy->placed};
  const tbNeighbour* other = &walker->crowd->neighbours.items[proxy->body];
  if (other->isPresent) {
    obstacle.kind = tb_characterObstacle;
    Vec3d half = {other->radius, 0.5 * other->height, other->radius};
    obstacle.bounds = safeBoundsAround(addScaledD(other->feet, half.y, UP), narrow(half));
  } else if (proxy->placed.geometry->type == tb_mesh) {
    addTriangles(walker, &obstacle);
    return;
  } else {
    if (givesWay(walker, proxy->body)) {
      obstacle.kind = tb_lightObstacle;
    } else if (advance(walker, &obstacle)) {
      obstacle.kind = tb_movingObstacle;
    }
    obstacle.bounds = tbPlaced_GetBounds(&obstacle.placed);
  }
  offer(walker, &obstacle);
}

static bool meets(const tbWalker* walker, const tbProxy* proxy) {
  const tbBodySlot* bodies = walker->world->bodies.items;
  int own = walker->self->body.index;
  return proxy->body != own && !bodies[proxy->body].properties.isSensor &&
         tbFiltersCollide(&bodies[own].shapes[0].filter, &bodies[proxy->body].shapes[proxy->shape].filter);
}

static int compareProxies(const void* first, const void* second) {
  const tbProxy *a = *(const tbProxy*const*)first, *b = *(const tbProxy*const*)second;
  return a->body != b->body ? a->body - b->body : a->shape - b->shape;
}

void tbWalker_Cover(tbWalker* walker, tbBounds bounds) {
  if (encloses(&walker->covered, &bounds)) return;
  walker->covered = unite(walker->covered, inflate(bounds, SPARE_REACH));
  tbCrowd* crowd = walker->crowd;
  crowd->proxies.count = crowd->obstacles.count = 0;

  tbBounds beforeCarry = sweep(walker->covered, negate(narrow(walker->carry)));
  tbSearch search;
  tbSearch_Start(&search, walker->index, inflate(beforeCarry, (float)(CLOSING_SPEED * walker->seconds)), zeroVec3());
  for (const tbProxy* proxy; (proxy = tbSearch_Next(&search, 0.0f)) != NULL;) {
    if (meets(walker, proxy)) *tbAppend(crowd->proxies) = proxy;
  }
  // The order of a search depends on the index's past, and ties between obstacles must not.
  if (crowd->proxies.count > 1) {
    qsort(crowd->proxies.items, (size_t)crowd->proxies.count, sizeof *crowd->proxies.items, compareProxies);
  }
  for (int i = 0; i < crowd->proxies.count; i++) addObstacles(walker, crowd->proxies.items[i]);
}
