// Seeks the point of the difference B - A that is nearest the origin. Every round must come strictly nearer, so
// rounding can end the search but never make it cycle.
#include "geometry/distance.h"

enum { MAX_ROUNDS = 64 };

// As fractions of the distance and of the simplex's size.
static const double CONVERGED = 1e-14, VANISHED = 1e-14;

typedef struct Simplex {
  Vec3d corners[4];
  int ofB[4]; // the point of B that each corner came from
  int count;
} Simplex;

// A point of a simplex, and its barycentric weights before they are divided by their sum.
typedef struct Nearest {
  Vec3d point;
  double squaredDistance;
  double weights[4];
} Nearest;

static void offer(Nearest* best, Nearest candidate) {
  candidate.squaredDistance = dotD(candidate.point, candidate.point);
  if (candidate.squaredDistance < best->squaredDistance) *best = candidate;
}

// The points here come of cross products, not of the weights, so that they stay square to a large feature however
// near it the origin lies.
static void searchEdge(const Vec3d* corners, int i, int j, Nearest* best) {
  Vec3d a = corners[i], b = corners[j], edge = subD(b, a);
  double weightA = dotD(b, edge), weightB = -dotD(a, edge);
  Nearest nearest = {0};
  if (weightA > 0.0 && weightB > 0.0) {
    nearest.point = scaleD(1.0 / dotD(edge, edge), crossD(edge, crossD(a, edge)));
    nearest.weights[i] = weightA;
    nearest.weights[j] = weightB;
  } else {
    int end = weightB > 0.0 ? j : i;
    nearest.point = corners[end];
    nearest.weights[end] = 1.0;
  }
  offer(best, nearest);
}

// Corner k is the newest. Whatever is nearer than before includes it, so the edge opposite needs no search.
static void searchTriangle(const Vec3d* corners, int i, int j, int k, Nearest* best) {
  Vec3d a = corners[i], b = corners[j], c = corners[k];
  Vec3d normal = crossD(subD(b, a), subD(c, a));
  double weightA = dotD(normal, crossD(b, subD(c, b))), weightB = dotD(normal, crossD(c, subD(a, c)));
  double weightC = dotD(normal, crossD(a, subD(b, a)));
  if (weightA > 0.0 && weightB > 0.0 && weightC > 0.0) {
    Nearest nearest = {.point = scaleD(dotD(normal, a) / dotD(normal, normal), normal)};
    nearest.weights[i] = weightA;
    nearest.weights[j] = weightB;
    nearest.weights[k] = weightC;
    offer(best, nearest);
  }
  if (weightA <= 0.0) searchEdge(corners, j, k, best);
  if (weightB <= 0.0) searchEdge(corners, i, k, best);
}

static double volumeFromOrigin(Vec3d a, Vec3d b, Vec3d c) {
  return dotD(a, crossD(subD(b, a), subD(c, a)));
}

static void searchTetrahedron(const Vec3d* corners, Nearest* best) {
  // The origin is known to lie on the newest corner's side of the old triangle.
  double base = volumeFromOrigin(corners[0], corners[1], corners[2]), side = base < 0.0 ? -1.0 : 1.0;
  Nearest inside = {.weights[3] = side * base};
  bool isInside = true;
  for (int opposite = 0; opposite < 3; opposite++) {
    int i = (opposite + 1) % 3, j = (opposite + 2) % 3;
    inside.weights[opposite] = side * volumeFromOrigin(corners[j], corners[i], corners[3]);
    if (inside.weights[opposite] > 0.0) continue;
    isInside = false;
    searchTriangle(corners, i, j, 3, best);
  }
  if (isInside) offer(best, inside);
}

// Adds a corner and keeps just those that hold the new nearest point. Returns false if that is no nearer.
static bool advance(Simplex* simplex, Vec3d corner, int ofB, Nearest* nearest) {
  int count = simplex->count + 1;
  simplex->corners[count - 1] = corner;
  simplex->ofB[count - 1] = ofB;

  double before = nearest->squaredDistance;
  if (count == 2) searchEdge(simplex->corners, 0, 1, nearest);
  if (count == 3) searchTriangle(simplex->corners, 0, 1, 2, nearest);
  if (count == 4) searchTetrahedron(simplex->corners, nearest);
  if (nearest->squaredDistance == before) return false;

  simplex->count = 0;
  for (int i = 0; i < count; i++) {
    if (nearest->weights[i] == 0.0) continue;
    simplex->corners[simplex->count] = simplex->corners[i];
    simplex->ofB[simplex->count] = simplex->ofB[i];
    nearest->weights[simplex->count++] = nearest->weights[i];
  }
  return true;
}

static bool reachesOrigin(const Simplex* simplex, const Nearest* nearest) {
  double squaredSize = 0.0;
  for (int i = 0; i < simplex->count; i++) squaredSize += dotD(simplex->corners[i], simplex->corners[i]);
  return nearest->squaredDistance <= VANISHED * VANISHED * squaredSize;
}

static Vec3d blendPoints(const Simplex* simplex, const Nearest* nearest, tbCloud b) {
  Vec3d sum = {0};
  double total = 0.0;
  for (int i = 0; i < simplex->count; i++) {
    sum = addScaledD(sum, nearest->weights[i], widen(b.points[simplex->ofB[i]]));
    total += nearest->weights[i];
  }
  return scaleD(1.0 / total, sum);
}

int tbCloud_FindSupport(tbCloud cloud, Vec3d direction) {
  int best = 0;
  double farthest = dotD(widen(cloud.points[0]), direction);
  for (int i = 1; i < cloud.count; i++) {
    double reach = dotD(widen(cloud.points[i]), direction);
    best = reach > farthest ? i : best;
    farthest = reach > farthest ? reach : farthest;
  }
  return best;
}

static Vec3d cornerOf(Vec3 ofA, Vec3d shift, Vec3 ofB) {
  return subD(offsetBetween(ofA, ofB), shift);
}

tbSeparation tbFindSeparation(tbCloud a, Vec3d shift, tbCloud b) {
  Vec3d first = cornerOf(a.points[0], shift, b.points[0]);
  Simplex simplex = {.corners = {first}, .count = 1};
  Nearest nearest = {first, dotD(first, first), {1.0}};
  for (int round = 0; round < MAX_ROUNDS && !reachesOrigin(&simplex, &nearest); round++) {
    int ofA = tbCloud_FindSupport(a, nearest.point), ofB = tbCloud_FindSupport(b, scaleD(-1.0, nearest.point));
    Vec3d corner = cornerOf(a.points[ofA], shift, b.points[ofB]);
    double gain = dotD(nearest.point, subD(simplex.corners[0], corner));
    if (gain <= CONVERGED * nearest.squaredDistance || !advance(&simplex, corner, ofB, &nearest)) break;
  }

  Vec3d onB = blendPoints(&simplex, &nearest, b);
  if (reachesOrigin(&simplex, &nearest)) return (tbSeparation){.onB = onB};
  double distance = sqrt(nearest.squaredDistance);
  return (tbSeparation){distance, onB, scaleD(1.0 / distance, nearest.point)};
}

tbClosest tbFindClosest(tbCloud a, tbCloud b) {
  tbSeparation found = tbFindSeparation(a, (Vec3d){0}, b);
  Vec3d onA = addScaledD(found.onB, -found.distance, found.normal);
  return (tbClosest){(float)found.distance, narrow(onA), narrow(found.onB), narrow(found.normal)};
}
