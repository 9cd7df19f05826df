#include "world.h"

namespace tumblebone {
namespace {

int ReadContacts(World& world, Call info) {
  Output out(info[1]);
  int count;
  const tbContact* contacts = tbBody_GetContacts(world.Open(), world.LiveBody(info[0]), &count);
  for (int i = 0; i < count; i++) {
    const tbContact& c = contacts[i];
    out.Put(c.bodyA, c.point, c.normal, c.separation, c.normalImpulse, c.totalNormalImpulse, c.normalVelocity,
            tbContact_IsTouching(&c));
  }
  return count;
}

int MovingPairCount(World& world, Call) {
  return tbWorld_CountContacts(world.Open()).movingPairs;
}

int BodiesOnStaticsCount(World& world, Call) {
  return tbWorld_CountContacts(world.Open()).bodiesOnStatics;
}

int ReadEvents(World& world, Call info) {
  Output out(info[0]);
  int count;
  const tbEvent* events = tbWorld_GetEvents(world.Open(), &count);
  for (int i = 0; i < count; i++) {
    const tbEvent& e = events[i];
    out.Put(static_cast<int>(e.type), e.bodyA, e.bodyB, e.joint, e.point, e.normal, e.speed);
  }
  return count;
}

} // namespace

World::Methods ContactMethods() {
  return {
      World::Method<ReadContacts>("readContacts"),
      World::Method<MovingPairCount>("movingPairCount"),
      World::Method<BodiesOnStaticsCount>("bodiesOnStaticsCount"),
      World::Method<ReadEvents>("readEvents"),
  };
}

} // namespace tumblebone
