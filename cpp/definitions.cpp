#include "definitions.h"

namespace tumblebone {
namespace {

// As in src/physics/limits.ts.
constexpr double kMinMass = 1e-7;
constexpr double kMaxMass = 1e12;
constexpr double kMaxCoefficient = 1e6;
constexpr double kPi = 3.141592653589793;
constexpr double kMaxTwist = 0.99 * kPi;

tbSpring ReadSpring(Record& record) {
  return {record.Flag("spring"), record.Number("hertz", 0, kMaxCoefficient),
          record.Number("dampingRatio", 0, kMaxCoefficient)};
}

tbAxisDef ReadAxisDef(Record& record, double reach) {
  return {record.Number("lower", -reach, reach), record.Number("upper", -reach, reach),
          record.Number("stiffness", 0, kMaxPush), record.Number("damping", 0, kMaxPush),
          record.Number("rest", -reach, reach)};
}

void ReadCoordinateTuning(Record& record, tbJointDef& def) {
  double high = def.type == tb_distanceJoint || def.type == tb_sliderJoint ? kMaxDistance : kMaxTwist;
  double low = def.type == tb_distanceJoint ? 0 : -high;
  def.limit = {record.Flag("limit"), record.Number("lower", low, high), record.Number("upper", low, high)};
  if (def.limit.lower > def.limit.upper) record.Refuse("lower is above upper");
  def.motor = {record.Flag("motor"), record.Number("speed", -kMaxSpeed, kMaxSpeed),
               record.Number("maxEffort", 0, kMaxPush)};
  def.spring = ReadSpring(record);
  def.rest = record.Number("rest", low, high);
  def.restRotation = record.Rotation();
  def.anchorSpring = ReadSpring(record);
  def.enableSwingLimit = record.Flag("enableSwingLimit");
  def.maxSwingX = record.Number("maxSwingX", 0, kPi);
  def.maxSwingY = record.Number("maxSwingY", 0, kPi);
  def.frictionTorque = record.Number("frictionTorque", 0, kMaxPush);
}

} // namespace

tbWorldSettings ReadWorldSettings(Record& record) {
  tbWorldSettings settings{};
  settings.gravity = record.Vector("gravity", kMaxSpeed);
  settings.timeStep = 1.0f / record.Number("hertz", 10, 1000);
  settings.substepCount = record.Integer("substepCount", 1, 50);
  settings.jointHertz = record.Number("jointHertz", 0, kMaxCoefficient);
  settings.jointDampingRatio = record.Number("jointDampingRatio", 0, kMaxCoefficient);
  settings.maxLinearSpeed = record.Number("maxLinearSpeed", kMinSize, kMaxSpeed);
  settings.maxAngularSpeed = record.Number("maxAngularSpeed", kMinSize, kMaxSpeed);
  settings.restitutionThreshold = record.Number("restitutionThreshold", 0, kMaxSpeed);
  settings.sleepLinearSpeed = record.Number("sleepLinearSpeed", 0, kMaxSpeed);
  settings.sleepAngularSpeed = record.Number("sleepAngularSpeed", 0, kMaxSpeed);
  settings.enableSleep = record.Flag("enableSleep");
  settings.enableContinuous = record.Flag("enableContinuous");
  settings.enableContactEvents = record.Flag("enableContactEvents");
  settings.hitSpeed = record.Number("hitSpeed", 0, kMaxSpeed);
  settings.historyLength = record.Integer("historyLength", 0, TB_MAX_HISTORY);
  settings.threadCount = record.Integer("threadCount", 1, TB_MAX_THREADS);
  return settings;
}

tbBodyProperties ReadBodyProperties(Record& record, tbBodyType type) {
  tbBodyProperties properties{};
  properties.mass = record.Number("mass", type == tb_dynamicBody ? kMinMass : 0, kMaxMass);
  properties.friction = record.Number("friction", 0, kMaxCoefficient);
  properties.restitution = record.Number("restitution", 0, 1);
  properties.rollingResistance = record.Number("rollingResistance", 0, kMaxCoefficient);
  properties.linearDamping = record.Number("linearDamping", 0, kMaxCoefficient);
  properties.angularDamping = record.Number("angularDamping", 0, kMaxCoefficient);
  properties.gravityScale = record.Number("gravityScale", -kMaxCoefficient, kMaxCoefficient);
  properties.locks = record.Integer("locks", 0, type == tb_dynamicBody ? tb_allLocks : 0);
  properties.isBullet = record.Flag("isBullet");
  properties.isSensor = record.Flag("isSensor");
  return properties;
}

tbBodyDef ReadBodyDef(Record& record, std::vector<tbShapeDef>& shapes) {
  tbBodyDef def{};
  def.type = static_cast<tbBodyType>(record.Integer("body type", 0, tb_bodyTypeCount - 1));
  bool isStatic = def.type == tb_staticBody;
  double maxSpeed = isStatic ? 0 : kMaxSpeed;
  def.state = {record.Transform(), record.Vector("linearVelocity", maxSpeed),
               record.Vector("angularVelocity", maxSpeed)};
  def.properties = ReadBodyProperties(record, def.type);
  def.shapeCount = record.Integer("shapeCount", 0, TB_MAX_SHAPES_PER_BODY);

  bool hasWeight = false;
  shapes.clear();
  for (int i = 0; i < def.shapeCount; i++) {
    shapes.push_back(
        {isStatic ? record.AnyGeometry() : record.ConvexGeometry(), record.Filter(), record.Flag("isWeightless")});
    hasWeight |= !shapes.back().isWeightless;
  }
  if (def.type == tb_dynamicBody && !hasWeight) record.Refuse("a dynamic body needs a shape with weight");
  def.shapes = shapes.data();
  return def;
}

tbJointDef ReadJointDef(Record& record) {
  tbJointDef def{};
  def.type = static_cast<tbJointType>(record.Integer("joint type", 0, tb_jointTypeCount - 1));
  def.localFrameA = record.Transform();
  def.localFrameB = record.Transform();
  def.collideConnected = record.Flag("collideConnected");

  if (def.type == tb_sixAxisJoint) {
    for (int i = 0; i < tb_jointAxisCount; i++) def.axes[i] = ReadAxisDef(record, i < tb_turnX ? kMaxDistance : kPi);
  } else {
    ReadCoordinateTuning(record, def);
  }
  def.breakForce = record.Number("breakForce", 0, kMaxPush);
  def.breakTorque = record.Number("breakTorque", 0, kMaxPush);
  return def;
}

} // namespace tumblebone
