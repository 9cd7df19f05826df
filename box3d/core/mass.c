#include "core/mass.h"

#include "geometry/hull.h"

// A shape at unit density. Its spread is the mean of r x transpose(r) about its centre.
typedef struct Solid {
  float volume;
  Vec3 center;
  Sym3 spread;
} Solid;

static Sym3 diagonal(float x, float y, float z) {
  return (Sym3){x, y, z, 0.0f, 0.0f, 0.0f};
}

static Solid capsuleSolid(Vec3 a, Vec3 b, float r) {
  float height = length(sub(b, a));
  float tube = TB_PI * r * r * height;
  float caps = 4.0f / 3.0f * TB_PI * r * r * r;
  float volume = tube + caps;
  float across = (tube / 4.0f + caps / 5.0f) / volume * r * r;
  float capsAlong = r * r / 5.0f + height * (height / 4.0f + 3.0f / 8.0f * r);
  float along = tube / volume * height * height / 12.0f + caps / volume * capsAlong;
  Sym3 lengthwise = scaleSym(along - across, outerSquare(normalizeOr(sub(b, a), zeroVec3())));
  return (Solid){volume, lerp(a, b, 0.5f), addSym(diagonal(across, across, across), lengthwise)};
}

static Solid boxSolid(const tbBox* box) {
  Vec3 h = box->halfExtents;
  Sym3 spread = diagonal(h.x * h.x / 3.0f, h.y * h.y / 3.0f, h.z * h.z / 3.0f);
  return (Solid){8.0f * h.x * h.y * h.z, box->frame.position, rotateSym(axesOf(box->frame.rotation), spread)};
}

static Solid solidOf(const tbShapeDef* shape) {
  const tbGeometry* g = &shape->geometry;
  if (shape->isWeightless) return (Solid){0};
  switch (g->type) {
    case tb_sphere:
      return capsuleSolid(g->sphere.center, g->sphere.center, g->sphere.radius);
    case tb_capsule:
      return capsuleSolid(g->capsule.centerA, g->capsule.centerB, g->capsule.radius);
    case tb_box:
      return boxSolid(&g->box);
    case tb_hull:
      return (Solid){g->hull->volume, g->hull->centroid, g->hull->spread};
    default:
      return (Solid){0};
  }
}

static float farthestVertex(Vec3 point, const tbHull* hull) {
  float farthest = 0.0f;
  for (int i = 0; i < hull->vertexCount; i++) farthest = maximum(farthest, length(sub(hull->vertices[i], point)));
  return farthest;
}

float tbFarthestFrom(Vec3 point, const tbGeometry* g) {
  switch (g->type) {
    case tb_sphere:
      return length(sub(g->sphere.center, point)) + g->sphere.radius;
    case tb_capsule:
      return maximum(length(sub(g->capsule.centerA, point)), length(sub(g->capsule.centerB, point))) +
             g->capsule.radius;
    case tb_box:
      return length(
          add(absVec3(unrotate(g->box.frame.rotation, sub(point, g->box.frame.position))), g->box.halfExtents));
    case tb_hull:
      return farthestVertex(point, g->hull);
    default:
      return 0.0f;
  }
}

static Vec3 centroidOf(const tbBodyDef* def, float volume) {
  Vec3 center = zeroVec3();
  for (int i = 0; i < def->shapeCount; i++) {
    Solid solid = solidOf(&def->shapes[i]);
    center = addScaled(center, solid.volume / volume, solid.center);
  }
  return center;
}

static tbSym3 inertiaOf(const tbBodyDef* def, float volume, Vec3 center) {
  Sym3 spread = {0};
  for (int i = 0; i < def->shapeCount; i++) {
    Solid solid = solidOf(&def->shapes[i]);
    Sym3 shifted = addSym(solid.spread, outerSquare(sub(solid.center, center)));
    spread = addSym(spread, scaleSym(solid.volume / volume, shifted));
  }
  Sym3 s = scaleSym(def->properties.mass, spread);
  // A needle's inertia about its own axis would vanish in rounding, and its inverse blow up.
  float least = 2e-5f * (s.xx + s.yy + s.zz);
  return (tbSym3){s.yy + s.zz + least, s.xx + s.zz + least, s.xx + s.yy + least, -s.xy, -s.xz, -s.yz};
}

tbMassData tbComputeMassData(const tbBodyDef* def) {
  tbMassData data = {0};
  if (def->type == tb_dynamicBody) {
    float volume = 0.0f;
    for (int i = 0; i < def->shapeCount; i++) volume += solidOf(&def->shapes[i]).volume;
    data.mass = def->properties.mass;
    data.center = centroidOf(def, volume);
    data.inertia = inertiaOf(def, volume, data.center);
  }
  for (int i = 0; i < def->shapeCount; i++) {
    data.radius = maximum(data.radius, tbFarthestFrom(data.center, &def->shapes[i].geometry));
  }
  return data;
}
