// Distances and sweeps between a character's capsule and the obstacles near it.
#include "common/character/walker.h"
#include "geometry/hull.h"
#include "geometry/mesh.h"

// A sweep passes what it would enter by less than this, and less than that part of its length. So it does not catch on
// the edges of a floor's next part, and yet the slowest walk still meets a wall.
#define GRAZE_DEPTH 5e-4
#define GRAZE_SLOPE 0.02
#define ARRIVED 1e-6
// A point this near a face lies on it.
#define ON_FACE 1e-3

enum { MAX_ADVANCES = 32 };

// An upright segment, and all within a radius of it.
typedef struct Capsule {
  Vec3d bottom;
  double length, radius;
} Capsule;

static Capsule capsuleAt(Vec3d feet, double height, double radius) {
  return (Capsule){addScaledD(feet, radius, UP), height - 2.0 * radius, radius};
}

static Capsule ownCapsule(const tbWalker* walker, Vec3d feet) {
  return capsuleAt(feet, walker->self->height, walker->self->radius);
}

static tbBounds boundsOf(Capsule capsule, double margin) {
  double half = 0.5 * capsule.length, reach = capsule.radius + margin;
  return safeBoundsAround(addScaledD(capsule.bottom, half, UP), narrow((Vec3d){reach, half + reach, reach}));
}

// The next obstacle of those kinds within bounds that are covered, or NULL. The cursor starts at zero.
static const tbObstacle* nextObstacle(const tbWalker* walker, const tbBounds* bounds, unsigned kinds, int* cursor) {
  const tbCrowd* crowd = walker->crowd;
  while (*cursor < crowd->obstacles.count) {
    const tbObstacle* obstacle = &crowd->obstacles.items[(*cursor)++];
    if ((kinds >> obstacle->kind & 1) && overlaps(&obstacle->bounds, bounds)) return obstacle;
  }
  return NULL;
}

static tbWalkerTouch touchCharacter(const tbWalker* walker, Capsule capsule, int body) {
  const tbNeighbour* neighbour = &walker->crowd->neighbours.items[body];
  Capsule other = capsuleAt(neighbour->feet, neighbour->height, neighbour->radius);
  Vec3d nearest = other.bottom;
  nearest.y += minD(maxD(capsule.bottom.y - nearest.y, 0.0), other.length);
  Vec3d apart = subD(capsule.bottom, nearest);
  if (apart.y < 0.0) apart.y = minD(apart.y + capsule.length, 0.0);
  double distance = lengthD(apart);
  // Two that were made on one spot have to part somehow.
  Vec3d normal = distance > ARRIVED ? scaleD(1.0 / distance, apart) : (Vec3d){1.0, 0.0, 0.0};
  return (tbWalkerTouch){distance - capsule.radius - other.radius, normal, addScaledD(nearest, other.radius, normal),
                         body, tb_characterObstacle};
}

static tbWalkerTouch touchPlane(Capsule capsule, const tbObstacle* obstacle) {
  tbPlane plane = obstacle->placed.geometry->plane;
  Vec3d normal = tbPlaced_TurnOut(&obstacle->placed, widen(plane.normal));
  Vec3d nearest = addScaledD(capsule.bottom, normal.y < 0.0 ? capsule.length : 0.0, UP);
  double height = dotD(normal, subD(nearest, obstacle->placed.origin)) - (double)plane.offset;
  return (tbWalkerTouch){height - capsule.radius, normal, addScaledD(nearest, -height, normal), obstacle->body,
                         obstacle->kind};
}

static tbWalkerTouch measure(const tbWalker* walker, Capsule capsule, const tbObstacle* obstacle) {
  const tbPlaced* placed = &obstacle->placed;
  if (obstacle->kind == tb_characterObstacle) return touchCharacter(walker, capsule, obstacle->body);
  if (placed->geometry->type == tb_plane) return touchPlane(capsule, obstacle);

  Vec3 corners[TB_BOX_CORNERS];
  tbConvex shape = {{corners, 3}, 0.0};
  if (placed->geometry->type == tb_mesh) {
    tbMesh_GetCorners(placed->geometry->mesh, obstacle->triangle, corners);
  } else {
    shape = tbGetConvex(placed->geometry, corners);
  }
  const Vec3 axis[2] = {zeroVec3(), narrow(tbPlaced_TurnIn(placed, scaleD(capsule.length, UP)))};
  tbSeparation found = tbFindSeparation((tbCloud){axis, 2}, tbPlaced_ToLocal(placed, capsule.bottom), shape.core);
  Vec3d normal = scaleD(-1.0, tbPlaced_TurnOut(placed, found.normal));
  Vec3d point = addScaledD(tbPlaced_ToWorld(placed, found.onB), shape.radius, normal);
  return (tbWalkerTouch){found.distance - capsule.radius - shape.radius, normal, point, obstacle->body, obstacle->kind};
}

static tbWalkerTouch findDeepest(tbWalker* walker, Capsule capsule, unsigned kinds) {
  tbBounds bounds = boundsOf(capsule, 0.0);
  tbWalker_Cover(walker, bounds);
  tbWalkerTouch deepest = {0};
  int cursor = 0;
  for (const tbObstacle* obstacle; (obstacle = nextObstacle(walker, &bounds, kinds, &cursor)) != NULL;) {
    tbWalkerTouch touch = measure(walker, capsule, obstacle);
    if (touch.gap < deepest.gap) deepest = touch;
  }
  return deepest;
}

tbWalkerTouch tbWalker_FindOverlap(tbWalker* walker, Vec3d feet, unsigned kinds) {
  return findDeepest(walker, ownCapsule(walker, feet), kinds);
}

bool tbWalker_IsClear(tbWalker* walker, Vec3d point, double distance) {
  return findDeepest(walker, (Capsule){point, 0.0, distance}, ALL_OBSTACLES).gap == 0.0;
}

int tbWalker_ListTouches(tbWalker* walker, Vec3d feet, tbWalkerTouch touches[MAX_PLANES]) {
  Capsule capsule = ownCapsule(walker, feet);
  tbBounds bounds = boundsOf(capsule, TOUCHING);
  tbWalker_Cover(walker, bounds);
  int count = 0, cursor = 0;
  for (const tbObstacle* obstacle; (obstacle = nextObstacle(walker, &bounds, ALL_OBSTACLES, &cursor)) != NULL;) {
    tbWalkerTouch touch = measure(walker, capsule, obstacle);
    if (touch.gap > TOUCHING || (count == MAX_PLANES && touch.gap >= touches[count - 1].gap)) continue;
    if (count < MAX_PLANES) count++;
    int at = count - 1;
    for (; at > 0 && touches[at - 1].gap > touch.gap; at--) touches[at] = touches[at - 1];
    touches[at] = touch;
  }
  return count;
}

// The gap is a convex function of the way gone, so Newton's steps never overshoot. They go first to where the two
// touch, and then on, to learn whether that is more than a graze.
static double sweepObstacle(const tbWalker* walker, Capsule capsule, Vec3d move, const tbObstacle* obstacle,
                            double graze, tbWalkerTouch* first) {
  Vec3d start = capsule.bottom;
  tbWalkerTouch touch = measure(walker, capsule, obstacle);
  double deepest = minD(touch.gap, 0.0) - graze, gone = 0.0, touchedAt = 1.0;
  for (int advance = 0; advance < MAX_ADVANCES; advance++) {
    double closing = -dotD(touch.normal, move);
    if (closing <= 0.0 || touch.gap - closing * (1.0 - gone) >= deepest) return 1.0;
    if (touchedAt == 1.0) *first = touch;
    if (touchedAt == 1.0 && touch.gap <= ARRIVED) touchedAt = gone;
    if (touch.gap <= deepest + 0.1 * graze) return minD(touchedAt, gone);
    gone += (touch.gap - (touchedAt == 1.0 ? 0.0 : deepest)) / closing;
    capsule.bottom = addScaledD(start, gone, move);
    touch = measure(walker, capsule, obstacle);
  }
  return minD(touchedAt, gone);
}

double tbWalker_Sweep(tbWalker* walker, Vec3d feet, Vec3d move, unsigned kinds, tbWalkerTouch* touch) {
  double distance = lengthD(move), free = 1.0;
  if (distance < ARRIVED) return free;
  double graze = minD(GRAZE_DEPTH, maxD(GRAZE_SLOPE * distance, ARRIVED));
  Capsule capsule = ownCapsule(walker, feet);
  tbBounds bounds = sweep(boundsOf(capsule, -graze), narrow(move));
  tbWalker_Cover(walker, bounds);
  int cursor = 0;
  for (const tbObstacle* obstacle; (obstacle = nextObstacle(walker, &bounds, kinds, &cursor)) != NULL;) {
    tbWalkerTouch first;
    double part = sweepObstacle(walker, capsule, move, obstacle, graze, &first);
    if (part < free || (part == free && part < 1.0 && first.gap < touch->gap)) {
      free = part;
      *touch = first;
    }
  }
  return free;
}

// The most level of the faces that the capsule is in front of.
typedef struct FaceSearch {
  Vec3d towardsCapsule, best;
} FaceSearch;

static void offerFace(FaceSearch* search, const tbPlaced* placed, Vec3 localNormal) {
  Vec3d normal = tbPlaced_TurnOut(placed, widen(localNormal));
  if (normal.y > search->best.y && dotD(normal, search->towardsCapsule) > 0.01) search->best = normal;
}

static void offerFacesAt(FaceSearch* search, const tbObstacle* obstacle, Vec3d point) {
  const tbPlaced* placed = &obstacle->placed;
  const tbGeometry* geometry = placed->geometry;
  Vec3 local = narrow(tbPlaced_ToLocal(placed, point));
  if (geometry->type == tb_mesh) {
    Vec3 normal = geometry->mesh->facets[obstacle->triangle].normal;
    offerFace(search, placed, normal);
    offerFace(search, placed, negate(normal));
  } else if (geometry->type == tb_box) {
    for (int axis = 0; axis < 3; axis++) {
      float along = component(local, axis), depth = component(geometry->box.halfExtents, axis) - fabsf(along);
      if (depth < (float)ON_FACE) offerFace(search, placed, alongAxis(axis, signOf(along)));
    }
  } else if (geometry->type == tb_hull) {
    for (int i = 0; i < geometry->hull->faceCount; i++) {
      tbPlane plane = geometry->hull->faces[i].plane;
      if (plane.offset - dot(plane.normal, local) < (float)ON_FACE) offerFace(search, placed, plane.normal);
    }
  }
}

// Every obstacle is asked, since the triangle that was touched may be a riser and its neighbour the tread.
Vec3d tbWalker_FindSurface(tbWalker* walker, const tbWalkerTouch* touch) {
  FaceSearch search = {touch->normal, touch->normal};
  if (touch->normal.y >= 1.0 - 1e-12) return search.best;
  Capsule spot = {touch->point, 0.0, ON_FACE};
  tbBounds bounds = boundsOf(spot, 0.0);
  tbWalker_Cover(walker, bounds);
  int cursor = 0;
  for (const tbObstacle* obstacle; (obstacle = nextObstacle(walker, &bounds, ALL_OBSTACLES, &cursor)) != NULL;) {
    if (obstacle->kind == tb_characterObstacle) continue;
    FaceSearch offered = search;
    offerFacesAt(&offered, obstacle, touch->point);
    if (offered.best.y > search.best.y + 1e-6 && measure(walker, spot, obstacle).gap <= 0.0) search = offered;
  }
  return search.best;
}
