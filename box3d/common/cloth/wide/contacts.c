// Gives each vertex the two nearest surfaces that it may reach in this step, as moving planes.
#include "common/cloth/wide/fields.h"

// For the speed that a vertex gains during the step.
#define REACH_MARGIN 0.03f
// Two contacts whose normals have a greater cosine are of one surface, and the nearer serves for both.
#define SAME_SURFACE 0.9f
#define MAX_ADVANCES 4

// A point's signed distance from a surface, and the way out.
typedef struct Clearance {
  Real gap;
  Vec3 normal;
} Clearance;

typedef struct Contact {
  Real gap, level;
  Vec3 normal, travel;
} Contact;

TB_INLINE Clearance chooseClearance(Mask mask, Clearance ifSet, Clearance ifClear) {
  return (Clearance){choose(mask, ifSet.gap, ifClear.gap), chooseVec3(mask, ifSet.normal, ifClear.normal)};
}

TB_INLINE Clearance wider(Clearance a, Clearance b) {
  return chooseClearance(b.gap > a.gap, b, a);
}

TB_INLINE Clearance clearanceOf(Vec3 offset) {
  Real distance = length(offset);
  return (Clearance){distance, directionOf(offset, distance)};
}

// Of two planes that lie that far to either side of the origin.
TB_INLINE Clearance clearSlab(Vec3 axis, Real along, float halfWidth) {
  return (Clearance){magnitude(along) - halfWidth, chooseVec3(along < 0.0f, negate(axis), axis)};
}

TB_INLINE Clearance clearRound(const tbCapsule* round, Vec3 point) {
  Segment axis = segmentBetween(round->centerA, round->centerB);
  Real share;
  Clearance clearance = clearanceOf(offsetFrom(&axis, point, &share));
  return (Clearance){clearance.gap - round->radius, clearance.normal};
}

TB_INLINE Clearance clearBox(const tbBox* box, Vec3 point) {
  tbQuat q = box->frame.rotation;
  Mat3 axes = axesOf((Quat){splat(q.x), splat(q.y), splat(q.z), splat(q.w)});
  Vec3 local = mulTransposed(axes, sub(point, splat3(box->frame.position))), half = splat3(box->halfExtents);
  Clearance ofFaces =
      wider(clearSlab(axes.y, local.y, box->halfExtents.y),
            wider(clearSlab(axes.x, local.x, box->halfExtents.x), clearSlab(axes.z, local.z, box->halfExtents.z)));
  Clearance outside = clearanceOf(mulMat(axes, sub(local, lower3(upper3(local, negate(half)), half))));
  return chooseClearance(ofFaces.gap > 0.0f, outside, ofFaces);
}

// Past an edge this is less than the true distance, which only makes the sheet keep a little farther off.
TB_INLINE Clearance clearFaces(const tbPlane* planes, int count, Vec3 point) {
  Clearance widest = {splat(-NO_GAP), zeroVec3()};
  for (int i = 0; i < count; i++) {
    Vec3 normal = splat3(planes[i].normal);
    widest = wider(widest, (Clearance){dot(normal, point) - planes[i].offset, normal});
  }
  return widest;
}

// A triangle has no inside, so a vertex is kept on the side where it is.
TB_INLINE Clearance clearTriangle(const tbVec3 corners[3], Vec3 point) {
  Vec3 first = splat3(corners[0]), area = cross(sub(splat3(corners[1]), first), sub(splat3(corners[2]), first));
  Vec3 normal = directionOf(area, length(area)), nearest = {splat(1e15f), splat(0.0f), splat(0.0f)};
  Mask isOverFace = ~(Mask){0};
  for (int i = 0; i < 3; i++) {
    Segment edge = segmentBetween(corners[i], corners[(i + 1) % 3]);
    Real share;
    Vec3 offset = offsetFrom(&edge, point, &share);
    nearest = chooseVec3(dot(offset, offset) < dot(nearest, nearest), offset, nearest);
    isOverFace &= dot(cross(edge.span, offset), normal) >= 0.0f;
  }
  return chooseClearance(isOverFace, clearSlab(normal, dot(normal, sub(point, first)), 0.0f), clearanceOf(nearest));
}

TB_INLINE Clearance clearPiece(const tbPiece* piece, Vec3 point) {
  switch (piece->type) {
    case tb_roundPiece:
      return clearRound(&piece->round, point);
    case tb_boxPiece:
      return clearBox(&piece->box, point);
    case tb_facetedPiece:
      return clearFaces(piece->faces.planes, piece->faces.count, point);
    default:
      return clearTriangle(piece->corners, point);
  }
}

TB_INLINE Contact loadContact(const tbContactField* field, int at) {
  return (Contact){load(field->gap, at), load(field->level, at), load3(field->normal, at), load3(field->travel, at)};
}

TB_INLINE void storeContact(const tbContactField* field, int at, Contact contact) {
  store(field->gap, at, contact.gap);
  store(field->level, at, contact.level);
  store3(field->normal, at, contact.normal);
  store3(field->travel, at, contact.travel);
}

TB_INLINE Contact chooseContact(Mask mask, Contact ifSet, Contact ifClear) {
  return (Contact){choose(mask, ifSet.gap, ifClear.gap), choose(mask, ifSet.level, ifClear.level),
                   chooseVec3(mask, ifSet.normal, ifClear.normal), chooseVec3(mask, ifSet.travel, ifClear.travel)};
}

TB_INLINE void offer(tbCloth* cloth, int at, Mask isNear, Contact contact) {
  Contact first = loadContact(&cloth->contacts[0], at), second = loadContact(&cloth->contacts[1], at);
  Mask isNearest = isNear & (contact.gap < first.gap);
  Contact beaten = chooseContact(isNearest, first, contact);
  Mask isSecond = isNear & (beaten.gap < second.gap) & (dot(contact.normal, first.normal) < SAME_SURFACE);
  storeContact(&cloth->contacts[0], at, chooseContact(isNearest, contact, first));
  storeContact(&cloth->contacts[1], at, chooseContact(isSecond, beaten, second));
}

static void clearContacts(tbCloth* cloth) {
  for (int i = 0; i < TB_CLOTH_CONTACTS; i++) {
    forEachBlock(at, cloth->slotCount) store(cloth->contacts[i].gap, at, splat(NO_GAP));
  }
}

// Whether a piece that stands still is clear of the sheet's bounds, as most of those that the search finds are.
static bool isOutOfReach(const tbPiece* piece, const tbSubstep* substep, float margin) {
  Vec3 linear = splat3(piece->linearVelocity), angular = splat3(piece->angularVelocity);
  if (anyLane(dot(linear, linear) + dot(angular, angular) > 0.0f)) return false;
  Vec3 gaps = upper3(sub(splat3(piece->low), splat3(substep->high)), sub(splat3(substep->low), splat3(piece->high)));
  return anyLane(maximum(gaps.x, maximum(gaps.y, gaps.z)) > margin);
}

TB_INLINE Real reachOf(const tbCloth* cloth, Vec3 path) {
  return cloth->def.thickness + REACH_MARGIN + (magnitude(path.x) + magnitude(path.y) + magnitude(path.z));
}

// A mesh has many small triangles, each of which is far from most blocks. These bounds are a little wider than the
// test of each lane, so they change no result.
static void boundBlocks(tbCloth* cloth, tbSubstep* substep) {
  Vec3 far = {splat(NO_GAP), splat(NO_GAP), splat(NO_GAP)};
  forEachVertexBlock(at, cloth) {
    Vec3 position = load3(cloth->position, at);
    Real reach = 1.1f * reachOf(cloth, scale(splat(substep->stepSeconds), load3(cloth->velocity, at)));
    Vec3 margin = {reach, reach, reach};
    Mask isFree = isFreeAt(cloth, at);
    tbField3_Set(cloth->scratch, at, lowestLanes(chooseVec3(isFree, sub(position, margin), far)));
    tbField3_Set(cloth->scratch, at + 1, highestLanes(chooseVec3(isFree, add(position, margin), negate(far))));
  }
  substep->hasBlockBounds = true;
}

TB_INLINE bool missesBlock(const tbPiece* piece, tbField3 bounds, int at) {
  return (piece->high.x < bounds.x[at]) | (piece->high.y < bounds.y[at]) | (piece->high.z < bounds.z[at]) |
         (piece->low.x > bounds.x[at + 1]) | (piece->low.y > bounds.y[at + 1]) | (piece->low.z > bounds.z[at + 1]);
}

// The plane of a piece's nearest point can cut a path that the piece itself does not. So the point advances to that
// plane and looks again, until it finds one that it clears or one where it truly lands. The gap is the start's.
TB_INLINE Clearance clearPath(const tbPiece* piece, Vec3 start, Vec3 path, float thickness, Mask isUnsure) {
  Clearance clearance = {splat(NO_GAP), zeroVec3()};
  Real gone = splat(0.0f);
  for (int look = 1;; look++) {
    clearance = chooseClearance(isUnsure, clearPiece(piece, addScaled(start, gone, path)), clearance);
    Real room = clearance.gap - thickness, closing = -dot(clearance.normal, path);
    isUnsure &= (room > 0.1f * thickness) & (closing * (1.0f - gone) > room);
    if (look == MAX_ADVANCES || !anyLane(isUnsure))
      return (Clearance){clearance.gap + gone * closing, clearance.normal};
    gone += zeroUnless(isUnsure, room / closing);
  }
}

static void meetBlock(tbCloth* cloth, tbSubstep* substep, const tbPiece* piece, int at) {
  Vec3 position = load3(cloth->position, at);
  Vec3 surfaceVelocity = add(splat3(piece->linearVelocity), cross(splat3(piece->angularVelocity), position));
  // The piece is where the world's step left it, so the vertex is taken along to see how they stood before.
  Vec3 start = addScaled(position, splat(substep->stepSeconds), surfaceVelocity);
  Vec3 path = scale(splat(substep->stepSeconds), sub(load3(cloth->velocity, at), surfaceVelocity));
  Real reach = reachOf(cloth, path);
  Vec3 gaps = upper3(sub(splat3(piece->low), start), sub(start, splat3(piece->high)));
  Mask isNear = (maximum(gaps.x, maximum(gaps.y, gaps.z)) < reach) & isFreeAt(cloth, at);
  if (!anyLane(isNear)) return;
  Clearance clearance = clearPath(piece, start, path, cloth->def.thickness, isNear);
  isNear &= clearance.gap < reach;
  if (!anyLane(isNear)) return;

  if (!substep->hasContacts) clearContacts(cloth);
  substep->hasContacts = true;
  Real level = dot(clearance.normal, position) + cloth->def.thickness - clearance.gap;
  Vec3 travel = scale(splat(substep->seconds), surfaceVelocity);
  offer(cloth, at, isNear, (Contact){clearance.gap, level, clearance.normal, travel});
}

void TB_WIDE(tbMeetPiece)(tbCloth* cloth, tbSubstep* substep, const tbPiece* piece) {
  if (isOutOfReach(piece, substep, cloth->def.thickness + REACH_MARGIN)) return;
  bool isTriangle = piece->type == tb_trianglePiece;
  if (isTriangle && !substep->hasBlockBounds) boundBlocks(cloth, substep);
  forEachVertexBlock(at, cloth) {
    if (!isTriangle || !missesBlock(piece, cloth->scratch, at)) meetBlock(cloth, substep, piece, at);
  }
}
