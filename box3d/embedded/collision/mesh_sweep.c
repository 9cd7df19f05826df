// Each triangle near the shape's path is met where the shape would reach it. Contacts with faces come first, and
// their covers (covers.h) then hide the edges and corners that the shape cannot really touch.
#include "embedded/collision/mesh_sweep.h"

#include "embedded/collision/covers.h"
#include "embedded/collision/mover.h"

// Down to this depth, a shape whose lowest point is over a face is resting on that face.
#define SHALLOW 0.005f

enum { MAX_ADVANCES = 12 };

typedef enum Status {
  unexamined,
  missed,
  touched,  // `nearest` is a contact that the surface really has
  faceOnly, // an edge or corner is nearest, but it is flat, concave or turned another way
} Status;

// A triangle in the mover's frame, as it lies before the mover travels.
struct tbCandidate {
  tbSolid solid;
  tbPlane plane;
  float planeGap;
  int triangle;
  const tbFacet* facet;
  Status status;
  float time; // at which `nearest` holds
  tbNearest nearest;
};

// In the mover's frame.
typedef struct Sweep {
  const tbMover* mover;
  const tbMesh* mesh;
  tbFrame meshFrame; // where the mover lies, as the mesh sees it
  Vec3 travel;
  float margin;
  tbCovers covers;
  tbClusters clusters;
} Sweep;

static float closingAlong(const Sweep* s, Vec3 normal) {
  return maximum(0.0f, -dot(normal, s->travel));
}

// Returns false for a triangle that faces away from the mover or stays out of its reach.
static bool prepare(tbCandidate* c, const Sweep* s, const tbBounds* reach, int triangle) {
  const tbFrame* frame = &s->meshFrame;
  const uint32_t* vertices = s->mesh->triangles[triangle].vertices;
  c->facet = &s->mesh->facets[triangle];
  // From the mesh's own normal, which far corners would only blur.
  c->plane.normal = mulTransposed(frame->axes, c->facet->normal);
  c->plane.offset = dot(c->facet->normal, sub(s->mesh->vertices[vertices[0]], frame->origin));
  if (heightOver(c->plane, s->mover->center) < 0.0f) return false;
  for (int k = 0; k < 3; k++) c->solid.triangle[k] = intoFrame(frame, s->mesh->vertices[vertices[k]]);
  tbBounds bounds = boundsOfPoints(c->solid.triangle, 3);
  if (!overlaps(&bounds, reach)) return false;

  Vec3 lowest = lowestPoint(s->mover, c->plane.normal);
  c->planeGap = heightOver(c->plane, lowest);
  if (c->planeGap > s->margin + closingAlong(s, c->plane.normal)) return false;
  c->solid.type = tb_triangleSolid;
  c->triangle = triangle;
  c->time = meetingTime(c->planeGap, c->plane.normal, s->travel);
  Vec3 shift = scale(c->time, s->travel);
  c->nearest = (tbNearest){{c->plane.normal, c->planeGap + dot(c->plane.normal, shift)}, 0, lowest};
  bool isOnFace = c->planeGap > -SHALLOW && tbIsOverTriangle(c->solid.triangle, c->plane.normal, add(lowest, shift));
  c->status = isOnFace ? touched : unexamined;
  return true;
}

static void gatherCandidates(const Sweep* s, tbMeshScratch* scratch) {
  tbBounds reach = sweep(inflate(s->mover->bounds, s->margin), s->travel);
  tbBounds query = sweep(inflate(tbBoundsFromFrame(&s->meshFrame, s->mover->bounds), s->margin),
                         mulMat(s->meshFrame.axes, s->travel));
  scratch->found.count = scratch->candidates.count = 0;
  tbBvh_Query(&s->mesh->bvh, &query, &scratch->found);
  for (int i = 0; i < scratch->found.count; i++) {
    if (!prepare(tbAppend(scratch->candidates), s, &reach, scratch->found.items[i])) scratch->candidates.count--;
  }
}

// As the mover sees it after that share of its travel.
static void getTriangle(tbPolygon* polygon, const Sweep* s, const tbCandidate* c, float time) {
  setTriangle(polygon, c->solid.triangle, c->plane);
  if (time > 0.0f) tbShiftPolygon(polygon, scale(-time, s->travel));
}

// Conservative advancement (Mirtich), until the two touch or some plane keeps them apart for the rest of the travel.
// Returns false if the mover goes by.
static bool advance(tbCandidate* c, const Sweep* s) {
  float distance = length(s->travel);
  c->time = 0.0f;
  for (int round = 0;; round++) {
    tbPolygon triangle;
    getTriangle(&triangle, s, c, c->time);
    c->nearest = tbFindNearest(s->mover, &triangle, s->margin + (1.0f - c->time) * distance);
    float gap = c->nearest.axis.gap, closing = closingAlong(s, c->nearest.axis.normal);
    if (c->time > 0.0f && closing == 0.0f) return false;
    if (gap >= (1.0f - c->time) * closing) return gap - (1.0f - c->time) * closing <= s->margin;
    if (gap <= 0.5f * TB_SLOP || round == MAX_ADVANCES) return true;
    c->time += gap / closing;
  }
}

// Whether the surface has that normal at the edge or corner of the triangle that lies farthest along it.
static bool hasNormal(const tbCandidate* c, Vec3 normal) {
  const Vec3* corners = c->solid.triangle;
  int top = farthestCorner(corners, normal);
  float turn = length(sub(normal, c->plane.normal));
  if (turn > TB_SPREAD_UNIT * (float)c->facet->spreads[top]) return false;
  for (int step = 1; step < 3; step++) {
    int other = (top + step) % 3;
    Vec3 side = sub(corners[top], corners[other]);
    bool isOnSide = dot(normal, side) < 1e-3f * turn * length(side);
    if (isOnSide && !isSharpEdge(c->facet, step == 1 ? top : other)) return false;
  }
  return true;
}

static bool hasSharpCorner(const tbFacet* facet) {
  return (facet->spreads[0] | facet->spreads[1] | facet->spreads[2]) != 0;
}

static Status examine(tbCandidate* c, const Sweep* s) {
  if (c->planeGap > -SHALLOW && !hasSharpCorner(c->facet)) return faceOnly;
  if (!advance(c, s)) return missed;
  if (c->nearest.vertices == 0) return touched;
  Vec3 normal = c->nearest.axis.normal;
  if (dot(normal, c->plane.normal) > -0.05f && hasNormal(c, normal)) return touched;
  // A tall shape that only brushes a ledge's side has not sunk into its top.
  bool hasSunk =
      c->nearest.axis.gap < (hasSharpCorner(c->facet) ? -SHALLOW : 0.0f) && dot(normal, c->plane.normal) > -0.05f;
  return c->planeGap > -SHALLOW || hasSunk ? faceOnly : missed;
}

static float gapAtStart(const Sweep* s, const tbCandidate* c) {
  return c->nearest.axis.gap - c->time * dot(c->nearest.axis.normal, s->travel);
}

static void offerCover(Sweep* s, const tbCandidate* c) {
  Vec3 normal = c->nearest.axis.normal;
  tbPlane plane = c->plane;
  if (c->nearest.vertices != 0) plane = (tbPlane){normal, dot(normal, tbSolidSupport(&c->solid, normal))};
  tbOfferCover(&s->covers, (tbCover){plane, gapAtStart(s, c), &c->solid});
}

static void offerCovers(Sweep* s, const tbCandidate* first, const tbCandidate* end) {
  for (const tbCandidate* c = first; c < end; c++) {
    if (c->status == touched) offerCover(s, c);
  }
}

// Takes points that were found at that time, and keeps those that can come within the margin.
static void keepPoints(Sweep* s, const tbCandidate* c, tbPointSet* set, Vec3 normal, float time) {
  float along = dot(normal, s->travel), closing = maximum(0.0f, -along), gap = set->deepest - time * along;
  if (gap > s->margin + closing) return;
  int count = 0;
  for (int i = 0; i < set->count; i++) {
    float separation = set->points[i].separation - time * along;
    set->points[count] = (tbTouchPoint){set->points[i].position, separation};
    count += separation <= s->margin + closing;
  }
  tbSource source = {normal, scale(time, s->travel), gap - closing, c->triangle};
  tbAddToClusters(&s->clusters, source, set->points, count);
}

// Measures to the triangle's face at that time, along an axis whose gap is that at the start.
static void touchFace(Sweep* s, const tbCandidate* c, tbAxis axis, float time) {
  tbPolygon triangle, underside;
  tbPointSet set;
  Vec3 normal = axis.normal;
  getTriangle(&triangle, s, c, time);
  tbGetUnderside(&underside, s->mover, normal);
  tbTouchPolygons(&set, &triangle, &underside, (tbAxis){normal, axis.gap + time * dot(normal, s->travel)});
  if (set.count > 0) keepPoints(s, c, &set, normal, time);
}

static void touchNearest(Sweep* s, const tbCandidate* c) {
  const tbNearest* nearest = &c->nearest;
  const tbHull* hull = s->mover->hull;
  Vec3 normal = nearest->axis.normal;
  tbPointSet set;
  clearPoints(&set);
  if (!isSphere(s->mover)) {
    tbPolygon triangle, underside;
    getTriangle(&triangle, s, c, c->time);
    if (hull != NULL && nearest->vertices != 0) {
      tbGetFace(&underside, hull, tbFaceAround(hull, nearest->vertices, negate(normal)));
    } else {
      tbGetUnderside(&underside, s->mover, normal);
    }
    tbTouchPolygons(&set, &triangle, &underside, nearest->axis);
  }
  // Clipping finds nothing at a capsule's end, or where two sharp edges or corners meet.
  bool isLone = hull == NULL ? set.deepest > nearest->axis.gap + TB_SLOP
                             : set.count == 0 && nearest->vertices != 0 && nearest->axis.gap < TB_SLOP;
  if (isLone) addPoint(&set, nearest->point, nearest->axis.gap);
  if (set.count > 0) keepPoints(s, c, &set, normal, c->time);
}

static void touchCandidate(Sweep* s, tbCandidate* c) {
  const tbCover* fullCover = tbFindFullCover(&s->covers, &c->solid);
  if (fullCover != NULL) {
    // It may still bear the part of the mover that is over it.
    bool mayBear =
        (!isSphere(s->mover) || c->status == touched) && dot(fullCover->plane.normal, c->plane.normal) > 0.5f;
    tbAxis axis = {fullCover->plane.normal, fullCover->gap};
    if (mayBear) touchFace(s, c, axis, meetingTime(axis.gap, axis.normal, s->travel));
    return;
  }
  if (c->status == unexamined) c->status = examine(c, s);
  if (c->status == missed) return;
  if (c->status == touched && tbFindFeatureCover(&s->covers, &c->solid, c->nearest.axis.normal) == NULL) {
    touchNearest(s, c);
  } else if (c->status == faceOnly || c->planeGap > -SHALLOW) {
    touchFace(s, c, (tbAxis){c->plane.normal, c->planeGap}, climbingTime(c->planeGap, c->plane.normal, s->travel));
  }
}

static void sweepTriangles(Sweep* s, tbMeshScratch* scratch) {
  gatherCandidates(s, scratch);
  if (scratch->candidates.count == 0) return;
  startCovers(&s->covers, s->meshFrame.origin);
  tbCandidate *first = scratch->candidates.items, *end = first + scratch->candidates.count;
  offerCovers(s, first, end);
  for (tbCandidate* c = first; c < end; c++) {
    if (c->status != unexamined || tbFindFullCover(&s->covers, &c->solid) != NULL) continue;
    c->status = examine(c, s);
    if (c->status == touched) offerCover(s, c);
  }
  if (s->covers.hasLostCover) offerCovers(s, first, end);
  for (tbCandidate* c = first; c < end; c++) touchCandidate(s, c);
}

// A cluster's points are kept as they lie before the mover travels.
static tbMeshTouch finish(tbCluster* cluster, const tbFrame* frame) {
  tbMeshTouch result = {.shift = mulMat(frame->axes, cluster->source.shift), .triangle = cluster->source.triangle};
  tbTouch* touch = &result.touch;
  tbFinishCluster(touch, cluster);
  for (int i = 0; i < touch->count; i++) touch->points[i].separation += dot(touch->normal, cluster->source.shift);
  touchFromFrame(touch, &(tbFrame){add(frame->origin, result.shift), frame->axes});
  return result;
}

int tbCollideMesh(tbMeshTouch touches[TB_MAX_CLUSTERS], const tbPlacedMesh* mesh, const tbSolid* solid, Vec3 travel,
                  float margin, tbMeshScratch* scratch) {
  tbMover mover;
  tbMakeMover(&mover, solid);
  Sweep s;
  s.mover = &mover;
  s.mesh = mesh->mesh;
  s.meshFrame = relativeFrame(&mesh->frame, &mover.frame);
  s.travel = mulTransposed(mover.frame.axes, travel);
  s.margin = margin;
  s.clusters.hasOnePoint = isSphere(&mover);
  s.clusters.count = 0;
  sweepTriangles(&s, scratch);

  for (int i = 0; i < s.clusters.count; i++) {
    touches[i] = finish(&s.clusters.items[i], &mover.frame);
  }
  return s.clusters.count;
}
