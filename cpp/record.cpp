#include "record.h"

#include <cmath>
#include <string>

namespace tumblebone {
namespace {

// As in src/physics/limits.ts.
constexpr double kMaxCoordinate = 1e5;
constexpr double kMinSize = 1e-4;
constexpr double kMinMass = 1e-7;
constexpr double kMaxMass = 1e12;
constexpr double kMaxCoefficient = 1e6;
constexpr double kPi = 3.141592653589793;
constexpr double kMaxTwist = 0.99 * kPi;

double CheckRange(Napi::Env env, double value, const char* name, double low, double high) {
  // Written this way round so that NaN fails.
  if (!(value >= low && value <= high)) throw Napi::RangeError::New(env, std::string(name) + " is out of range");
  return value;
}

int CheckInteger(Napi::Env env, double value, const char* name) {
  if (value != std::floor(value)) throw Napi::RangeError::New(env, std::string(name) + " must be a whole number");
  return static_cast<int>(value);
}

bool IsUnit(float lengthSquared) {
  return std::fabs(lengthSquared - 1.0f) < 1e-4f;
}

float LengthSquared(tbVec3 v) {
  return v.x * v.x + v.y * v.y + v.z * v.z;
}

} // namespace

double ReadNumber(const Napi::Value& value, const char* name, double low, double high) {
  if (!value.IsNumber()) throw Napi::TypeError::New(value.Env(), std::string(name) + " must be a number");
  return CheckRange(value.Env(), value.As<Napi::Number>().DoubleValue(), name, low, high);
}

int ReadInteger(const Napi::Value& value, const char* name, int low, int high) {
  return CheckInteger(value.Env(), ReadNumber(value, name, low, high), name);
}

Record::Record(const Napi::Value& value) : env_(value.Env()) {
  napi_typedarray_type type;
  size_t length;
  void* data;
  napi_status status = napi_get_typedarray_info(env_, value, &type, &length, &data, nullptr, nullptr);
  if (status != napi_ok || type != napi_float64_array) throw Napi::TypeError::New(env_, "a record is a Float64Array");
  next_ = static_cast<const double*>(data);
  end_ = next_ + length;
}

void Record::Refuse(const char* problem) const {
  throw Napi::RangeError::New(env_, problem);
}

double Record::Next(const char* name, double low, double high) {
  if (next_ == end_) Refuse("the record is too short");
  return CheckRange(env_, *next_++, name, low, high);
}

float Record::Number(const char* name, double low, double high) {
  return static_cast<float>(Next(name, low, high));
}

int Record::Integer(const char* name, int low, int high) {
  return CheckInteger(env_, Next(name, low, high), name);
}

float Record::Size(const char* name) {
  return Number(name, kMinSize, kMaxCoordinate);
}

bool Record::Flag(const char* name) {
  return Integer(name, 0, 1) == 1;
}

// Braced lists are evaluated left to right, which these readers rely on.
tbVec3 Record::Vector(const char* name, double limit) {
  return {Number(name, -limit, limit), Number(name, -limit, limit), Number(name, -limit, limit)};
}

tbVec3 Record::Position(const char* name) {
  return Vector(name, kMaxCoordinate);
}

tbTransform Record::Transform() {
  tbVec3 position = Position("position"), v = Vector("rotation", 2);
  float w = Number("rotation", -2, 2);
  if (!IsUnit(LengthSquared(v) + w * w)) Refuse("rotation must have unit length");
  return {position, {v.x, v.y, v.z, w}};
}

tbFilter Record::Filter() {
  uint64_t category = uint64_t{1} << Integer("group", 0, 63);
  auto low = static_cast<uint64_t>(Next("mask", 0, UINT32_MAX));
  auto high = static_cast<uint64_t>(Next("mask", 0, UINT32_MAX));
  return {category, high << 32 | low, Integer("family", 0, INT32_MAX)};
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
  return settings;
}

tbBodyProperties Record::BodyProperties() {
  tbBodyProperties properties{};
  properties.friction = Number("friction", 0, kMaxCoefficient);
  properties.restitution = Number("restitution", 0, 1);
  properties.rollingResistance = Number("rollingResistance", 0, kMaxCoefficient);
  properties.linearDamping = Number("linearDamping", 0, kMaxCoefficient);
  properties.angularDamping = Number("angularDamping", 0, kMaxCoefficient);
  properties.gravityScale = Number("gravityScale", -kMaxCoefficient, kMaxCoefficient);
  return properties;
}

tbGeometry Record::Geometry() {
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
    default:
      geometry.plane = {Vector("normal", 2), Number("offset", -kMaxCoordinate, kMaxCoordinate)};
      if (!IsUnit(LengthSquared(geometry.plane.normal))) Refuse("normal must have unit length");
  }
  return geometry;
}

tbBodyDef Record::BodyDef(std::vector<tbShapeDef>& shapes) {
  tbBodyDef def{};
  def.type = static_cast<tbBodyType>(Integer("body type", 0, tb_bodyTypeCount - 1));
  def.state = {Transform(), Vector("linearVelocity", kMaxSpeed), Vector("angularVelocity", kMaxSpeed)};
  def.properties = BodyProperties();
  def.mass = Number("mass", def.type == tb_dynamicBody ? kMinMass : 0, kMaxMass);
  def.shapeCount = Integer("shapeCount", 1, TB_MAX_SHAPES_PER_BODY);

  bool hasWeight = false;
  shapes.clear();
  for (int i = 0; i < def.shapeCount; i++) {
    shapes.push_back({Geometry(), Filter(), Flag("isWeightless")});
    if (shapes.back().geometry.type == tb_plane && def.type != tb_staticBody) Refuse("a plane must be static");
    hasWeight |= !shapes.back().isWeightless;
  }
  if (!hasWeight) Refuse("a body needs a shape with weight");
  def.shapes = shapes.data();
  return def;
}

tbJointDef Record::JointDef() {
  tbJointDef def{};
  def.type = static_cast<tbJointType>(Integer("joint type", 0, tb_jointTypeCount - 1));
  def.localFrameA = Transform();
  def.localFrameB = Transform();
  def.collideConnected = Flag("collideConnected");
  def.enableSwingLimit = Flag("enableSwingLimit");
  def.enableTwistLimit = Flag("enableTwistLimit");
  def.maxSwing = Number("maxSwing", 0, kPi);
  def.minTwist = Number("minTwist", -kMaxTwist, kMaxTwist);
  def.maxTwist = Number("maxTwist", -kMaxTwist, kMaxTwist);
  if (def.minTwist > def.maxTwist) Refuse("minTwist is above maxTwist");
  def.frictionTorque = Number("frictionTorque", 0, kMaxPush);
  return def;
}

} // namespace tumblebone
