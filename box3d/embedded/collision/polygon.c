#include "embedded/collision/polygon.h"

// A face turned further than this from the normal is seen too nearly edge on to measure against.
#define MIN_FACING 0.1f

// A point this much higher than the deepest counts for half.
#define HALVING_HEIGHT 0.005f

// Among level points this slope picks the first, so that a resting body keeps the same ones from step to step.
static const Vec3 TIE_SLOPE = {0.0083f, 0.0031f, 0.0046f};

void tbShiftPolygon(tbPolygon* polygon, Vec3 shift) {
  for (int i = 0; i < polygon->count; i++) polygon->points[i] = add(polygon->points[i], shift);
  polygon->plane.offset += dot(polygon->plane.normal, shift);
}

void tbPolygonFromFrame(tbPolygon* polygon, const tbFrame* frame) {
  for (int i = 0; i < polygon->count; i++) polygon->points[i] = fromFrame(frame, polygon->points[i]);
  polygon->plane.normal = mulMat(frame->axes, polygon->plane.normal);
  polygon->plane.offset += dot(polygon->plane.normal, frame->origin);
}

// Keeps the part where the excess is not positive, and returns its number of points.
static int cut(const Vec3* points, const float* excess, int count, Vec3* kept) {
  int keptCount = 0;
  for (int to = 0, from = count - 1; to < count && keptCount + 2 < TB_MAX_POLYGON_POINTS; from = to++) {
    bool isRepeat = count == 2 && to == 0;
    if ((excess[from] > 0.0f) != (excess[to] > 0.0f) && !isRepeat) {
      kept[keptCount++] = lerp(points[from], points[to], excess[from] / (excess[from] - excess[to]));
    }
    if (excess[to] <= 0.0f) kept[keptCount++] = points[to];
  }
  return keptCount;
}

// Adds the points of `other` that lie over the face, where `up` leads away from it.
static void clipToFace(tbPointSet* set, const tbPolygon* face, const tbPolygon* other, Vec3 up, float minGap) {
  Vec3 buffers[2][TB_MAX_POLYGON_POINTS];
  const Vec3* points = other->points;
  int count = other->count, spare = 0;
  for (int to = 0, from = face->count - 1; to < face->count; from = to++) {
    Vec3 outward = cross(sub(face->points[to], face->points[from]), up);
    // The slack keeps the corners of an equal face, stacked squarely, from being cut in two by rounding.
    float limit = dot(outward, face->points[to]) + TB_SLOP * length(outward), excess[TB_MAX_POLYGON_POINTS];
    int outside = 0;
    for (int i = 0; i < count; i++) outside += (excess[i] = dot(outward, points[i]) - limit) > 0.0f;
    if (outside == count) return;
    if (outside == 0) continue;
    count = cut(points, excess, count, buffers[spare]);
    points = buffers[spare];
    spare = 1 - spare;
  }
  float slant = 1.0f / dot(face->plane.normal, up);
  for (int i = 0; i < count; i++) {
    // Within the slack, a steep face would seem to rise past its own edge.
    addPoint(set, points[i], maximum(minGap, slant * (dot(face->plane.normal, points[i]) - face->plane.offset)));
  }
}

void tbTouchPolygons(tbPointSet* set, const tbPolygon* a, const tbPolygon* b, tbAxis axis) {
  Vec3 normal = axis.normal;
  float facingA = dot(a->plane.normal, normal), facingB = -dot(b->plane.normal, normal);
  clearPoints(set);
  if (maximum(facingA, facingB) < MIN_FACING) return;
  if (facingA + 1e-4f >= facingB) {
    clipToFace(set, a, b, normal, axis.gap);
    return;
  }
  clipToFace(set, b, a, negate(normal), axis.gap);
  for (tbTouchPoint* point = set->points; point < set->points + set->count; point++) {
    point->position = addScaled(point->position, point->separation, normal);
  }
}

static float squaredDistanceToSegment(Vec3 point, Vec3 start, Vec3 end) {
  Vec3 offset = sub(point, lerp(start, end, projectOntoSegment(point, start, sub(end, start))));
  return dot(offset, offset);
}

// How much a point would add to those kept: the square of its distance from the first one or two, or the area that
// it adds to the first three.
static float gainOf(const tbTouch* touch, Vec3 point) {
  const tbTouchPoint* kept = touch->points;
  if (touch->count < 3) return squaredDistanceToSegment(point, kept[0].position, kept[touch->count - 1].position);
  Vec3 areas, a = sub(kept[0].position, point), b = sub(kept[1].position, point), c = sub(kept[2].position, point);
  areas = (Vec3){dot(touch->normal, cross(a, b)), dot(touch->normal, cross(b, c)), dot(touch->normal, cross(c, a))};
  return fabsf(areas.x) + fabsf(areas.y) + fabsf(areas.z) - fabsf(areas.x + areas.y + areas.z);
}

static int findDeepest(const tbTouchPoint* points, int count) {
  int deepest = 0;
  float least = INFINITY;
  for (int i = 0; i < count; i++) {
    float height = points[i].separation + dot(TIE_SLOPE, points[i].position);
    deepest = height < least ? i : deepest;
    least = minimum(least, height);
  }
  return deepest;
}

// Starts from the deepest and adds whichever spreads them most, favouring those that are nearer to bearing weight.
static void reduce(tbTouch* touch, const tbTouchPoint* points, int count) {
  touch->points[touch->count++] = points[findDeepest(points, count)];
  float weights[TB_MAX_POLYGON_POINTS];
  for (int i = 0; i < count; i++) {
    float height = maximum(0.0f, points[i].separation - touch->points[0].separation);
    weights[i] = HALVING_HEIGHT / (HALVING_HEIGHT + height);
    weights[i] *= weights[i];
  }
  while (touch->count < TB_MAX_CONTACT_POINTS) {
    int best = TB_NONE;
    float bestGain = 0.0f;
    for (int i = 0; i < count; i++) {
      float gain = gainOf(touch, points[i].position);
      if (gain < 16.0f * TB_SLOP * TB_SLOP || gain * weights[i] <= bestGain) continue;
      bestGain = gain * weights[i];
      best = i;
    }
    if (best == TB_NONE) return;
    touch->points[touch->count++] = points[best];
  }
}

void tbKeepBestPoints(tbTouch* touch, tbTouchPoint* points, int count, float reach) {
  int near = 0;
  for (int i = 0; i < count; i++) {
    points[near] = points[i];
    near += points[i].separation <= reach;
  }
  touch->count = 0;
  if (near > TB_MAX_CONTACT_POINTS) {
    reduce(touch, points, near);
  } else {
    for (; touch->count < near; touch->count++) touch->points[touch->count] = points[touch->count];
  }
}
