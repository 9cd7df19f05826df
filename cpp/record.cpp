#include "record.h"

#include <cmath>

#include "geometry.h"

namespace tumblebone {
namespace {

// As in src/physics/limits.ts.
constexpr double kMinSize = 1e-4;
constexpr double kMinMass = 1e-7;
constexpr double kMaxMass = 1e12;
constexpr double kMaxCoefficient = 1e6;
constexpr double kPi = 3.141592653589793;
constexpr double kMaxTwist = 0.99 * kPi;
constexpr int kMaxIgnored = 1024;

bool IsUnit(float lengthSquared) {
  return std::fabs(lengthSquared - 1.0f) < 1e-4f;
}

float LengthSquared(tbVec3 v) {
  return v.x * v.x + v.y * v.y + v.z * v.z;
}

bool IsConvex(const tbGeometry& geometry) {
  return geometry.type != tb_plane && geometry.type != tb_mesh;
}

} // namespace

Record::Record(Call info, size_t argument)
    : info_(info), nextArgument_(argument + 1), whole_(ReadDoubles(info[argument], "a record")), left_(whole_) {}

void Record::Refuse(const char* problem) const {
  throw Napi::RangeError::New(info_.Env(), problem);
}

double Record::Double(const char* name, double low, double high) {
  if (left_.size == 0) Refuse("the record is too short");
  left_.size--;
  return CheckRange(info_.Env(), *left_.data++, name, low, high);
}

float Record::Number(const char* name, double low, double high) {
  return static_cast<float>(Double(name, low, high));
}

int Record::Integer(const char* name, int low, int high) {
  return CheckInteger(info_.Env(), Double(name, low, high), name);
}

float Record::Size(const char* name) {
  return Number(name, kMinSize, kMaxCoordinate);
}

bool Record::Flag(const char* name) {
  return Integer(name, 0, 1) == 1;
}

tbBodyId Record::Body(const tbWorld* world) {
  tbBodyId body = DecodeId(Double("id", 0, kMaxId));
  if (!tbBody_IsValid(world, body)) Refuse("no such body");
  return body;
}

// Braced lists are evaluated left to right, which these readers rely on.
tbVec3 Record::Vector(const char* name, double limit) {
  return {Number(name, -limit, limit), Number(name, -limit, limit), Number(name, -limit, limit)};
}

tbVec3 Record::Position(const char* name) {
  return Vector(name, kMaxCoordinate);
}

tbVec3 Record::Direction(const char* name) {
  tbVec3 direction = Vector(name, 2);
  if (!IsUnit(LengthSquared(direction))) Refuse("a direction must have unit length");
  return direction;
}

tbQuat Record::Rotation() {
  tbVec3 v = Vector("rotation", 2);
  float w = Number("rotation", -2, 2);
  if (!IsUnit(LengthSquared(v) + w * w)) Refuse("rotation must have unit length");
  return {v.x, v.y, v.z, w};
}

tbTransform Record::Transform() {
  return {Position("position"), Rotation()};
}

uint64_t Record::Mask() {
  auto low = static_cast<uint64_t>(Double("mask", 0, UINT32_MAX));
  return static_cast<uint64_t>(Double("mask", 0, UINT32_MAX)) << 32 | low;
}

tbFilter Record::Filter() {
  return {uint64_t{1} << Integer("group", 0, 63), Mask(), Integer("family", 0, INT32_MAX)};
}

tbWorldSettings Record::WorldSettings() {
  tbWorldSettings settings{};
  settings.gravity = Vector("gravity", kMaxSpeed);
  settings.timeStep = 1.0f / Number("hertz", 10, 1000);
  settings.substepCount = Integer("substepCount", 1, 50);
  settings.jointHertz = Number("jointHertz", 0, kMaxCoefficient);
  settings.jointDampingRatio = Number("jointDampingRatio", 0, kMaxCoefficient);
  settings.maxLinearSpeed = Number("maxLinearSpeed", kMinSize, kMaxSpeed);
  settings.maxAngularSpeed = Number("maxAngularSpeed", kMinSize, kMaxSpeed);
  settings.restitutionThreshold = Number("restitutionThreshold", 0, kMaxSpeed);
  settings.sleepLinearSpeed = Number("sleepLinearSpeed", 0, kMaxSpeed);
  settings.sleepAngularSpeed = Number("sleepAngularSpeed", 0, kMaxSpeed);
  settings.enableSleep = Flag("enableSleep");
  settings.enableContinuous = Flag("enableContinuous");
  settings.enableContactEvents = Flag("enableContactEvents");
  settings.hitSpeed = Number("hitSpeed", 0, kMaxSpeed);
  settings.historyLength = Integer("historyLength", 0, TB_MAX_HISTORY);
  settings.threadCount = Integer("threadCount", 1, TB_MAX_THREADS);
  return settings;
}

tbBodyProperties Record::BodyProperties(tbBodyType type) {
  tbBodyProperties properties{};
  properties.mass = Number("mass", type == tb_dynamicBody ? kMinMass : 0, kMaxMass);
  properties.friction = Number("friction", 0, kMaxCoefficient);
  properties.restitution = Number("restitution", 0, 1);
  properties.rollingResistance = Number("rollingResistance", 0, kMaxCoefficient);
  properties.linearDamping = Number("linearDamping", 0, kMaxCoefficient);
  properties.angularDamping = Number("angularDamping", 0, kMaxCoefficient);
  properties.gravityScale = Number("gravityScale", -kMaxCoefficient, kMaxCoefficient);
  properties.locks = Integer("locks", 0, type == tb_dynamicBody ? tb_allLocks : 0);
  properties.isBullet = Flag("isBullet");
  properties.isSensor = Flag("isSensor");
  return properties;
}

tbGeometry Record::AnyGeometry() {
  tbGeometry geometry{};
  geometry.type = static_cast<tbShapeType>(Integer("shape type", 0, tb_shapeTypeCount - 1));
  switch (geometry.type) {
    case tb_sphere:
      geometry.sphere = {Position("center"), Size("radius")};
      break;
    case tb_capsule:
      geometry.capsule = {Position("centerA"), Position("centerB"), Size("radius")};
      break;
    case tb_box:
      geometry.box = {Transform(), {Size("halfExtents"), Size("halfExtents"), Size("halfExtents")}};
      break;
    case tb_plane:
      geometry.plane = {Direction("normal"), Number("offset", -kMaxCoordinate, kMaxCoordinate)};
      break;
    case tb_hull:
      geometry.hull = Geometry::HullFrom(info_[nextArgument_++]);
      break;
    default:
      geometry.mesh = Geometry::MeshFrom(info_[nextArgument_++]);
  }
  return geometry;
}

tbGeometry Record::ConvexGeometry() {
  tbGeometry geometry = AnyGeometry();
  if (!IsConvex(geometry)) Refuse("the shape must be convex");
  return geometry;
}

tbBodyDef Record::BodyDef(std::vector<tbShapeDef>& shapes) {
  tbBodyDef def{};
  def.type = static_cast<tbBodyType>(Integer("body type", 0, tb_bodyTypeCount - 1));
  bool isStatic = def.type == tb_staticBody;
  double maxSpeed = isStatic ? 0 : kMaxSpeed;
  def.state = {Transform(), Vector("linearVelocity", maxSpeed), Vector("angularVelocity", maxSpeed)};
  def.properties = BodyProperties(def.type);
  def.shapeCount = Integer("shapeCount", 0, TB_MAX_SHAPES_PER_BODY);

  bool hasWeight = false;
  shapes.clear();
  for (int i = 0; i < def.shapeCount; i++) {
    shapes.push_back({isStatic ? AnyGeometry() : ConvexGeometry(), Filter(), Flag("isWeightless")});
    hasWeight |= !shapes.back().isWeightless;
  }
  if (def.type == tb_dynamicBody && !hasWeight) Refuse("a dynamic body needs a shape with weight");
  def.shapes = shapes.data();
  return def;
}

tbSpring Record::Spring() {
  return {Flag("spring"), Number("hertz", 0, kMaxCoefficient), Number("dampingRatio", 0, kMaxCoefficient)};
}

tbAxisDef Record::AxisDef(double reach) {
  return {Number("lower", -reach, reach), Number("upper", -reach, reach), Number("stiffness", 0, kMaxPush),
          Number("damping", 0, kMaxPush), Number("rest", -reach, reach)};
}

void Record::CoordinateTuning(tbJointDef& def) {
  double high = def.type == tb_distanceJoint || def.type == tb_sliderJoint ? kMaxDistance : kMaxTwist;
  double low = def.type == tb_distanceJoint ? 0 : -high;
  def.limit = {Flag("limit"), Number("lower", low, high), Number("upper", low, high)};
  if (def.limit.lower > def.limit.upper) Refuse("lower is above upper");
  def.motor = {Flag("motor"), Number("speed", -kMaxSpeed, kMaxSpeed), Number("maxEffort", 0, kMaxPush)};
  def.spring = Spring();
  def.rest = Number("rest", low, high);
  def.restRotation = Rotation();
  def.anchorSpring = Spring();
  def.enableSwingLimit = Flag("enableSwingLimit");
  def.maxSwingX = Number("maxSwingX", 0, kPi);
  def.maxSwingY = Number("maxSwingY", 0, kPi);
  def.frictionTorque = Number("frictionTorque", 0, kMaxPush);
}

tbJointDef Record::JointDef() {
  tbJointDef def{};
  def.type = static_cast<tbJointType>(Integer("joint type", 0, tb_jointTypeCount - 1));
  def.localFrameA = Transform();
  def.localFrameB = Transform();
  def.collideConnected = Flag("collideConnected");

  if (def.type == tb_sixAxisJoint) {
    for (int i = 0; i < tb_jointAxisCount; i++) def.axes[i] = AxisDef(i < tb_turnX ? kMaxDistance : kPi);
  } else {
    CoordinateTuning(def);
  }
  def.breakForce = Number("breakForce", 0, kMaxPush);
  def.breakTorque = Number("breakTorque", 0, kMaxPush);
  return def;
}

tbQueryFilter Record::QueryFilter(const tbWorld* world, std::vector<tbBodyId>& ignored) {
  tbQueryFilter filter{};
  filter.mask = Mask();
  filter.seesSensors = Flag("seesSensors");
  filter.ticksAgo = Integer("ticksAgo", 0, tbWorld_GetHistoryDepth(world));
  filter.ignoredCount = Integer("ignoredCount", 0, kMaxIgnored);
  ignored.resize(filter.ignoredCount);
  for (tbBodyId& body : ignored) body = Body(world);
  filter.ignored = ignored.data();
  return filter;
}

} // namespace tumblebone
