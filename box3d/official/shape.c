// Our shapes as Box3D's.
#include "geometry/hull.h"
#include "geometry/mesh.h"
#include "official/adapter.h"

// Box3D has no plane, so a slab stands in for one. A wider slab would cost precision, and a
// thicker one would multiply rolling resistance, which Box3D scales by the larger shape.
#define SLAB_HALF_WIDTH 500.0f
#define SLAB_HALF_DEPTH 0.5f

static b3Filter toB3Filter(tbFilter filter) {
  return (b3Filter){filter.category, filter.mask, -filter.family};
}

static b3SurfaceMaterial materialOf(const tbBodyProperties* properties) {
  b3SurfaceMaterial material = b3DefaultSurfaceMaterial();
  material.friction = properties->friction;
  material.restitution = properties->restitution;
  material.rollingResistance = properties->rollingResistance;
  return material;
}

static b3ShapeId createBox(b3BodyId body, const b3ShapeDef* def, Vec3 halfExtents, b3Transform frame) {
  b3BoxHull box = b3MakeTransformedBoxHull(halfExtents.x, halfExtents.y, halfExtents.z, frame);
  return b3CreateHullShape(body, def, &box.base);
}

static b3ShapeId createSlab(b3BodyId body, const b3ShapeDef* def, tbPlane plane) {
  b3Vec3 normal = toB3Vec3(plane.normal);
  b3Transform frame = {b3MulSV(plane.offset - SLAB_HALF_DEPTH, normal),
                       b3ComputeQuatBetweenUnitVectors((b3Vec3){0.0f, 1.0f, 0.0f}, normal)};
  return createBox(body, def, (Vec3){SLAB_HALF_WIDTH, SLAB_HALF_DEPTH, SLAB_HALF_WIDTH}, frame);
}

static b3ShapeId createCapsule(b3BodyId body, const b3ShapeDef* def, tbCapsule capsule) {
  b3Vec3 a = toB3Vec3(capsule.centerA), b = toB3Vec3(capsule.centerB);
  // Box3D asks for a sphere in place of a very short capsule.
  if (b3Distance(a, b) <= B3_LINEAR_SLOP) {
    return b3CreateSphereShape(body, def, &(b3Sphere){b3Lerp(a, b, 0.5f), capsule.radius});
  }
  return b3CreateCapsuleShape(body, def, &(b3Capsule){a, b, capsule.radius});
}

static void* makeHullTwin(const tbShared* shared) {
  return tbOfficial_ConvertHull((const tbHull*)shared);
}

static void destroyHullTwin(void* twin) {
  b3DestroyHull(twin);
}

// Our mesh has joined its vertices already, which is all that Box3D needs to find the shared edges.
static void* makeMeshTwin(const tbShared* shared) {
  const tbMesh* mesh = (const tbMesh*)shared;
  b3MeshDef def = {
      .vertices = (b3Vec3*)mesh->vertices,
      .indices = (int32_t*)mesh->triangles,
      .vertexCount = mesh->vertexCount,
      .triangleCount = mesh->triangleCount,
      .identifyEdges = true,
  };
  return b3CreateMesh(&def, NULL, 0);
}

static void destroyMeshTwin(void* twin) {
  b3DestroyMesh(twin);
}

// NULL where Box3D refuses the shape. A large mesh takes seconds to make, so the lock is not held for that.
static void* twinOf(tbShared* shared, void* (*make)(const tbShared*), void (*destroy)(void*)) {
  tbOfficial_Lock();
  void* twin = shared->twin;
  tbOfficial_Unlock();
  if (twin != NULL) return twin;

  void* made = make(shared);
  tbOfficial_Lock();
  if (shared->twin == NULL) shared->twin = made;
  shared->destroyTwin = destroy;
  twin = shared->twin;
  tbOfficial_Unlock();
  if (made != NULL && made != twin) destroy(made);
  return twin;
}

static b3ShapeId createHull(b3BodyId body, const b3ShapeDef* def, tbHull* hull) {
  return b3CreateHullShape(body, def, twinOf(&hull->shared, makeHullTwin, destroyHullTwin));
}

static b3ShapeId createMesh(b3BodyId body, const b3ShapeDef* def, tbMesh* mesh) {
  const b3MeshData* twin = twinOf(&mesh->shared, makeMeshTwin, destroyMeshTwin);
  return twin != NULL ? b3CreateMeshShape(body, def, twin, b3Vec3_one) : b3_nullShapeId;
}

b3ShapeId tbOfficial_CreateShape(b3BodyId body, const tbShapeDef* shape, const tbBodyProperties* properties) {
  b3ShapeDef def = b3DefaultShapeDef();
  def.baseMaterial = materialOf(properties);
  def.filter = toB3Filter(shape->filter);
  def.updateBodyMass = false;
  if (shape->isWeightless) def.density = 0.0f;

  const tbGeometry* g = &shape->geometry;
  switch (g->type) {
    case tb_sphere:
      return b3CreateSphereShape(body, &def, &(b3Sphere){toB3Vec3(g->sphere.center), g->sphere.radius});
    case tb_capsule:
      return createCapsule(body, &def, g->capsule);
    case tb_box:
      return createBox(body, &def, g->box.halfExtents, toB3Transform(g->box.frame));
    case tb_hull:
      return createHull(body, &def, g->hull);
    case tb_mesh:
      return createMesh(body, &def, g->mesh);
    default:
      return createSlab(body, &def, g->plane);
  }
}

void tbOfficial_SetShapeMaterial(b3ShapeId shape, const tbBodyProperties* properties) {
  if (B3_IS_NON_NULL(shape)) b3Shape_SetSurfaceMaterial(shape, materialOf(properties));
}

void tbOfficial_SetShapeFilter(b3ShapeId shape, tbFilter filter) {
  if (B3_IS_NON_NULL(shape)) b3Shape_SetFilter(shape, toB3Filter(filter), true);
}
