// Smooths the seams between separate shapes of the scenery, by the rule that a mesh applies to its own triangles.
#include "embedded/collision/covers.h"
#include "embedded/collision/mover.h"
#include "embedded/narrow.h"

// Normals this close belong to one surface, or to two that differ too little to be felt.
#define SAME_NORMAL 0.999999f

// How much deeper than under its cover a body may be found in the face that replaces a ghost.
#define EXTRA_DEPTH 0.005f

// Normals this opposed push a body that is sunk in a seam from one side to the other.
#define OPPOSITE_NORMAL -0.99f

// The capsules of a limb overlap, and if each hid the other's contacts in turn, what rests on them would never sleep.
static bool isWithScenery(const tbPatch* patch) {
  return isScenery(patch->a.body, patch->a.shape);
}

// Pieces that move against each other form no seam.
static bool keepsPaceWith(const tbPatch* patch, const tbBody* scenery) {
  const tbBody* body = patch->a.body;
  if (!isWithScenery(patch)) return false;
  return body == scenery || (body->turn == 0.0f && scenery->turn == 0.0f && isZero(sub(body->travel, scenery->travel)));
}

// The first patch with scenery, if there is another that could be a ghost beside it.
static const tbPatch* findSeam(const tbNarrowScratch* scratch) {
  const tbPatch* first = NULL;
  bool hasOtherShape = false, hasOtherNormal = false;
  for (const tbPatch* patch = scratch->patches.items; patch < scratch->patches.items + scratch->patches.count;
       patch++) {
    if (!keepsPaceWith(patch, (first == NULL ? patch : first)->a.body)) continue;
    if (first == NULL) first = patch;
    hasOtherShape |= patch->a.shape != first->a.shape;
    hasOtherNormal |= dot(patch->normal, first->normal) < SAME_NORMAL;
  }
  return hasOtherShape && hasOtherNormal ? first : NULL;
}

static tbSolid obstacleOf(const tbPatch* patch) {
  const tbSolid* solid = &patch->a.shape->solid;
  if (solid->type != tb_meshSolid) return *solid;
  tbSolid piece = {.type = tb_triangleSolid};
  const uint32_t* vertices = solid->mesh.mesh->triangles[patch->triangle].vertices;
  for (int k = 0; k < 3; k++)
    piece.triangle[k] = fromFrame(&solid->mesh.frame, solid->mesh.mesh->vertices[vertices[k]]);
  return piece;
}

// A patch is no cover if the body hangs over its obstacle's edge and down past its plane.
static void offerCover(tbCovers* covers, const tbPatch* patch, const tbSolid* obstacle, tbSide b) {
  Vec3 normal = patch->normal;
  tbPlane plane = obstacle->type == tb_planeSolid ? obstacle->plane
                                                  : (tbPlane){normal, dot(normal, tbSolidSupport(obstacle, normal))};
  float gap = heightOver(plane, tbSolidSupport(&b.shape->solid, negate(normal)));
  if (gap >= minimum(leastSeparation(patch), 0.0f) - EXTRA_DEPTH) tbOfferCover(covers, (tbCover){plane, gap, obstacle});
}

// Returns false for an obstacle that has no faces.
static bool getFaceToward(tbPolygon* face, const tbPatch* patch, const tbSolid* obstacle, Vec3 direction) {
  if (obstacle->type == tb_capsuleSolid) return false;
  if (obstacle->type == tb_triangleSolid) {
    const tbPlacedMesh* mesh = &patch->a.shape->solid.mesh;
    Vec3 normal = mulMat(mesh->frame.axes, mesh->mesh->facets[patch->triangle].normal);
    setTriangle(face, obstacle->triangle, (tbPlane){normal, dot(normal, obstacle->triangle[0])});
    return true;
  }
  tbBoxHull boxHull;
  tbPlacedHull placed = tbAsHull(obstacle, &boxHull);
  tbGetFace(face, placed.hull, tbFarthestFace(placed.hull, mulTransposed(placed.frame.axes, direction)));
  tbPolygonFromFrame(face, &placed.frame);
  return true;
}

static bool isWedged(const tbPatch* patch, const tbCover* cover, const tbSolid* obstacle) {
  return (obstacle->type == tb_boxSolid || obstacle->type == tb_hullSolid) &&
         dot(patch->normal, cover->plane.normal) < OPPOSITE_NORMAL && leastSeparation(patch) < -EXTRA_DEPTH;
}

// The normal of the nearest face that does not lead into a cover.
static Vec3 findWayOut(const tbCovers* covers, const tbSolid* obstacle, const tbSolid* body) {
  tbBoxHull boxHull;
  tbPlacedHull placed = tbAsHull(obstacle, &boxHull);
  Vec3 best = zeroVec3();
  float bestGap = -INFINITY;
  for (int i = 0; i < placed.hull->faceCount; i++) {
    Vec3 normal = mulMat(placed.frame.axes, placed.hull->faces[i].plane.normal);
    float gap = dot(normal, sub(tbSolidSupport(body, negate(normal)), tbSolidSupport(obstacle, normal)));
    if (gap <= bestGap || tbFindFeatureCover(covers, obstacle, normal) != NULL) continue;
    best = normal;
    bestGap = gap;
  }
  return best;
}

// The body may yet meet the obstacle's open face: the top of the next tile, or the slope of a ramp.
static void replaceGhost(tbPatch* patch, const tbCovers* covers, const tbCover* cover, const tbSolid* obstacle,
                         tbSide b) {
  const tbCover* fullCover = tbFindFullCover(covers, obstacle);
  Vec3 open = fullCover != NULL ? fullCover->plane.normal : add(cover->plane.normal, patch->normal);
  bool isSunk = fullCover == NULL && isWedged(patch, cover, obstacle);
  if (isSunk) open = findWayOut(covers, obstacle, &b.shape->solid);
  patch->pointCount = 0;
  tbPolygon face, underside;
  if (!getFaceToward(&face, patch, obstacle, open)) return;
  Vec3 normal = fullCover != NULL ? fullCover->plane.normal : face.plane.normal;
  if (dot(normal, face.plane.normal) < 0.5f) return;

  tbMover mover;
  tbMakeMover(&mover, &b.shape->solid);
  Vec3 travel = tbTravelPast(patch->a, b);
  float gap =
      fullCover != NULL ? fullCover->gap : heightOver(face.plane, tbSolidSupport(&b.shape->solid, negate(normal)));
  if (!isSunk && gap < minimum(cover->gap, 0.0f) - EXTRA_DEPTH) return;
  Vec3 shift = scale(fullCover != NULL ? meetingTime(gap, normal, travel) : climbingTime(gap, normal, travel), travel);
  tbGetUnderside(&underside, &mover, mulTransposed(mover.frame.axes, normal));
  tbPolygonFromFrame(&underside, &(tbFrame){add(mover.frame.origin, shift), mover.frame.axes});
  tbPointSet set;
  tbTouchPolygons(&set, &face, &underside, (tbAxis){normal, gap + dot(normal, shift)});
  tbTouch touch = {.normal = normal};
  tbKeepBestPoints(&touch, set.points, set.count, tbMarginBetween(patch->a, b) + length(travel));
  tbFillPatch(patch, &touch, b, shift);
}

static void offerCovers(tbCovers* covers, tbNarrowScratch* scratch, const tbBody* scenery, tbSide b) {
  for (int i = 0; i < scratch->patches.count; i++) {
    const tbPatch* patch = &scratch->patches.items[i];
    if (!keepsPaceWith(patch, scenery)) continue;
    scratch->obstacles.items[i] = obstacleOf(patch);
    offerCover(covers, patch, &scratch->obstacles.items[i], b);
  }
}

void tbHideSeams(tbNarrowScratch* scratch, tbSide b) {
  const tbPatch* first = findSeam(scratch);
  if (first == NULL) return;
  tbResize(scratch->obstacles, scratch->patches.count);
  tbCovers covers;
  startCovers(&covers, b.body->motion.center);
  offerCovers(&covers, scratch, first->a.body, b);
  if (covers.hasLostCover) offerCovers(&covers, scratch, first->a.body, b);

  for (int i = 0; i < scratch->patches.count; i++) {
    tbPatch* patch = &scratch->patches.items[i];
    if (!keepsPaceWith(patch, first->a.body)) continue;
    const tbCover* cover = tbFindFeatureCover(&covers, &scratch->obstacles.items[i], patch->normal);
    if (cover == NULL || dot(cover->plane.normal, patch->normal) >= SAME_NORMAL) continue;
    replaceGhost(patch, &covers, cover, &scratch->obstacles.items[i], b);
  }
}
