// A convex shape against a triangle mesh.
#pragma once

#include "embedded/collision/clusters.h"

typedef struct tbCandidate tbCandidate;

// All zeros is an empty one.
typedef struct tbMeshScratch {
  tbIndexArray found;
  tbArray(tbCandidate) candidates;
} tbMeshScratch;

typedef struct tbMeshTouch {
  tbTouch touch;
  Vec3 shift; // how far the shape has gone when it makes that touch
  int triangle;
} tbMeshTouch;

// Finds where the shape comes within the margin of the mesh's faces as it travels. Returns the number of touches.
int tbCollideMesh(tbMeshTouch touches[TB_MAX_CLUSTERS], const tbPlacedMesh* mesh, const tbSolid* solid, Vec3 travel,
                  float margin, tbMeshScratch* scratch);
