// Shapes, and the hulls and meshes that they can share.
#pragma once

#include "api/types.h"

#define TB_MAX_HULL_POINTS (1 << 22)
#define TB_MAX_HULL_VERTICES 64
#define TB_MAX_MESH_TRIANGLES (1 << 22)
#define TB_MAX_MESH_VERTICES (3 * TB_MAX_MESH_TRIANGLES)

// Hulls and meshes never change once made, so any number of worlds can use one. Each shape holds a reference, and
// so does the creator until it releases it.
typedef struct tbHull tbHull;
typedef struct tbMesh tbMesh;

// The convex hull of one or more points. One with more than TB_MAX_HULL_VERTICES corners keeps those that matter
// most. Points in a plane, on a line or all together are given a little thickness.
tbHull* tbCreateHull(const tbVec3* points, int count);
// Any thread may release one. The last release frees it.
void tbReleaseHull(tbHull* hull);
float tbHull_GetVolume(const tbHull* hull);
int tbHull_CountTriangles(const tbHull* hull);
// Writes three corners for each triangle of its surface, anticlockwise from outside.
void tbHull_GetTriangles(const tbHull* hull, tbVec3* corners);

// Three indices for each triangle, anticlockwise seen from its solid face. Vertices that coincide are joined, so
// that bodies cross the seams smoothly. Triangles with no area are left out; returns NULL if that leaves none.
tbMesh* tbCreateMesh(const tbVec3* vertices, int vertexCount, const uint32_t* indices, int triangleCount);
void tbReleaseMesh(tbMesh* mesh);

typedef enum tbShapeType { tb_sphere, tb_capsule, tb_box, tb_plane, tb_hull, tb_mesh, tb_shapeTypeCount } tbShapeType;

typedef struct tbSphere {
  tbVec3 center;
  float radius;
} tbSphere;

typedef struct tbCapsule {
  tbVec3 centerA, centerB;
  float radius;
} tbCapsule;

typedef struct tbBox {
  tbTransform frame;
  tbVec3 halfExtents;
} tbBox;

// Solid where dot(normal, point) <= offset.
typedef struct tbPlane {
  tbVec3 normal;
  float offset;
} tbPlane;

// Planes and meshes are for static bodies only. Hulls and meshes lie in the body's frame as they are.
typedef struct tbGeometry {
  tbShapeType type;
  union {
    tbSphere sphere;
    tbCapsule capsule;
    tbBox box;
    tbPlane plane;
    tbHull* hull;
    tbMesh* mesh;
  };
} tbGeometry;

// Two shapes collide when each one's mask holds the other's category, unless they share a non-zero family.
typedef struct tbFilter {
  uint64_t category;
  uint64_t mask;
  int32_t family;
} tbFilter;

typedef struct tbShapeDef {
  tbGeometry geometry; // in the body's frame
  tbFilter filter;
  bool isWeightless;
} tbShapeDef;
