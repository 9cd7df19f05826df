// The casts and overlaps of api/query.h.
#include "geometry/cast.h"
#include "query/scene.h"

// The best hit so far.
typedef struct Nearest {
  float reach; // its distance, once there is one
  const tbProxy* proxy;
  tbImpact impact;
} Nearest;

static bool winsTie(const tbProxy* proxy, const tbProxy* holder) {
  return holder == NULL || (proxy->body != holder->body ? proxy->body < holder->body : proxy->shape < holder->shape);
}

static inline void offer(Nearest* nearest, const tbProxy* proxy, const tbImpact* impact) {
  float distance = (float)impact->distance;
  if (distance < nearest->reach || (distance == nearest->reach && winsTie(proxy, nearest->proxy))) {
    *nearest = (Nearest){distance, proxy, *impact};
  }
}

static tbHit describeHit(const Scene* scene, const Nearest* nearest, Vec3d point) {
  Vec3d normal = tbPlaced_TurnOut(&nearest->proxy->placed, nearest->impact.normal);
  return (tbHit){
      .body = tbIdPool_At(&scene->world->bodyIds, nearest->proxy->body),
      .point = narrow(point),
      .normal = narrow(unitD(normal)),
      .distance = fabsf(nearest->reach), // never a negative zero
  };
}

// A miss is infinitely far, so the reach must not be.
static Nearest nothingWithin(float maxDistance) {
  return (Nearest){.reach = minimum(maxDistance, 1e30f)};
}

static tbHit castRay(const Scene* scene, const tbRay* ray) {
  Vec3d origin = widen(ray->origin), direction = widen(ray->direction);
  Nearest nearest = nothingWithin(ray->maxDistance);
  tbSearch search;
  tbSearch_Start(&search, scene->index, safeBoundsAround(origin, zeroVec3()), ray->direction);
  for (const tbProxy* proxy; (proxy = tbSearch_Next(&search, nearest.reach)) != NULL;) {
    if (!sees(scene, proxy)) continue;
    tbImpact impact;
    tbCastRay(origin, direction, nearest.reach, &proxy->placed, &impact);
    offer(&nearest, proxy, &impact);
  }
  if (nearest.proxy == NULL) return (tbHit){0};
  return describeHit(scene, &nearest, addScaledD(origin, nearest.impact.distance, direction));
}

void tbWorld_CastRays(tbWorld* world, const tbQueryFilter* filter, const tbRay* rays, int count, tbHit* hits) {
  Scene scene = openScene(world, filter, count);
  for (int i = 0; i < count; i++) hits[i] = castRay(&scene, &rays[i]);
}

tbHit tbWorld_CastShape(tbWorld* world, const tbQueryFilter* filter, const tbGeometry* geometry, tbQuat rotation,
                        tbRay path) {
  Scene scene = openScene(world, filter, 1);
  tbPlaced mover = tbPlace(geometry, (tbTransform){path.origin, rotation});
  Nearest nearest = nothingWithin(path.maxDistance);
  tbSearch search;
  tbSearch_Start(&search, scene.index, tbPlaced_GetBounds(&mover), path.direction);
  for (const tbProxy* proxy; (proxy = tbSearch_Next(&search, nearest.reach)) != NULL;) {
    if (!sees(&scene, proxy)) continue;
    tbImpact impact;
    tbCastConvex(&mover, widen(path.direction), nearest.reach, &proxy->placed, &impact);
    offer(&nearest, proxy, &impact);
  }
  if (nearest.proxy == NULL) return (tbHit){0};
  return describeHit(&scene, &nearest, tbPlaced_ToWorld(&nearest.proxy->placed, nearest.impact.point));
}

const tbBodyId* tbWorld_Overlap(tbWorld* world, const tbQueryFilter* filter, const tbGeometry* geometry,
                                tbTransform transform, int* count) {
  Scene scene = openScene(world, filter, 1);
  tbQueries* queries = world->queries;
  tbPlaced probe = tbPlace(geometry, transform);
  tbSearch search;
  tbSearch_Start(&search, scene.index, tbPlaced_GetBounds(&probe), zeroVec3());
  tbSparseBits_Clear(&queries->found);
  for (const tbProxy* proxy; (proxy = tbSearch_Next(&search, 0.0f)) != NULL;) {
    if (!sees(&scene, proxy) || tbSparseBits_Has(&queries->found, proxy->body)) continue;
    if (tbShapesOverlap(&probe, &proxy->placed)) tbSparseBits_Add(&queries->found, proxy->body);
  }

  queries->overlapping.count = 0;
  tbForEachSparseBit(body, &queries->found) *tbAppend(queries->overlapping) = tbIdPool_At(&world->bodyIds, body);
  *count = queries->overlapping.count;
  return queries->overlapping.items;
}
