#include "embedded/collision/clusters.h"

// Normals within 0.8 degrees share a cluster; when all are in use, those within 18 degrees.
#define SAME_NORMAL 0.9999f
#define LIKE_NORMAL 0.95f

// NULL if the contact matters less than all of the others.
static tbCluster* findCluster(tbClusters* clusters, const tbSource* source) {
  tbCluster *nearest = NULL, *weakest = clusters->items;
  float best = -INFINITY;
  for (tbCluster* cluster = clusters->items; cluster < clusters->items + clusters->count; cluster++) {
    float agreement = dot(cluster->source.normal, source->normal);
    if (agreement > SAME_NORMAL) return cluster;
    nearest = agreement > best ? cluster : nearest;
    best = maximum(agreement, best);
    weakest = cluster->source.clearance > weakest->source.clearance ? cluster : weakest;
  }
  if (clusters->count < TB_MAX_CLUSTERS) {
    weakest = &clusters->items[clusters->count++];
  } else if (best > LIKE_NORMAL) {
    return nearest;
  } else if (source->clearance >= weakest->source.clearance) {
    return NULL;
  }
  weakest->source = *source;
  weakest->count = 0;
  return weakest;
}

void tbFinishCluster(tbTouch* touch, tbCluster* cluster) {
  touch->normal = cluster->source.normal;
  tbKeepBestPoints(touch, cluster->points, cluster->count, INFINITY);
}

static void makeRoom(tbCluster* cluster) {
  tbTouch touch;
  tbFinishCluster(&touch, cluster);
  for (cluster->count = 0; cluster->count < touch.count; cluster->count++) {
    cluster->points[cluster->count] = touch.points[cluster->count];
  }
}

// Neighbouring triangles find the same point where their shared edge crosses the body's outline.
static void addUnlessRepeat(tbCluster* cluster, tbTouchPoint point) {
  for (tbTouchPoint* old = cluster->points; old < cluster->points + cluster->count; old++) {
    Vec3 between = sub(old->position, point.position);
    if (dot(between, between) > 9.0f * TB_SLOP * TB_SLOP) continue;
    if (point.separation < old->separation) *old = point;
    return;
  }
  if (cluster->count == TB_CLUSTER_POINTS) makeRoom(cluster);
  cluster->points[cluster->count++] = point;
}

void tbAddToClusters(tbClusters* clusters, tbSource source, const tbTouchPoint* points, int count) {
  tbCluster* cluster = findCluster(clusters, &source);
  if (cluster == NULL) return;
  bool leads = cluster->count == 0 || source.clearance < cluster->source.clearance;
  if (leads) cluster->source = source;
  if (clusters->hasOnePoint && !leads) return;
  if (clusters->hasOnePoint) cluster->count = 0;
  for (int i = 0; i < count; i++) addUnlessRepeat(cluster, points[i]);
}
