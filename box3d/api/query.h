// Casts and overlaps. They see bodies where they are at this moment, and give the same answers on every engine.
#pragma once

#include "api/shape.h"
#include "api/world.h"

#define TB_MAX_HISTORY 1024

typedef struct tbQueryFilter {
  uint64_t mask; // the categories that it sees
  bool seesSensors;
  const tbBodyId* ignored;
  int ignoredCount;
  // Bodies are then where they stood after that step. Those created or destroyed since are not seen.
  int ticksAgo; // at most tbWorld_GetHistoryDepth
} tbQueryFilter;

typedef struct tbRay {
  tbVec3 origin;
  tbVec3 direction; // of unit length
  float maxDistance;
} tbRay;

// Of equally near hits, that with the lowest body index wins.
typedef struct tbHit {
  tbBodyId body; // null for a miss
  tbVec3 point;
  tbVec3 normal; // out of the body that was hit
  float distance;
} tbHit;

// How many ticks back a query can look now.
int tbWorld_GetHistoryDepth(const tbWorld* world);

// The nearest hit of each ray. A ray passes out of a solid that it starts in, and hits both sides of a triangle.
void tbWorld_CastRays(tbWorld* world, const tbQueryFilter* filter, const tbRay* rays, int count, tbHit* hits);

// Moves a sphere, capsule, box or hull from the path's origin. One that starts in an overlap hits at distance 0.
tbHit tbWorld_CastShape(tbWorld* world, const tbQueryFilter* filter, const tbGeometry* geometry, tbQuat rotation,
                        tbRay path);

// The bodies that a sphere, capsule, box or hull overlaps, in order of index. Valid until the next call on the world.
const tbBodyId* tbWorld_Overlap(tbWorld* world, const tbQueryFilter* filter, const tbGeometry* geometry,
                                tbTransform transform, int* count);

typedef enum tbPieceType { tb_roundPiece, tb_boxPiece, tb_facetedPiece, tb_trianglePiece } tbPieceType;

// A convex shape, or one triangle of a mesh, along the world's axes and measured from a point of the caller's choice.
typedef struct tbPiece {
  tbPieceType type;
  union {
    tbCapsule round; // a sphere's two centres are the same
    tbBox box;
    struct {
      const tbPlane* planes; // of a hull, or the one of a plane
      int count;
    } faces;
    tbVec3 corners[3];
  };
  tbVec3 low, high;      // its bounds
  tbVec3 linearVelocity; // that its body has at the caller's point
  tbVec3 angularVelocity;
} tbPiece;

typedef void tbPieceVisitor(void* context, const tbPiece* piece);

// Shows the visitor every piece that may lie between two corners, which are measured from `origin`, in an order that
// depends only on the world's present state. The filter's ticksAgo must be 0, and the visitor must leave the world
// alone.
void tbWorld_VisitPieces(tbWorld* world, const tbQueryFilter* filter, tbVec3 origin, tbVec3 low, tbVec3 high,
                         tbPieceVisitor* visit, void* context);

typedef enum tbDebugLayer {
  tb_debugShapes = 1 << 0,
  tb_debugBounds = 1 << 1,
  tb_debugJoints = 1 << 2,
  tb_debugContacts = 1 << 3,
  tb_allDebugLayers = (1 << 4) - 1,
} tbDebugLayer;

typedef struct tbDebugLine {
  tbVec3 from, to;
  tbVec3 colour; // red, green and blue, from 0 to 1
} tbDebugLine;

// Writes as many lines as there is room for, and returns how many there are in all.
int64_t tbWorld_Draw(tbWorld* world, uint32_t layers, tbDebugLine* lines, int64_t room);
