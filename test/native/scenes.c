#include "scenes.h"

#include "core/scalar.h"

#define STEP (1.0f / 120.0f)
#define EVERYTHING UINT64_MAX

enum { SPHERE, CAPSULE, BOX, HULL, CYLINDER, COMPOUND, KIND_COUNT };
enum { GRID_SIDE = 9, PRISM_SIDES = 32 };

static const tbFilter meetsAll = {1, EVERYTHING, 0};

static float between(Scene* scene, float low, float high) {
  scene->random = scene->random * 1664525u + 1013904223u;
  return low + (high - low) * (float)(scene->random >> 8) / (float)(1 << 24);
}

// In statements, since C leaves the order of a list's calls to the compiler.
static Vec3 anyVector(Scene* scene, float reach) {
  Vec3 v;
  v.x = between(scene, -reach, reach);
  v.y = between(scene, -reach, reach);
  v.z = between(scene, -reach, reach);
  return v;
}

static tbTransform at(float x, float y, float z) {
  return (tbTransform){{x, y, z}, identityQuat()};
}

static tbGeometry box(float x, float y, float z) {
  return (tbGeometry){tb_box, .box = {at(0, 0, 0), {x, y, z}}};
}

static tbBodyDef defineBody(tbBodyType type, tbTransform transform) {
  float mass = type == tb_dynamicBody ? 2.0f : 0.0f;
  return (tbBodyDef){
      .type = type, .state.transform = transform, .properties = {.mass = mass, .friction = 0.6f, .gravityScale = 1}};
}

// Takes over the geometries' references.
static tbBodyId addBody(Scene* scene, tbBodyDef def, const tbGeometry* geometries, int count) {
  tbShapeDef shapes[2];
  for (int i = 0; i < count; i++) shapes[i] = (tbShapeDef){geometries[i], meetsAll, false};
  def.shapes = shapes;
  def.shapeCount = count;
  tbBodyId body = scene->bodies[scene->bodyCount++] = tbCreateBody(scene->world, &def);
  for (int i = 0; i < count; i++) {
    if (geometries[i].type == tb_hull) tbReleaseHull(geometries[i].hull);
    if (geometries[i].type == tb_mesh) tbReleaseMesh(geometries[i].mesh);
  }
  return body;
}

static tbBodyId addStatic(Scene* scene, tbTransform transform, tbGeometry geometry) {
  return addBody(scene, defineBody(tb_staticBody, transform), &geometry, 1);
}

static tbGeometry convexOf(Scene* scene, int kind) {
  Vec3 points[2 * PRISM_SIDES];
  switch (kind) {
    case SPHERE:
      return (tbGeometry){tb_sphere, .sphere = {{0, 0.05f, 0}, 0.2f}};
    case CAPSULE:
      return (tbGeometry){tb_capsule, .capsule = {{0, -0.2f, 0}, {0, 0.2f, 0}, 0.12f}};
    case HULL:
      for (int i = 0; i < 12; i++) points[i] = anyVector(scene, 0.25f);
      return (tbGeometry){tb_hull, .hull = tbCreateHull(points, 12)};
    case CYLINDER:
      for (int i = 0; i < 2 * PRISM_SIDES; i++) {
        Quat turn = rotationAboutZ(6.2831853f * ((float)(i / 2) / PRISM_SIDES - 0.5f));
        points[i] = rotate(turn, (Vec3){0.2f, 0, i % 2 ? 0.15f : -0.15f});
      }
      return (tbGeometry){tb_hull, .hull = tbCreateHull(points, 2 * PRISM_SIDES)};
    default:
      return box(0.25f, 0.1f, 0.15f);
  }
}

static tbBodyId addThing(Scene* scene, int kind, Vec3 position) {
  tbBodyDef def = defineBody(tb_dynamicBody, (tbTransform){position, identityQuat()});
  def.state.angularVelocity = anyVector(scene, 3);
  def.properties.restitution = scene->bodyCount % 5 ? 0 : 0.4f;
  def.properties.rollingResistance = 0.1f;
  tbGeometry geometries[] = {convexOf(scene, kind), convexOf(scene, CAPSULE)};
  return addBody(scene, def, geometries, kind == COMPOUND ? 2 : 1);
}

// A tower for each two kinds, so that each kind lands on each other, and on the ground.
static void addTowers(Scene* scene) {
  int tower = 0;
  for (int lower = 0; lower < KIND_COUNT; lower++) {
    for (int upper = lower; upper < KIND_COUNT; upper++, tower++) {
      float x = (float)(tower % 5 - 2), z = (float)(tower / 5 - 2);
      addThing(scene, lower, (Vec3){x, 0.35f, z});
      addThing(scene, upper, (Vec3){x, 1, z});
    }
  }
}

static void addFloor(Scene* scene) {
  addStatic(scene, at(0, 0, 0), (tbGeometry){tb_plane, .plane = {{0, 1, 0}, 0}});
}

static void addBumpyMesh(Scene* scene) {
  Vec3 vertices[GRID_SIDE * GRID_SIDE];
  uint32_t indices[6 * GRID_SIDE * GRID_SIDE];
  int count = 0;
  for (uint32_t i = 0; i < GRID_SIDE * GRID_SIDE; i++) {
    vertices[i] = (Vec3){(float)(i % GRID_SIDE) - 4.3f, between(scene, -0.2f, 0), (float)(i / GRID_SIDE) - 4.1f};
    if (i % GRID_SIDE == 0 || i < GRID_SIDE) continue;
    uint32_t quad[] = {i, i - GRID_SIDE, i - 1, i - 1, i - GRID_SIDE, i - GRID_SIDE - 1};
    for (int corner = 0; corner < 6; corner++) indices[count++] = quad[corner];
  }
  tbMesh* mesh = tbCreateMesh(vertices, GRID_SIDE * GRID_SIDE, indices, count / 3);
  addStatic(scene, at(0, 0, 0), (tbGeometry){tb_mesh, .mesh = mesh});
}

static void addEveryKind(Scene* scene, float y) {
  for (int kind = 0; kind < KIND_COUNT; kind++) {
    addThing(scene, kind, (Vec3){0.6f * (float)(kind % 3 - 1), y, 0.6f * (float)(kind / 3)});
  }
}

static void buildShapes(Scene* scene) {
  addFloor(scene);
  addTowers(scene);
}

static void buildMesh(Scene* scene) {
  addBumpyMesh(scene);
  addTowers(scene);
}

// Seams, a sensor, a paddle, a bullet and a body with locked axes.
static void buildMachines(Scene* scene) {
  for (int i = 0; i < 4; i++) addStatic(scene, at(2 * (float)i - 3, -0.5f, 0), box(1, 0.5f, 3));
  addEveryKind(scene, 0.4f);
  tbGeometry slab = box(0.1f, 0.4f, 1), ball = convexOf(scene, SPHERE);
  tbBodyDef sensor = defineBody(tb_staticBody, at(0, 0.4f, 0));
  sensor.properties.isSensor = true;
  addBody(scene, sensor, &slab, 1);
  tbBodyDef paddle = defineBody(tb_kinematicBody, at(-1.5f, 0.4f, 0));
  paddle.state.linearVelocity.x = 1;
  addBody(scene, paddle, &slab, 1);
  tbBodyDef bullet = defineBody(tb_dynamicBody, at(9, 0.4f, 0));
  bullet.state.linearVelocity.x = -80;
  bullet.properties.isBullet = true;
  addBody(scene, bullet, &ball, 1);
  tbBodyDef flat = defineBody(tb_dynamicBody, at(0, 2, 0));
  flat.properties.locks = tb_lockLinearZ | tb_lockAngularX | tb_lockAngularY;
  addBody(scene, flat, &slab, 1);
}

static tbJointDef defineJoint(tbJointType type, bool isDriven) {
  tbJointDef def = {.type = type, .localFrameA = at(0.3f, 0, 0), .localFrameB = at(-0.3f, 0, 0)};
  if (type == tb_sixAxisJoint) {
    const tbAxisDef locked = {0}, limited = {-0.2f, 0.3f, 0, 0, 0}, sprung = {1, -1, 80, 2, 0.1f};
    for (int axis = 0; axis < tb_jointAxisCount; axis++) {
      def.axes[axis] = (tbAxisDef[]){locked, limited, sprung}[(axis + isDriven) % 3];
    }
    return def;
  }
  def.limit = (tbLimit){true, type == tb_distanceJoint ? 0.1f : -0.3f, 0.4f};
  def.motor = (tbMotor){isDriven, 1, 20};
  def.spring = def.anchorSpring = (tbSpring){isDriven, 4, 0.5f};
  def.rest = 0.2f;
  def.restRotation = identityQuat();
  def.enableSwingLimit = true;
  def.maxSwingX = 0.6f;
  def.maxSwingY = 0.3f;
  def.frictionTorque = 0.2f;
  return def;
}

// For each type, a plain joint to a post, and from there one with its motor and springs on.
static void buildJoints(Scene* scene) {
  addFloor(scene);
  for (int type = 0; type < tb_jointTypeCount; type++) {
    float z = (float)type - 3;
    tbBodyId previous = addStatic(scene, at(0, 1, z), box(0.05f, 0.05f, 0.05f));
    for (int link = 0; link < 2; link++) {
      tbJointDef def = defineJoint((tbJointType)type, link == 1);
      def.bodyA = previous;
      def.bodyB = previous = addThing(scene, link == 0 ? BOX : CAPSULE, (Vec3){0.6f * (float)(link + 1), 1, z});
      def.breakTorque = type == tb_weldJoint && link == 1 ? 5.0f : 0.0f;
      tbCreateJoint(scene->world, &def);
    }
  }
}

static void buildCharacters(Scene* scene) {
  addBumpyMesh(scene);
  addEveryKind(scene, 0.4f);
  for (int i = 0; i < 3; i++) addStatic(scene, at(1.5f + 0.4f * (float)i, 0, 0), box(0.2f, 0.15f * (float)(i + 1), 3));
  tbGeometry capsule = {tb_capsule, .capsule = {{0, 0.32f, 0}, {0, 1.48f, 0}, 0.28f}};
  for (; scene->characterCount < MAX_SCENE_CHARACTERS; scene->characterCount++) {
    float z = 0.8f * (float)(scene->characterCount - 1);
    scene->characters[scene->characterCount] = (tbCharacter){
        .body = addBody(scene, defineBody(tb_kinematicBody, at(-2, 0.1f, z)), &capsule, 1),
        .height = 1.8,
        .radius = 0.3,
        .stepHeight = 0.4,
        .maxSlope = 0.9,
        .mass = 70,
        .pushForce = 500,
        .acceleration = 60,
        .airAcceleration = 10,
        .gravityScale = 1,
        .desiredVelocity = {2.5, 0, -0.4 * (double)z},
        .feet = {-2, 0.1, (double)z},
    };
  }
}

static void buildCloth(Scene* scene) {
  addBumpyMesh(scene);
  addEveryKind(scene, 0.4f);
}

static tbCloth* hangCloth(int simdLevel) {
  tbClothDef def = {tb_pinCorners, 11, 13, 1.6f, 1.9f, 0.3f, 0.4f, 0.2f, 1, 0.5f, 0.02f, 1, 0.5f, 1.5f};
  tbCloth* cloth = tbCreateCloth(&def, at(0, 1.5f, -0.4f), simdLevel);
  tbCloth_SetCapsule(cloth, 0, (tbCapsule){{-0.3f, 1, -0.3f}, {0.3f, 0.9f, -0.3f}, 0.1f});
  return cloth;
}

Scene openScene(int index, int simdLevel, int threadCount) {
  static const struct {
    const char* name;
    void (*build)(Scene*);
  } plans[SCENE_COUNT] = {{"shapes", buildShapes},         {"mesh", buildMesh},
                          {"machines", buildMachines},     {"joints", buildJoints},
                          {"characters", buildCharacters}, {"cloth", buildCloth}};
  const tbEngine* embedded = NULL;
  for (int i = 0; tbGetEngine(i) != NULL; i++) embedded = tbGetEngine(i);
  tbWorldSettings settings = {{0, -9.8f, 0}, STEP,  4,    60,   2,    100, 100, 1,
                              0.05f,         0.05f, true, true, true, 1,   2,   threadCount};
  Scene scene = {.name = plans[index].name,
                 .world = tbCreateWorld(embedded, simdLevel, &settings),
                 .workspace = tbCreateWorkspace(),
                 .crowd = tbCreateCrowd(),
                 .random = 1};
  plans[index].build(&scene);
  if (plans[index].build == buildCloth) scene.cloth = hangCloth(simdLevel);
  return scene;
}

void stepScene(Scene* scene) {
  int64_t tick = tbWorld_GetTick(scene->world);
  if (scene->characterCount > 0) {
    if (tick % 100 == 50) scene->characters[0].jumpSpeed = 3;
    tbWorld_MoveCharacters(scene->world, scene->crowd, scene->characters, scene->characterCount);
  }
  tbStepWorlds(scene->workspace, &scene->world, 1);
  if (scene->cloth == NULL) return;
  tbCloth_SetPin(scene->cloth, at(0, 1.5f, 0.005f * (float)(tick % 400) - 0.4f), 4);
  tbClothStep step = {STEP, 1, {0, -9.8f, 0}, {1, 0, 3}, 0.5f, (double)tick * (double)STEP, 1};
  tbCloth_Step(scene->cloth, scene->world, &(tbQueryFilter){.mask = EVERYTHING}, &step);
}

static void mix(uint64_t* hash, const void* bytes, size_t size) {
  *hash = *hash * 31 + tbHash(bytes, size);
}

static void mixQueries(uint64_t* hash, Scene* scene) {
  tbQueryFilter filter = {.mask = EVERYTHING, .ticksAgo = tbWorld_GetHistoryDepth(scene->world) > 0};
  for (int kind = SPHERE; kind <= BOX; kind++) {
    tbRay ray = {{(float)kind - 1, 4, 0}, {0, -1, 0}, 9};
    tbGeometry shape = convexOf(scene, kind);
    tbHit hits[] = {tbWorld_CastShape(scene->world, &filter, &shape, identityQuat(), ray), {.distance = 0}};
    tbWorld_CastRays(scene->world, &filter, &ray, 1, &hits[1]);
    mix(hash, hits, sizeof hits);
    int count;
    tbWorld_Overlap(scene->world, &filter, &shape, at(ray.origin.x, 0.2f, 0), &count);
    mix(hash, &count, sizeof count);
  }
}

uint64_t hashScene(Scene* scene) {
  uint64_t hash = 0;
  size_t size;
  const uint8_t* state = tbWorld_SaveState(scene->world, scene->workspace, &size);
  mix(&hash, state, size);
  int eventCount;
  tbWorld_GetEvents(scene->world, &eventCount);
  mix(&hash, &eventCount, sizeof eventCount);
  for (const tbCharacter* each = scene->characters; each < scene->characters + scene->characterCount; each++) {
    tbVec3d vectors[] = {each->feet, each->velocity, each->groundVelocity, each->ownVelocity, each->groundNormal};
    mix(&hash, vectors, sizeof vectors);
  }
  if (scene->cloth != NULL) {
    uint8_t sheet[tbCloth_GetStateSize(scene->cloth)];
    tbCloth_SaveState(scene->cloth, sheet);
    mix(&hash, sheet, sizeof sheet);
  }
  mixQueries(&hash, scene);
  return hash;
}

void closeScene(Scene* scene) {
  if (scene->cloth != NULL) tbDestroyCloth(scene->cloth);
  tbDestroyCrowd(scene->crowd);
  tbDestroyWorld(scene->world);
  tbDestroyWorkspace(scene->workspace);
}
