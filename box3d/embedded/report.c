#include "embedded/world.h"

static void listPoints(const tbEmbeddedWorld* world, int a, int b, const tbManifold* manifold,
                       tbContactArray* contacts) {
  for (int i = 0; i < manifold->pointCount; i++) {
    const tbContactPoint* point = &manifold->points[i];
    *tbAppend(*contacts) = (tbContact){
        .bodyA.index = a,
        .bodyB.index = b,
        .point = add(world->bodies.items[b].motion.center, point->armB),
        .normal = manifold->normal,
        .separation = point->separation,
        .normalImpulse = point->normalImpulse,
        .totalNormalImpulse = point->totalImpulse,
        .normalVelocity = manifold->startSpeeds[i],
    };
  }
}

void tbEmbedded_ListContacts(const tbBackendWorld* backend, const tbBits* bodies, tbContactArray* contacts) {
  const tbEmbeddedWorld* world = (const tbEmbeddedWorld*)backend;
  for (int p = 0; p < world->pairs.count; p++) {
    const tbPair* pair = &world->pairs.items[p];
    int a = bodyOfShape(pair->shapeA), b = bodyOfShape(pair->shapeB);
    if (!isInContact(world, pair) || (bodies != NULL && !tbBits_Has(bodies, a) && !tbBits_Has(bodies, b))) continue;
    for (int i = pair->manifold; i != TB_NONE; i = world->manifolds.items[i].next) {
      listPoints(world, a, b, &world->manifolds.items[i], contacts);
    }
  }
}
