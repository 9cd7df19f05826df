#include "core/scalar.h"
#include "core/world.h"
#include "query/hooks.h"

static tbEvent* addEvent(tbWorld* world, tbEventType type, tbBodyId a, tbBodyId b) {
  tbEvent* event = tbAppend(world->events.list);
  *event = (tbEvent){.type = type, .tick = world->tick, .bodyA = a, .bodyB = b};
  return event;
}

static void addImpact(tbWorld* world, tbEventType type, const tbContact* contact) {
  tbBodyPair pair = tbPairOfContact(contact);
  tbEvent* event = addEvent(world, type, pair.a, pair.b);
  event->point = contact->point;
  event->normal = pair.a.index == contact->bodyA.index ? contact->normal : negate(contact->normal);
  event->speed = maximum(-contact->normalVelocity, 0.0f);
}

// Walks the last step's pairs alongside this step's, which fill `events.found`.
typedef struct Comparison {
  tbWorld* world;
  tbBodyPairArray* old;
  int next;
  void (*onMissing)(tbWorld* world, const tbBodyPair* pair);
} Comparison;

// Returns the pair as it was in the last step, or NULL if it is new.
static const tbBodyPair* catchUp(Comparison* comparison, const tbBodyPair* pair) {
  while (comparison->next < comparison->old->count) {
    const tbBodyPair* old = &comparison->old->items[comparison->next];
    if (tbKeyOfPair(old) > tbKeyOfPair(pair)) break;
    comparison->next++;
    bool isSame = tbKeyOfPair(old) == tbKeyOfPair(pair) && old->a.generation == pair->a.generation &&
                  old->b.generation == pair->b.generation;
    if (isSame) return old;
    comparison->onMissing(comparison->world, old);
  }
  return NULL;
}

static void finish(Comparison* comparison) {
  catchUp(comparison, &(tbBodyPair){.a.index = TB_MAX_BODIES});
  tbBodyPairArray* found = &comparison->world->events.found;
  tbBodyPairArray spent = *comparison->old;
  *comparison->old = *found;
  *found = spent;
  found->count = 0;
}

static bool isAtRest(const tbWorld* world, tbBodyId body) {
  return tbBody_IsValid(world, body) && !tbBits_Has(&world->stepped, body.index);
}

// Sleepers' contacts are not listed, and stay as they were.
static void endContact(tbWorld* world, const tbBodyPair* pair) {
  if (isAtRest(world, pair->a) && isAtRest(world, pair->b)) {
    *tbAppend(world->events.found) = (tbBodyPair){pair->a, pair->b, false};
  } else {
    addEvent(world, tb_contactEnded, pair->a, pair->b);
  }
}

static void findContactEvents(tbWorld* world) {
  tbEvents* events = &world->events;
  tbContactArray* contacts = &events->contacts.all;
  contacts->count = 0;
  tbWorld_AppendContacts(world, &world->stepped, contacts);
  tbSortTouchingContacts(contacts, &events->sorter);

  Comparison comparison = {world, &events->touching, 0, endContact};
  for (int i = 0; i < events->sorter.entries.count; i++) {
    const tbContact* contact = &contacts->items[events->sorter.entries.items[i].value];
    tbBodyPair pair = tbPairOfContact(contact);
    const tbBodyPair* old = catchUp(&comparison, &pair);
    if (old == NULL) addImpact(world, tb_contactBegan, contact);
    // One impact can be spread over two steps.
    pair.wasHit = -contact->normalVelocity > world->settings.hitSpeed;
    if (pair.wasHit && !(old != NULL && old->wasHit)) addImpact(world, tb_contactHit, contact);
    *tbAppend(events->found) = pair;
  }
  finish(&comparison);
}

static void leaveSensor(tbWorld* world, const tbBodyPair* pair) {
  addEvent(world, tb_sensorLeft, pair->a, pair->b);
}

static void findSensorEvents(tbWorld* world) {
  tbEvents* events = &world->events;
  if (tbBits_Next(&world->sensors, 0) != TB_NONE) tbQueries_FindSensed(world, &events->found);
  Comparison comparison = {world, &events->sensed, 0, leaveSensor};
  for (int i = 0; i < events->found.count; i++) {
    const tbBodyPair* pair = &events->found.items[i];
    if (catchUp(&comparison, pair) == NULL) addEvent(world, tb_sensorEntered, pair->a, pair->b);
  }
  finish(&comparison);
}

static bool exceeds(Vec3 load, float threshold) {
  return threshold > 0.0f && length(load) > threshold;
}

static void breakJoints(tbWorld* world) {
  tbForEachBit(index, &world->breakableJoints) {
    const tbJointDef* def = &world->joints.items[index];
    if (isAtRest(world, def->bodyA) && isAtRest(world, def->bodyB)) continue;
    tbJointId joint = tbIdPool_At(&world->jointIds, index);
    tbJointLoad load = tbJoint_GetLoad(world, joint);
    if (!exceeds(load.force, def->breakForce) && !exceeds(load.torque, def->breakTorque)) continue;
    addEvent(world, tb_jointBroke, def->bodyA, def->bodyB)->joint = joint;
    tbDestroyJoint(world, joint);
  }
}

void tbFindEvents(tbWorld* world) {
  world->events.list.count = 0;
  tbWorld_ForgetContacts(world);
  if (world->settings.enableContactEvents) findContactEvents(world);
  findSensorEvents(world);
  breakJoints(world);
}

void tbResetContactEvents(tbWorld* world) {
  tbEvents* events = &world->events;
  events->touching.count = 0;
  if (!world->settings.enableContactEvents) return;
  const tbContactArray* contacts = tbWorld_ListContacts(world);
  tbSortTouchingContacts(contacts, &events->sorter);
  for (int i = 0; i < events->sorter.entries.count; i++) {
    *tbAppend(events->touching) = tbPairOfContact(&contacts->items[events->sorter.entries.items[i].value]);
  }
}

const tbEvent* tbWorld_GetEvents(const tbWorld* world, int* count) {
  *count = world->events.list.count;
  return world->events.list.items;
}

void tbDestroyEvents(tbEvents* events) {
  tbFree(events->list.items);
  tbFree(events->touching.items);
  tbFree(events->sensed.items);
  tbFree(events->found.items);
  tbFree(events->contacts.all.items);
  tbFree(events->contacts.firstOfBody.items);
  tbFree(events->contacts.nextOfEnd.items);
  tbFree(events->contacts.ofBody.items);
  tbSorter_Destroy(&events->sorter);
}
