// Our hulls as Box3D's. Its builder refuses a tiny hull, and can hang or crash on a slender one or on corners that
// nearly coincide. So it is given a plump copy of moderate size, and the result is squeezed back into shape.
#include "geometry/hull.h"

#include "official/adapter.h"

// Box3D takes at most 127 edges in v0.1.0, and by Euler's formula a hull of 44 corners has at most 126.
enum { SAFE_VERTEX_COUNT = 44 };
// Box3D can drop corners itself to meet a budget, but v0.1.0 sometimes crashes unless the budget is ample.
enum { VERTEX_ROOM = 128 };

#define MIN_HALF_EXTENT 1e-3f // as for Box3D's boxes
#define MIN_SCALE 0.01f       // the most that Box3D will squeeze a hull
// These are shares of the greatest half extent.
#define MIN_ASPECT_RATIO 0.01f
#define LOST_IN_ROUNDING 1e-5f
#define SAME_CORNER 1e-3f

// Its x axis lies along the hull's longest reach, and its z axis along the widest reach from that.
static tbBox boxAround(const tbHull* hull) {
  Vec3 reach = zeroVec3(), width = zeroVec3();
  for (int i = 0; i < hull->vertexCount; i++) {
    Vec3 arm = sub(hull->vertices[i], hull->centroid);
    if (length(arm) > length(reach)) reach = arm;
  }
  Vec3 x = normalizeOr(reach, alongAxis(0, 1.0f));
  for (int i = 0; i < hull->vertexCount; i++) {
    Vec3 across = cross(x, sub(hull->vertices[i], hull->centroid));
    if (length(across) > length(width)) width = across;
  }
  Vec3 y = normalizeOr(subScaled(width, dot(width, x), x), perpendicular(x));
  b3Matrix3 axes = {toB3Vec3(x), toB3Vec3(y), toB3Vec3(cross(x, y))};

  tbBox box = {{hull->centroid, normalizeQuat(fromB3Quat(b3MakeQuatFromMatrix(&axes)))}, zeroVec3()};
  for (int i = 0; i < hull->vertexCount; i++) {
    Vec3 local = unrotate(box.frame.rotation, sub(hull->vertices[i], hull->centroid));
    box.halfExtents = maxVec3(box.halfExtents, absVec3(local));
  }
  return box;
}

// Orders the points so that each is the farthest from all before it. Returns how many are more than `least` apart.
static int spreadOut(b3Vec3* points, int count, float least) {
  for (int placed = 1; placed < count; placed++) {
    int farthest = TB_NONE;
    float greatest = least;
    for (int i = placed; i < count; i++) {
      float gap = INFINITY;
      for (int j = 0; j < placed; j++) gap = minimum(gap, b3Distance(points[i], points[j]));
      if (gap > greatest) farthest = i, greatest = gap;
    }
    if (farthest == TB_NONE) return placed;
    b3Vec3 next = points[farthest];
    points[farthest] = points[placed];
    points[placed] = next;
  }
  return count;
}

static b3Vec3 quotient(Vec3 a, Vec3 b) {
  return (b3Vec3){a.x / b.x, a.y / b.y, a.z / b.z};
}

static Vec3 atLeast(float least, Vec3 v) {
  return maxVec3(v, (Vec3){least, least, least});
}

// The hull in its box's frame, stretched to other half extents. NULL if Box3D refuses it.
static b3HullData* buildStretched(const tbHull* hull, const tbBox* box, Vec3 halfExtents) {
  b3Vec3 points[TB_MAX_HULL_VERTICES], stretch = quotient(halfExtents, box->halfExtents);
  for (int i = 0; i < hull->vertexCount; i++) {
    points[i] = b3Mul(stretch, toB3Vec3(unrotate(box->frame.rotation, sub(hull->vertices[i], box->frame.position))));
  }
  int count = spreadOut(points, hull->vertexCount, SAME_CORNER * halfExtents.x);
  if (count < 4) return NULL;
  b3HullData* whole = b3CreateHull(points, count, VERTEX_ROOM);
  if (whole != NULL || count <= SAFE_VERTEX_COUNT) return whole;
  return b3CreateHull(points, SAFE_VERTEX_COUNT, VERTEX_ROOM);
}

b3HullData* tbOfficial_ConvertHull(const tbHull* hull) {
  tbBox box = boxAround(hull);
  b3Transform frame = toB3Transform(box.frame);
  Vec3 size = atLeast(MIN_HALF_EXTENT, box.halfExtents);
  Vec3 plumpSize = scale(minimum(1.0f / size.x, 1.0f / MIN_SCALE), atLeast(MIN_ASPECT_RATIO * size.x, size));

  bool hasDepth = minimum(box.halfExtents.y, box.halfExtents.z) > LOST_IN_ROUNDING * box.halfExtents.x;
  b3HullData* plump = hasDepth ? buildStretched(hull, &box, plumpSize) : NULL;
  if (plump != NULL) {
    b3HullData* squeezed = b3CloneAndTransformHull(plump, frame, quotient(size, plumpSize));
    b3DestroyHull(plump);
    if (squeezed != NULL) return squeezed;
  }
  b3BoxHull standIn = b3MakeTransformedBoxHull(size.x, size.y, size.z, frame);
  return b3CloneHull(&standIn.base);
}
