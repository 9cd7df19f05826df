// Puts a cloud on a grid as fine as its floats, and gives it thickness where it has none.
#include "geometry/hull_builder.h"

// A cloud thinner than FLAT_WIDTH grows by PADDING on each side. Far from the origin, both are MIN_GRID_STEPS.
#define FLAT_WIDTH 1e-4f
#define PADDING 5e-4f
#define MIN_GRID_STEPS 4.0f

// The cloud's extent from a point, then from a line, then from a plane.
typedef struct Frame {
  int rank; // how many of the axes the cloud spreads along
  Vec3d axes[3];
  double widths[3];
} Frame;

static Vec3 snap(Vec3 v) {
  return (Vec3){rintf(v.x), rintf(v.y), rintf(v.z)};
}

static float gridStep(const Vec3* points, int count) {
  Vec3 extent = zeroVec3();
  for (int i = 0; i < count; i++) extent = maxVec3(extent, absVec3(points[i]));
  int exponent;
  frexpf(1.001f * component(extent, largestAxis(extent)) + 4.0f * PADDING, &exponent);
  return ldexpf(1.0f, exponent - 24);
}

static Vec3d offsetFrom(const Frame* frame, Vec3 origin, Vec3 point) {
  Vec3d offset = offsetBetween(origin, point);
  for (int i = 0; i < frame->rank; i++) {
    offset = subD(offset, scaleD(dotD(offset, frame->axes[i]), frame->axes[i]));
  }
  return offset;
}

static Vec3 farthestFrom(const Frame* frame, Vec3 origin, const tbGridCloud* cloud) {
  double weight = frame->rank == 0 ? 0.0 : 0.01 / (frame->widths[0] * frame->widths[0]);
  double best = -HUGE_VAL;
  Vec3 farthest = origin;
  for (const Vec3* point = cloud->points.items; point < cloud->points.items + cloud->points.count; point++) {
    double score = lengthD(offsetFrom(frame, origin, *point));
    if (frame->rank > 0) score *= 1.0 + weight * cornerBonus(*point, cloud);
    if (score <= best) continue;
    best = score;
    farthest = *point;
  }
  return farthest;
}

// Finds one more seed than the frame's rank.
static Frame findSeeds(tbGridCloud* cloud, double leastWidth) {
  Frame frame = {0};
  cloud->seeds[0] = farthestFrom(&frame, cloud->points.items[0], cloud);
  for (; frame.rank < 3; frame.rank++) {
    Vec3 seed = cloud->seeds[frame.rank + 1] = farthestFrom(&frame, cloud->seeds[0], cloud);
    Vec3d offset = offsetFrom(&frame, cloud->seeds[0], seed);
    frame.widths[frame.rank] = lengthD(offset);
    if (frame.widths[frame.rank] < leastWidth) break;
    frame.axes[frame.rank] = unitD(offset);
  }
  return frame;
}

static void extrude(tbGridCloud* cloud, Vec3 offset) {
  int count = cloud->points.count;
  tbResize(cloud->points, 2 * count);
  for (int i = 0; i < count; i++) {
    cloud->points.items[count + i] = add(cloud->points.items[i], offset);
    cloud->points.items[i] = sub(cloud->points.items[i], offset);
  }
}

static void thicken(tbGridCloud* cloud, const Frame* frame, float padding) {
  if (frame->rank < 2) {
    cloud->points.count = frame->rank + 1;
    for (int i = 0; i <= frame->rank; i++) cloud->points.items[i] = cloud->seeds[i];
  }
  Vec3 axes[3];
  axes[0] = frame->rank > 0 ? narrow(frame->axes[0]) : alongAxis(0, 1.0f);
  axes[1] = frame->rank > 1 ? narrow(frame->axes[1]) : perpendicular(axes[0]);
  axes[2] = cross(axes[0], axes[1]);
  for (int i = frame->rank; i < 3; i++) extrude(cloud, snap(scale(padding, axes[i])));
}

tbGridCloud tbSnapCloud(const Vec3* points, int count) {
  tbGridCloud cloud = {.step = gridStep(points, count)};
  tbResize(cloud.points, count);
  for (int i = 0; i < count; i++) cloud.points.items[i] = snap(scale(1.0f / cloud.step, points[i]));

  Frame frame = findSeeds(&cloud, (double)maximum(FLAT_WIDTH / cloud.step, MIN_GRID_STEPS));
  if (frame.rank < 3) {
    thicken(&cloud, &frame, maximum(PADDING / cloud.step, MIN_GRID_STEPS));
    frame = findSeeds(&cloud, 0.0);
  }
  if (dotD(crossD(frame.axes[0], frame.axes[1]), frame.axes[2]) > 0.0) {
    Vec3 first = cloud.seeds[0];
    cloud.seeds[0] = cloud.seeds[1];
    cloud.seeds[1] = first;
  }
  // Above the grid's own noise, where the cloud is thick enough to allow that.
  double width = fmin(frame.widths[1], frame.widths[2]);
  cloud.tolerance = fmin(fmax((double)MIN_GRID_STEPS, 1e-4 * width), 5e-3 * width);
  return cloud;
}
