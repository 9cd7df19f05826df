#include "record.h"

#include <cmath>

#include "geometry.h"

namespace tumblebone {
namespace {

// As in src/physics/limits.ts.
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
