// The layers of tbWorld_Draw.
#include "core/world.h"
#include "query/wireframe.h"

static const Vec3 GREEN = {0.0f, 1.0f, 0.0f}, GREY = {0.5f, 0.5f, 0.5f}, WHITE = {1.0f, 1.0f, 1.0f};
static const Vec3 RED = {1.0f, 0.0f, 0.0f}, YELLOW = {1.0f, 1.0f, 0.0f}, ORANGE = {1.0f, 0.5f, 0.0f};
static const Vec3 BLUE = {0.0f, 0.5f, 1.0f}, CYAN = {0.0f, 1.0f, 1.0f}, MAGENTA = {1.0f, 0.0f, 1.0f};

// Of a joint's axis and a contact's normal.
#define MARK_LENGTH 0.1f

static Vec3 colourOfShapes(const tbBodySlot* body) {
  if (body->properties.isSensor) return YELLOW;
  return body->type == tb_dynamicBody ? ORANGE : body->type == tb_kinematicBody ? BLUE : WHITE;
}

static void drawShapes(tbPen* pen, const tbWorld* world, int body) {
  const tbBodySlot* slot = &world->bodies.items[body];
  tbTransform transform = tbWorld_TransformAt(world, body);
  pen->colour = colourOfShapes(slot);
  for (int i = 0; i < slot->shapeCount; i++) {
    tbPlaced shape = tbPlace(&slot->shapes[i].geometry, transform);
    tbPen_DrawShape(pen, &shape);
  }
}

// Planes have none.
static void drawBounds(tbPen* pen, const tbWorld* world, int body) {
  const tbBodySlot* slot = &world->bodies.items[body];
  tbTransform transform = tbWorld_TransformAt(world, body);
  tbBounds bounds = emptyBounds();
  for (int i = 0; i < slot->shapeCount; i++) {
    tbPlaced shape = tbPlace(&slot->shapes[i].geometry, transform);
    if (shape.geometry->type != tb_plane) bounds = unite(bounds, tbPlaced_GetBounds(&shape));
  }
  pen->colour = world->engine->isAwake(world->backend, body) ? GREEN : GREY;
  if (bounds.low.x <= bounds.high.x) tbPen_DrawBounds(pen, bounds);
}

// Draws the axis, and an arm from the body unless that is only an anchor. Returns the frame's origin.
static Vec3 drawJointEnd(tbPen* pen, const tbWorld* world, int body, tbTransform frame) {
  tbTransform transform = tbWorld_TransformAt(world, body);
  Vec3 anchor = transformPoint(transform, frame.position);
  Vec3 axis = rotate(compose(transform.rotation, frame.rotation), (Vec3){0.0f, 0.0f, MARK_LENGTH});
  pen->colour = CYAN;
  if (world->bodies.items[body].shapeCount > 0) tbPen_DrawLine(pen, transform.position, anchor);
  pen->colour = MAGENTA;
  tbPen_DrawLine(pen, anchor, add(anchor, axis));
  return anchor;
}

static void drawJoint(tbPen* pen, const tbWorld* world, const tbJointDef* joint) {
  if (joint->type == tb_filterJoint) return;
  Vec3 anchorA = drawJointEnd(pen, world, joint->bodyA.index, joint->localFrameA);
  Vec3 anchorB = drawJointEnd(pen, world, joint->bodyB.index, joint->localFrameB);
  pen->colour = CYAN;
  tbPen_DrawLine(pen, anchorA, anchorB);
}

static void drawContacts(tbPen* pen, const tbContactArray* contacts) {
  pen->colour = RED;
  for (int i = 0; i < contacts->count; i++) {
    const tbContact* contact = &contacts->items[i];
    if (!tbContact_IsTouching(contact)) continue;
    tbPen_DrawLine(pen, contact->point, addScaled(contact->point, MARK_LENGTH, contact->normal));
  }
}

int64_t tbWorld_Draw(tbWorld* world, uint32_t layers, tbDebugLine* lines, int64_t room) {
  tbPen pen = {.lines = lines, .room = room};
  if (layers & tb_debugShapes) {
    tbForEachBit(body, &world->bodyIds.live) drawShapes(&pen, world, body);
  }
  if (layers & tb_debugBounds) {
    tbForEachBit(body, &world->bodyIds.live) drawBounds(&pen, world, body);
  }
  if (layers & tb_debugJoints) {
    tbForEachBit(joint, &world->jointIds.live) drawJoint(&pen, world, &world->joints.items[joint]);
  }
  if (layers & tb_debugContacts) drawContacts(&pen, tbWorld_ListContacts(world));
  return pen.count;
}
