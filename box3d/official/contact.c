// Box3D's manifolds as our contact points.
#include "official/adapter.h"

// The speed that a unit impulse along the normal gives to the point at `arm` from the centre of mass.
static float mobilityOf(b3BodyId body, b3Vec3 arm, b3Vec3 normal) {
  b3Vec3 turn = b3Cross(arm, normal);
  return b3Body_GetInverseMass(body) + b3Dot(turn, b3MulMV(b3Body_GetWorldInverseRotationalInertia(body), turn));
}

// Box3D's total adds up both passes of every substep, the first with a push out of overlaps that the second takes
// back, so it is from one to very many times the true impulse. That is estimated as the greater of what holding the
// bodies apart takes and what stopping and bouncing them takes. Returns it as a share of Box3D's total.
static float trueShareOf(const tbWorldSettings* settings, const tbOfficialBody* a, const tbOfficialBody* b,
                         const b3Manifold* manifold) {
  float total = 0.0f, last = 0.0f;
  for (int i = 0; i < manifold->pointCount; i++) {
    total += manifold->points[i].totalNormalImpulse;
    last += manifold->points[i].normalImpulse;
  }
  if (total <= 0.0f) return 0.0f;

  // At the centre of pressure.
  b3Vec3 armA = b3Vec3_zero, armB = b3Vec3_zero;
  float closing = 0.0f;
  for (int i = 0; i < manifold->pointCount; i++) {
    const b3ManifoldPoint* point = &manifold->points[i];
    float weight = point->totalNormalImpulse / total;
    armA = b3MulAdd(armA, weight, point->anchorA);
    armB = b3MulAdd(armB, weight, point->anchorB);
    closing -= weight * point->normalVelocity;
  }
  float restitution = maximum(a->properties.restitution, b->properties.restitution);
  float change = closing > settings->restitutionThreshold ? (1.0f + restitution) * closing : closing;
  float stopping = change / (mobilityOf(a->id, armA, manifold->normal) + mobilityOf(b->id, armB, manifold->normal));
  float holding = minimum(0.5f * total, (float)settings->substepCount * last);
  return minimum(maximum(stopping, holding) / total, 1.0f);
}

static Vec3 pointOn(const tbOfficialBody* body, b3Vec3 arm) {
  return add(transformPoint(body->lastSoundTransform, body->mass.center), fromB3Vec3(arm));
}

static void appendManifold(const tbOfficialWorld* world, int indexA, int indexB, const b3Manifold* manifold,
                           tbContactArray* contacts) {
  const tbOfficialBody *a = &world->bodies.items[indexA], *b = &world->bodies.items[indexB];
  float share = trueShareOf(&world->settings, a, b, manifold);
  for (int i = 0; i < manifold->pointCount; i++) {
    const b3ManifoldPoint* point = &manifold->points[i];
    *tbAppend(*contacts) = (tbContact){
        .bodyA.index = indexA,
        .bodyB.index = indexB,
        // The arms date from before the step, so a body that has not moved gives the truer point.
        .point = b->type == tb_staticBody ? pointOn(b, point->anchorB) : pointOn(a, point->anchorA),
        .normal = fromB3Vec3(manifold->normal),
        .separation = point->separation,
        .normalImpulse = point->normalImpulse,
        .totalNormalImpulse = share * point->totalNormalImpulse,
        .normalVelocity = point->normalVelocity,
    };
  }
}

// A contact between two of the listed bodies is left to its body A.
static void appendContactsOf(const tbOfficialWorld* world, int index, const tbBits* listed, tbContactArray* contacts) {
  b3BodyId body = world->bodies.items[index].id;
  int capacity = B3_IS_NULL(body) ? 0 : b3Body_GetContactCapacity(body);
  if (capacity == 0) return;
  b3ContactData* found = tbReserveBytes(world->scratch, (size_t)capacity * sizeof(b3ContactData));
  int count = b3Body_GetContactData(body, found, capacity);

  for (const b3ContactData* contact = found; contact < found + count; contact++) {
    int a = indexOf(b3Shape_GetBody(contact->shapeIdA)), b = indexOf(b3Shape_GetBody(contact->shapeIdB));
    if (a != index && (listed == NULL || tbBits_Has(listed, a))) continue;
    for (int i = 0; i < contact->manifoldCount; i++) appendManifold(world, a, b, &contact->manifolds[i], contacts);
  }
}

void tbOfficial_ListContacts(const tbBackendWorld* backend, const tbBits* bodies, tbContactArray* contacts) {
  const tbOfficialWorld* world = (const tbOfficialWorld*)backend;
  if (bodies == NULL) {
    for (int index = 0; index < world->bodies.count; index++) appendContactsOf(world, index, NULL, contacts);
  } else {
    tbForEachBit(index, bodies) appendContactsOf(world, index, bodies, contacts);
  }
}
