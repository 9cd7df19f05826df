#include "geometry.h"

namespace tumblebone {
namespace {

constexpr napi_type_tag kGeometryTag = {0x74756d626c65626f, 0x6e652d7368617065};
constexpr int64_t kBytesPerHull = 8192;
constexpr int64_t kBytesPerTriangle = 96;

int CountTriples(Napi::Env env, size_t size, const char* name, int limit) {
  return CheckInteger(env, CheckRange(env, static_cast<double>(size) / 3, name, 1, limit), name);
}

// Both of these check a copy, since another thread may be writing the original.
std::vector<tbVec3> CopyPoints(const Napi::Value& value, int limit) {
  Span<float> floats = ReadFloats(value, "points");
  std::vector<tbVec3> points(CountTriples(value.Env(), floats.size, "the number of points", limit));
  for (size_t i = 0; i < points.size(); i++) {
    tbVec3 p = points[i] = {floats.data[3 * i], floats.data[3 * i + 1], floats.data[3 * i + 2]};
    for (float each : {p.x, p.y, p.z}) CheckRange(value.Env(), each, "a point", -kMaxCoordinate, kMaxCoordinate);
  }
  return points;
}

std::vector<uint32_t> CopyIndices(const Napi::Value& value, size_t vertexCount) {
  Span<uint32_t> span = ReadUnsigneds(value, "indices");
  CountTriples(value.Env(), span.size, "the number of triangles", TB_MAX_MESH_TRIANGLES);
  std::vector<uint32_t> indices(span.data, span.data + span.size);
  for (uint32_t index : indices) CheckRange(value.Env(), index, "an index", 0, static_cast<double>(vertexCount - 1));
  return indices;
}

} // namespace

Napi::Function Geometry::DefineClass(Napi::Env env) {
  return ObjectWrap::DefineClass(
      env, "Geometry",
      {InstanceMethod<&Geometry::IsEmpty>("isEmpty"), InstanceMethod<&Geometry::Volume>("volume"),
       InstanceMethod<&Geometry::Triangles>("triangles")});
}

Geometry* Geometry::From(const Napi::Value& value) {
  if (!value.IsObject() || !value.As<Napi::Object>().CheckTypeTag(&kGeometryTag)) {
    throw Napi::TypeError::New(value.Env(), "expected a geometry");
  }
  return Unwrap(value.As<Napi::Object>());
}

tbHull* Geometry::HullFrom(const Napi::Value& value) {
  if (tbHull* hull = From(value)->hull_.get()) return hull;
  throw Napi::TypeError::New(value.Env(), "expected a hull");
}

tbMesh* Geometry::MeshFrom(const Napi::Value& value) {
  if (tbMesh* mesh = From(value)->mesh_.get()) return mesh;
  throw Napi::TypeError::New(value.Env(), "expected a mesh");
}

Geometry::Geometry(Call info) : ObjectWrap(info), memory_(info.Env()) {
  if (info[1].IsUndefined()) {
    std::vector<tbVec3> points = CopyPoints(info[0], TB_MAX_HULL_POINTS);
    hull_.reset(tbCreateHull(points.data(), static_cast<int>(points.size())));
    memory_.Report(kBytesPerHull);
  } else {
    std::vector<tbVec3> vertices = CopyPoints(info[0], TB_MAX_MESH_VERTICES);
    std::vector<uint32_t> indices = CopyIndices(info[1], vertices.size());
    int triangleCount = static_cast<int>(indices.size() / 3);
    mesh_.reset(tbCreateMesh(vertices.data(), static_cast<int>(vertices.size()), indices.data(), triangleCount));
    memory_.Report(kBytesPerTriangle * triangleCount);
  }
  info.This().As<Napi::Object>().TypeTag(&kGeometryTag);
}

Napi::Value Geometry::IsEmpty(Call) {
  return Napi::Boolean::New(Env(), !hull_ && !mesh_);
}

Napi::Value Geometry::Volume(Call) {
  return Napi::Number::New(Env(), hull_ ? tbHull_GetVolume(hull_.get()) : 0.0f);
}

Napi::Value Geometry::Triangles(Call) {
  auto corners = Napi::Float32Array::New(Env(), hull_ ? 9 * tbHull_CountTriangles(hull_.get()) : 0);
  if (hull_) tbHull_GetTriangles(hull_.get(), reinterpret_cast<tbVec3*>(corners.Data()));
  return corners;
}

} // namespace tumblebone
