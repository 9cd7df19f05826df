// What a character does to dynamic bodies.
#include "common/character/walker.h"

// A character's weight would shoot a body this many times lighter out from under it, and take the character along.
#define MAX_MASS_RATIO 20.0

bool tbIsPebble(const tbWorld* world, const tbCharacter* character, int body) {
  const tbBodySlot* slot = &world->bodies.items[body];
  return slot->type == tb_dynamicBody && MAX_MASS_RATIO * (double)slot->properties.mass < character->mass;
}

// The speed that a unit of impulse gives the point, along its direction.
static double mobilityAt(const tbMassData* mass, Quat rotation, Vec3 arm, Vec3 direction) {
  Vec3 moment = unrotate(rotation, cross(arm, direction));
  Sym3 inverse = invertSym(toSym3(mass->inertia));
  return (double)(1.0f / mass->mass + dot(moment, mulSym(inverse, moment)));
}

static void push(const tbWalker* walker, const tbWalkerTouch* touch, Vec3d velocity) {
  tbWorld* world = walker->world;
  const tbCharacter* self = walker->self;
  tbBodyId body = tbIdPool_At(&world->bodyIds, touch->body);
  tbMassData mass = tbBody_GetMassData(world, body);
  tbBodyState state = tbBody_GetState(world, body);
  Vec3 center = transformPoint(state.transform, mass.center), point = narrow(touch->point);
  // An upright face touches all along the capsule's side. A push level with the centre slides what another would
  // topple.
  if (fabs(touch->normal.y) < 0.1) {
    point.y =
        clamp(center.y, (float)(self->feet.y + self->radius), (float)(self->feet.y + self->height - self->radius));
  }
  Vec3 arm = sub(point, center);
  Vec3 direction = normalizeOr(negate(narrow(isGrounded(walker) ? level(touch->normal) : touch->normal)), zeroVec3());
  Vec3 own = add(state.linearVelocity, cross(state.angularVelocity, arm));
  double closing = dotD(subD(velocity, widen(own)), widen(direction));
  double impulse = closing / mobilityAt(&mass, state.transform.rotation, arm, direction);
  if (!(impulse > 0.0) || self->pushForce == 0.0) return;
  // As an impulse, it would come faster than friction can answer, and a crate that is too heavy would creep.
  tbBody_ApplyForce(world, body, scale((float)minD(impulse / walker->seconds, self->pushForce), direction), &point);
}

void tbWalker_Push(const tbWalker* walker, const tbBlockers* blockers, Vec3d velocity) {
  const tbWorld* world = walker->world;
  for (int i = 0; i < blockers->count; i++) {
    const tbWalkerTouch* touch = &blockers->touches[i];
    bool isDue = world->bodies.items[touch->body].type == tb_dynamicBody;
    for (int earlier = 0; earlier < i; earlier++) isDue &= blockers->touches[earlier].body != touch->body;
    if (isDue) push(walker, touch, velocity);
  }
}

void tbWalker_WeighOnGround(const tbWalker* walker) {
  tbWorld* world = walker->world;
  const tbCharacter* self = walker->self;
  tbBodyId body = self->groundBody;
  if (tbBody_GetType(world, body) != tb_dynamicBody || tbIsPebble(world, self, body.index)) return;
  Vec3 weight = {0.0f, (float)(self->mass * self->gravityScale) * world->settings.gravity.y, 0.0f};
  Vec3 point = narrow(self->groundPoint);
  tbBody_ApplyForce(world, body, weight, &point);
}
