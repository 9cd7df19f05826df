#include "embedded/collision/covers.h"

// Leaning the normal this far towards the cover's finds the highest point of the feature that is touched.
#define LEAN 0.01f

static bool hides(const tbCovers* covers, const tbCover* cover, const tbSolid* obstacle, Vec3 normal) {
  if (obstacle == cover->obstacle || obstacle->type == tb_planeSolid) return false;
  Vec3 top = tbSolidSupport(obstacle, addScaled(normal, LEAN, cover->plane.normal));
  float rounding = 2e-7f * (fabsf(top.x) + fabsf(top.y) + fabsf(top.z));
  return dot(cover->plane.normal, top) - cover->plane.offset <= covers->tolerance + rounding;
}

const tbCover* tbFindFeatureCover(const tbCovers* covers, const tbSolid* obstacle, Vec3 normal) {
  for (const tbCover* cover = covers->items; cover < covers->items + covers->count; cover++) {
    if (hides(covers, cover, obstacle, normal)) return cover;
  }
  return NULL;
}

const tbCover* tbFindFullCover(const tbCovers* covers, const tbSolid* obstacle) {
  for (const tbCover* cover = covers->items; cover < covers->items + covers->count; cover++) {
    if (hides(covers, cover, obstacle, cover->plane.normal)) return cover;
  }
  return NULL;
}

static bool hasCover(const tbCovers* covers, const tbSolid* obstacle) {
  for (int i = 0; i < covers->count; i++) {
    if (covers->items[i].obstacle == obstacle) return true;
  }
  return false;
}

void tbOfferCover(tbCovers* covers, tbCover cover) {
  if (tbFindFeatureCover(covers, cover.obstacle, cover.plane.normal) != NULL || hasCover(covers, cover.obstacle))
    return;
  int kept = 0, farthest = 0;
  for (int i = 0; i < covers->count; i++) {
    tbCover old = covers->items[i];
    if (hides(covers, &cover, old.obstacle, old.plane.normal)) continue;
    covers->items[kept] = old;
    if (old.gap > covers->items[farthest].gap) farthest = kept;
    kept++;
  }
  covers->hasLostCover |= kept < covers->count;
  covers->count = kept;
  if (kept < TB_MAX_COVERS) {
    covers->items[covers->count++] = cover;
  } else if (cover.gap < covers->items[farthest].gap) {
    covers->items[farthest] = cover;
  }
}
