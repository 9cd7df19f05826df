// Gathers the contacts of many triangles into a few, by their normals.
#pragma once

#include "embedded/collision/polygon.h"

#define TB_MAX_CLUSTERS 6
#define TB_CLUSTER_POINTS 24

// Where a contact was found, as it is handed in and handed back.
typedef struct tbSource {
  Vec3 normal;
  Vec3 shift;      // how far the body had been moved along its path
  float clearance; // the gap that would be left at the end of that path; the less, the more the contact matters
  int triangle;
} tbSource;

typedef struct tbCluster {
  tbSource source; // that of the contact that matters most
  int count;
  tbTouchPoint points[TB_CLUSTER_POINTS];
} tbCluster;

typedef struct tbClusters {
  bool hasOnePoint; // a second point would make a sphere trip
  int count;
  tbCluster items[TB_MAX_CLUSTERS];
} tbClusters;

void tbAddToClusters(tbClusters* clusters, tbSource source, const tbTouchPoint* points, int count);
void tbFinishCluster(tbTouch* touch, tbCluster* cluster);
