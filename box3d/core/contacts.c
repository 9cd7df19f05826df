// Reports on the last step's contacts. One listing serves every body until the world changes.
#include "core/scalar.h"
#include "core/world.h"

void tbWorld_AppendContacts(const tbWorld* world, const tbBits* bodies, tbContactArray* contacts) {
  int first = contacts->count;
  world->engine->listContacts(world->backend, bodies, contacts);
  for (int i = first; i < contacts->count; i++) {
    tbContact* contact = &contacts->items[i];
    contact->bodyA = tbIdPool_At(&world->bodyIds, contact->bodyA.index);
    contact->bodyB = tbIdPool_At(&world->bodyIds, contact->bodyB.index);
  }
}

static int bodyAtEnd(const tbContactList* list, int end) {
  const tbContact* contact = &list->all.items[end / 2];
  return (end % 2 == 0 ? contact->bodyA : contact->bodyB).index;
}

const tbContactArray* tbWorld_ListContacts(tbWorld* world) {
  tbContactList* list = &world->events.contacts;
  if (list->isListed) return &list->all;
  list->isListed = true;
  list->all.count = 0;
  tbWorld_AppendContacts(world, NULL, &list->all);

  tbResize(list->firstOfBody, world->bodies.count);
  tbResize(list->nextOfEnd, 2 * list->all.count);
  for (int body = 0; body < world->bodies.count; body++) list->firstOfBody.items[body] = TB_NONE;
  for (int end = list->nextOfEnd.count - 1; end >= 0; end--) {
    int* first = &list->firstOfBody.items[bodyAtEnd(list, end)];
    list->nextOfEnd.items[end] = *first;
    *first = end;
  }
  return &list->all;
}

static tbContact flipped(tbContact contact) {
  tbBodyId a = contact.bodyA;
  contact.bodyA = contact.bodyB;
  contact.bodyB = a;
  contact.normal = negate(contact.normal);
  return contact;
}

const tbContact* tbBody_GetContacts(tbWorld* world, tbBodyId body, int* count) {
  const tbContact* all = tbWorld_ListContacts(world)->items;
  tbContactList* list = &world->events.contacts;
  list->ofBody.count = 0;
  for (int end = list->firstOfBody.items[body.index]; end != TB_NONE; end = list->nextOfEnd.items[end]) {
    *tbAppend(list->ofBody) = end % 2 == 0 ? flipped(all[end / 2]) : all[end / 2];
  }
  *count = list->ofBody.count;
  return list->ofBody.items;
}

void tbSortTouchingContacts(const tbContactArray* contacts, tbSorter* sorter) {
  tbSortEntryArray* entries = &sorter->entries;
  entries->count = 0;
  for (int i = 0; i < contacts->count; i++) {
    if (!tbContact_IsTouching(&contacts->items[i])) continue;
    tbBodyPair pair = tbPairOfContact(&contacts->items[i]);
    *tbAppend(*entries) = (tbSortEntry){tbKeyOfPair(&pair), i};
  }
  tbSorter_Sort(sorter);

  int kept = 0;
  for (int i = 0; i < entries->count; i++) {
    tbSortEntry entry = entries->items[i];
    if (kept == 0 || entries->items[kept - 1].key != entry.key) entries->items[kept++] = entry;
    tbSortEntry* fastest = &entries->items[kept - 1];
    if (contacts->items[entry.value].normalVelocity < contacts->items[fastest->value].normalVelocity) *fastest = entry;
  }
  entries->count = kept;
}

static bool isStatic(const tbWorld* world, tbBodyId body) {
  return tbBody_GetType(world, body) == tb_staticBody;
}

static bool touchesStatic(const tbWorld* world, int body) {
  const tbContactList* list = &world->events.contacts;
  for (int end = list->firstOfBody.items[body]; end != TB_NONE; end = list->nextOfEnd.items[end]) {
    bool isOtherStatic = world->bodies.items[bodyAtEnd(list, end ^ 1)].type == tb_staticBody;
    if (isOtherStatic && tbContact_IsTouching(&list->all.items[end / 2])) return true;
  }
  return false;
}

tbContactCounts tbWorld_CountContacts(tbWorld* world) {
  const tbContactArray* all = tbWorld_ListContacts(world);
  tbSorter* sorter = &world->events.sorter;
  tbSortTouchingContacts(all, sorter);
  tbContactCounts counts = {0};
  for (int i = 0; i < sorter->entries.count; i++) {
    const tbContact* contact = &all->items[sorter->entries.items[i].value];
    counts.movingPairs += !isStatic(world, contact->bodyA) && !isStatic(world, contact->bodyB);
  }
  tbForEachBit(body, &world->bodyIds.live) counts.bodiesOnStatics += touchesStatic(world, body);
  return counts;
}
