// Moving freely, along whatever is in the way, and getting out of overlaps.
#include "common/character/walker.h"

enum { MAX_SLIDES = 4, MAX_SEPARATIONS = 4, ESCAPE_TRIES = 16 };

// Shallower overlaps are left alone.
#define OVERLAP_SLOP 1e-5

typedef struct Clip {
  Vec3d original, best;
  const Vec3d* normals;
  int count;
} Clip;

// Each candidate is a projection of the original, so the longest is the nearest.
static void offer(Clip* clip, Vec3d candidate) {
  double slack = 1e-6 * lengthD(clip->original);
  for (int i = 0; i < clip->count; i++) {
    if (dotD(candidate, clip->normals[i]) < -slack) return;
  }
  if (dotD(candidate, candidate) > dotD(clip->best, clip->best)) clip->best = candidate;
}

Vec3d tbClipToPlanes(Vec3d v, const Vec3d* normals, int count) {
  Clip clip = {.original = v, .normals = normals, .count = count};
  offer(&clip, v);
  for (int i = 0; i < count; i++) {
    offer(&clip, addScaledD(v, -dotD(v, normals[i]), normals[i]));
    for (int j = 0; j < i; j++) {
      Vec3d crease = crossD(normals[i], normals[j]);
      double squared = dotD(crease, crease);
      if (squared > 1e-12) offer(&clip, scaleD(dotD(v, crease) / squared, crease));
    }
  }
  return clip.best;
}

Vec3d tbWalker_Deflect(const tbWalker* walker, Vec3d v, const tbBlockers* blockers) {
  Vec3d normals[2 * MAX_PLANES];
  int count = 0;
  for (int i = 0; i < blockers->count; i++) {
    Vec3d normal = normals[count++] = blockers->touches[i].normal;
    if (isWalkable(walker, normal)) {
      // A fall onto a slope must not become a slide down it.
      if (dotD(v, normal) < 0.0) v = alongFloor(v, normal);
    } else if (normal.y > 0.0) {
      // Nor may a run at a steep one become a climb.
      normals[count++] = unitD(level(normal));
    }
  }
  return tbClipToPlanes(v, normals, count);
}

tbBlockers tbWalker_Slide(tbWalker* walker, Vec3d move, unsigned kinds) {
  tbBlockers blockers;
  Vec3d* feet = &walker->self->feet;
  for (blockers.count = 0; blockers.count < MAX_SLIDES; blockers.count++) {
    Vec3d allowed = tbWalker_Deflect(walker, move, &blockers);
    double free = tbWalker_Sweep(walker, *feet, allowed, kinds, &blockers.touches[blockers.count]);
    *feet = addScaledD(*feet, free, allowed);
    if (free == 1.0) break;
    move = scaleD(1.0 - free, move);
  }
  return blockers;
}

// Straight up from a floor, so as not to creep down it, and level from a steep slope, so as not to creep up.
static Vec3d wayOut(const tbWalker* walker, const tbWalkerTouch* overlap) {
  Vec3d normal = overlap->normal;
  Vec3d way = isWalkable(walker, normal) ? UP : isGrounded(walker) && normal.y > 0.0 ? level(normal) : normal;
  return scaleD(-overlap->gap / dotD(way, normal), way);
}

static bool isBuried(const tbWalkerTouch* overlap) {
  return overlap->gap < 0.0 && dotD(overlap->normal, overlap->normal) == 0.0;
}

// The nearest face of an obstacle may be a seam with the next, so this looks for a place that is free of them all.
static bool escape(tbWalker* walker) {
  static const Vec3d ways[] = {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
  tbCharacter* self = walker->self;
  for (int try = 1; try <= ESCAPE_TRIES; try++) {
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
      Vec3d feet = addScaledD(self->feet, 2.0 * self->height * try / ESCAPE_TRIES, ways[i]);
      if (tbWalker_FindOverlap(walker, feet, FIXED_OBSTACLES).gap < -0.5 * self->radius) continue;
      self->feet = feet;
      return true;
    }
  }
  return false;
}

// Returns the velocity of a dynamic body that has shoved it clear, along the shove; or zero.
static Vec3d giveWay(tbWalker* walker) {
  Vec3d* feet = &walker->self->feet;
  Vec3d shove = {0};
  for (int round = 0; round < MAX_SEPARATIONS; round++) {
    tbWalkerTouch overlap = tbWalker_FindOverlap(walker, *feet, PUSHING_OBSTACLES);
    if (overlap.gap > -OVERLAP_SLOP) return shove;
    Vec3d travel = {0};
    if (overlap.kind == tb_movingObstacle) travel = tbTravelOf(walker->world, overlap.body, *feet, walker->seconds);
    // What comes a radius in one step leaves no nearest way out, so the character goes ahead of it.
    bool isOverrun = isBuried(&overlap);
    double distance = lengthD(travel);
    if (isOverrun && !(round == 0 && distance > 0.5 * walker->self->radius && isfinite(distance))) break;
    Vec3d way = isOverrun ? travel : wayOut(walker, &overlap), along = unitD(way);
    if (walker->world->bodies.items[overlap.body].type == tb_dynamicBody && dotD(travel, along) > 0.0) {
      shove = scaleD(dotD(travel, along) / walker->seconds, along);
    }
    tbWalker_Slide(walker, way, FIXED_OBSTACLES);
  }
  return (Vec3d){0};
}

void tbWalker_Separate(tbWalker* walker) {
  Vec3d* feet = &walker->self->feet;
  walker->crowd->neighbours.items[walker->self->body.index].shove = giveWay(walker);
  for (int round = 0; round <= MAX_SEPARATIONS; round++) {
    tbWalkerTouch overlap = tbWalker_FindOverlap(walker, *feet, FIXED_OBSTACLES);
    // Where there is too little room, the floor has the last word.
    if (overlap.gap > -OVERLAP_SLOP || (round == MAX_SEPARATIONS && overlap.normal.y <= 0.0)) break;
    if (!isBuried(&overlap)) {
      *feet = addD(*feet, wayOut(walker, &overlap));
    } else if (!escape(walker)) {
      break;
    }
  }
}
