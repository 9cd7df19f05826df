// tbWorld_VisitPieces of api/query.h.
#include "geometry/hull.h"
#include "geometry/mesh.h"
#include "query/scene.h"

typedef struct Visit {
  Vec3 origin;
  tbBounds region; // measured from the origin, as pieces are
  tbPieceVisitor* visitor;
  void* context;
} Visit;

static tbPlane placePlane(tbPlane plane, tbTransform frame) {
  Vec3 normal = rotate(frame.rotation, plane.normal);
  return (tbPlane){normal, plane.offset + dot(normal, frame.position)};
}

static tbCapsule placeRound(Vec3 centerA, Vec3 centerB, float radius, tbTransform frame) {
  return (tbCapsule){transformPoint(frame, centerA), transformPoint(frame, centerB), radius};
}

static void show(const Visit* visit, tbPiece* piece, tbBounds bounds) {
  if (!overlaps(&bounds, &visit->region)) return;
  piece->low = bounds.low;
  piece->high = bounds.high;
  visit->visitor(visit->context, piece);
}

static void showTriangles(const Visit* visit, tbPiece* piece, const tbMesh* mesh, tbTransform frame) {
  Vec3 corners[TB_BOX_CORNERS];
  for (int i = 0; i < TB_BOX_CORNERS; i++)
    corners[i] = unrotate(frame.rotation, sub(boundsCorner(visit->region, i), frame.position));
  tbSweep within;
  tbSweep_Set(&within, boundsOfPoints(corners, TB_BOX_CORNERS), zeroVec3());
  tbBvhWalk walk;
  tbBvhWalk_Start(&walk, &mesh->bvh);
  piece->type = tb_trianglePiece;
  for (int triangle; (triangle = tbBvhWalk_Next(&walk, &within, 0.0f)) != TB_NONE;) {
    for (int i = 0; i < 3; i++)
      piece->corners[i] = transformPoint(frame, mesh->vertices[mesh->triangles[triangle].vertices[i]]);
    show(visit, piece, boundsOfPoints(piece->corners, 3));
  }
}

static void showShape(const Visit* visit, tbPiece* piece, const tbGeometry* geometry, tbTransform frame) {
  tbPlane planes[TB_MAX_HULL_FACES];
  switch (geometry->type) {
    case tb_sphere:
      piece->type = tb_roundPiece;
      piece->round = placeRound(geometry->sphere.center, geometry->sphere.center, geometry->sphere.radius, frame);
      break;
    case tb_capsule:
      piece->type = tb_roundPiece;
      piece->round = placeRound(geometry->capsule.centerA, geometry->capsule.centerB, geometry->capsule.radius, frame);
      break;
    case tb_box:
      piece->type = tb_boxPiece;
      piece->box.frame.position = transformPoint(frame, geometry->box.frame.position);
      piece->box.frame.rotation = compose(frame.rotation, geometry->box.frame.rotation);
      piece->box.halfExtents = geometry->box.halfExtents;
      break;
    case tb_plane:
    case tb_hull:
      piece->type = tb_facetedPiece;
      piece->faces.planes = planes;
      piece->faces.count = geometry->type == tb_hull ? geometry->hull->faceCount : 1;
      for (int i = 0; i < piece->faces.count; i++)
        planes[i] = placePlane(geometry->type == tb_hull ? geometry->hull->faces[i].plane : geometry->plane, frame);
      break;
    default:
      showTriangles(visit, piece, geometry->mesh, frame);
      return;
  }
  tbPlaced placed = tbPlace(geometry, frame);
  show(visit, piece, tbPlaced_GetBounds(&placed));
}

static void showBody(const Visit* visit, const tbWorld* world, int body, uint64_t mask) {
  const tbBodySlot* slot = &world->bodies.items[body];
  tbBodyState state = world->engine->getState(world->backend, body);
  tbTransform frame = {sub(state.transform.position, visit->origin), state.transform.rotation};
  tbPiece piece = {
      .linearVelocity =
          sub(state.linearVelocity, cross(state.angularVelocity, transformPoint(frame, slot->localCenter))),
      .angularVelocity = state.angularVelocity,
  };
  for (int i = 0; i < slot->shapeCount; i++) {
    if (slot->shapes[i].filter.category & mask) showShape(visit, &piece, &slot->shapes[i].geometry, frame);
  }
}

void tbWorld_VisitPieces(tbWorld* world, const tbQueryFilter* filter, tbVec3 origin, tbVec3 low, tbVec3 high,
                         tbPieceVisitor* visitor, void* context) {
  Scene scene = openScene(world, filter, 1);
  Visit visit = {origin, {low, high}, visitor, context};
  // The margin leaves it to `show`, and not to the index and its past, to decide what is near enough.
  Vec3d center = addD(widen(origin), widen(boundsCenter(visit.region)));
  tbBounds searched = inflate(safeBoundsAround(center, scale(0.5f, sub(high, low))), 0.1f);
  tbSearch search;
  tbSearch_Start(&search, scene.index, searched, zeroVec3());
  tbSparseBits* found = &world->queries->found;
  tbSparseBits_Clear(found);
  for (const tbProxy* proxy; (proxy = tbSearch_Next(&search, 0.0f)) != NULL;) {
    if (sees(&scene, proxy)) tbSparseBits_Add(found, proxy->body);
  }
  tbForEachSparseBit(body, found) showBody(&visit, world, body, filter->mask);
}
