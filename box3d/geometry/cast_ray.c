// Each function here finds where the ray's whole line enters a solid, which is behind the origin if it starts inside.
#include "geometry/bvh_walk.h"
#include "geometry/cast.h"
#include "geometry/hull.h"
#include "geometry/mesh.h"

typedef struct Line {
  Vec3d origin, direction;
} Line;

// The part of a line that lies behind every plane so far.
typedef struct Span {
  double entry, exit;
} Span;

static Vec3d pointOn(Line line, double distance) {
  return addScaledD(line.origin, distance, line.direction);
}

// Works from the line's nearest point, as the usual quadratic cancels for a small ball far away.
static double enterBall(Line line, double radius) {
  double inverse = 1.0 / dotD(line.direction, line.direction);
  double middle = -dotD(line.origin, line.direction) * inverse;
  Vec3d nearest = pointOn(line, middle);
  double squaredHalfChord = radius * radius - dotD(nearest, nearest);
  return squaredHalfChord < 0.0 ? TB_MISS : middle - sqrt(squaredHalfChord * inverse);
}

static double enterSphere(Line line, double radius, Vec3d* normal) {
  double distance = enterBall(line, radius);
  if (distance != TB_MISS) *normal = pointOn(line, distance);
  return distance;
}

static double enterCapsule(Line line, const tbCapsule* capsule, Vec3d* normal) {
  Vec3d axis = widen(sub(capsule->centerB, capsule->centerA));
  double radius = (double)capsule->radius, squaredLength = dotD(axis, axis);
  if (squaredLength == 0.0) return enterSphere(line, radius, normal);

  // Both are fractions of the axis.
  double height = dotD(line.origin, axis) / squaredLength, climb = dotD(line.direction, axis) / squaredLength;
  Line across = {addScaledD(line.origin, -height, axis), addScaledD(line.direction, -climb, axis)};
  bool meetsFarEnd = climb < 0.0;
  if (dotD(across.direction, across.direction) > 1e-28) {
    double distance = enterSphere(across, radius, normal);
    if (distance == TB_MISS) return TB_MISS;
    height += distance * climb;
    if (height >= 0.0 && height <= 1.0) return distance;
    meetsFarEnd = height > 1.0;
  }
  if (meetsFarEnd) line.origin = subD(line.origin, axis);
  return enterSphere(line, radius, normal);
}

static Span crossSlab(double origin, double direction, double halfWidth) {
  if (direction == 0.0) return fabs(origin) <= halfWidth ? (Span){-TB_MISS, TB_MISS} : (Span){TB_MISS, TB_MISS};
  double toFace = copysign(halfWidth, direction);
  return (Span){(-toFace - origin) / direction, (toFace - origin) / direction};
}

static double enterBox(Line line, Vec3d half, Vec3d* normal) {
  Vec3d o = line.origin, d = line.direction;
  Span x = crossSlab(o.x, d.x, half.x), y = crossSlab(o.y, d.y, half.y), z = crossSlab(o.z, d.z, half.z);
  double entry = maxD(x.entry, maxD(y.entry, z.entry));
  if (entry > minD(x.exit, minD(y.exit, z.exit))) return TB_MISS;
  *normal = entry == x.entry ? (Vec3d){.x = -d.x} : entry == y.entry ? (Vec3d){.y = -d.y} : (Vec3d){.z = -d.z};
  return entry;
}

// Narrows the span to the plane's solid side, and sets the normal if it now enters there.
static void clipSpan(Span* span, Line line, tbPlane plane, Vec3d* normal) {
  Vec3d outward = widen(plane.normal);
  double height = dotD(outward, line.origin) - (double)plane.offset, descent = -dotD(outward, line.direction);
  if (descent == 0.0) {
    if (height > 0.0) span->entry = TB_MISS;
  } else if (descent < 0.0) {
    span->exit = minD(span->exit, height / descent);
  } else if (height / descent > span->entry) {
    span->entry = height / descent;
    *normal = outward;
  }
}

static double enterPlane(Line line, tbPlane plane, Vec3d* normal) {
  Span span = {-TB_MISS, TB_MISS};
  clipSpan(&span, line, plane, normal);
  return span.entry;
}

static double enterHull(Line line, const tbHull* hull, Vec3d* normal) {
  // Rounded planes that meet at a sharp angle can reach past the corners, but the index needs hits within the bounds.
  Vec3d low = widen(hull->bounds.low), half = scaleD(0.5, subD(widen(hull->bounds.high), low));
  double boundsEntry = enterBox((Line){subD(line.origin, addD(low, half)), line.direction}, half, normal);
  if (boundsEntry == TB_MISS) return TB_MISS;

  Span span = {-TB_MISS, TB_MISS};
  for (int face = 0; face < hull->faceCount; face++) {
    clipSpan(&span, line, hull->faces[face].plane, normal);
    if (span.entry > span.exit) return TB_MISS;
  }
  return boundsEntry > span.exit ? TB_MISS : maxD(span.entry, boundsEntry);
}

// The view down a line. A vertex looks the same in it for every triangle that shares it, so no ray slips between
// them (Woop, Benthin and Wald 2013).
typedef struct View {
  Vec3d origin, right, up, ahead;
} View;

static View lookAlong(Line line) {
  Vec3d d = line.direction, right = fabs(d.x) > fabs(d.z) ? (Vec3d){-d.y, d.x, 0.0} : (Vec3d){0.0, -d.z, d.y};
  return (View){line.origin, right, crossD(d, right), scaleD(1.0 / dotD(d, d), d)};
}

static Vec3d project(const View* view, Vec3 vertex) {
  Vec3d offset = subD(widen(vertex), view->origin);
  return (Vec3d){dotD(view->right, offset), dotD(view->up, offset), dotD(view->ahead, offset)};
}

static double crossTriangle(const View* view, const Vec3 corners[3]) {
  Vec3d a = project(view, corners[0]), b = project(view, corners[1]), c = project(view, corners[2]);
  double u = b.x * c.y - b.y * c.x, v = c.x * a.y - c.y * a.x, w = a.x * b.y - a.y * b.x;
  bool isInside = (minD(u, minD(v, w)) >= 0.0) != (maxD(u, maxD(v, w)) <= 0.0); // both hold when seen edge on
  return isInside ? (u * a.z + v * b.z + w * c.z) / (u + v + w) : TB_MISS;
}

static double crossMesh(Line line, const tbMesh* mesh, float reach, bool hitsBacks, Vec3d* normal) {
  View view = lookAlong(line);
  tbSweep sweep;
  tbSweep_Set(&sweep, safeBoundsAround(line.origin, zeroVec3()), narrow(line.direction));
  tbBvhWalk walk;
  tbBvhWalk_Start(&walk, &mesh->bvh);

  double nearest = TB_MISS;
  for (int triangle; (triangle = tbBvhWalk_Next(&walk, &sweep, reach)) != TB_NONE;) {
    Vec3 corners[3];
    tbMesh_GetCorners(mesh, triangle, corners);
    double distance = crossTriangle(&view, corners);
    if (distance < 0.0 || distance >= nearest) continue;
    Vec3d front = areaVector(corners[0], corners[1], corners[2]);
    bool isBack = dotD(front, line.direction) > 0.0;
    if (isBack && !hitsBacks) continue;
    *normal = isBack ? scaleD(-1.0, front) : front;
    nearest = distance;
    reach = minimum(reach, (float)distance);
  }
  return nearest;
}

static double enter(Line line, const tbGeometry* geometry, float reach, Vec3d* normal) {
  switch (geometry->type) {
    case tb_sphere:
      return enterSphere(line, (double)geometry->sphere.radius, normal);
    case tb_capsule:
      return enterCapsule(line, &geometry->capsule, normal);
    case tb_box:
      return enterBox(line, widen(geometry->box.halfExtents), normal);
    case tb_plane:
      return enterPlane(line, geometry->plane, normal);
    case tb_hull:
      return enterHull(line, geometry->hull, normal);
    default:
      return crossMesh(line, geometry->mesh, reach, true, normal);
  }
}

void tbCastRay(Vec3d origin, Vec3d direction, float reach, const tbPlaced* target, tbImpact* impact) {
  Line line = {tbPlaced_ToLocal(target, origin), tbPlaced_TurnIn(target, direction)};
  double distance = enter(line, target->geometry, reach, &impact->normal);
  impact->distance = distance < 0.0 ? TB_MISS : distance;
}

void tbCastRayAtFronts(Vec3d origin, Vec3d direction, float reach, const tbPlaced* target, tbImpact* impact) {
  if (target->geometry->type != tb_mesh) {
    tbCastRay(origin, direction, reach, target, impact);
    return;
  }
  Line line = {tbPlaced_ToLocal(target, origin), tbPlaced_TurnIn(target, direction)};
  impact->distance = crossMesh(line, target->geometry->mesh, reach, false, &impact->normal);
}
