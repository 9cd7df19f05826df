// A native hull or mesh, which any number of bodies and worlds can share. The collector lets go of it.
#pragma once

#include <memory>

#include "arguments.h"
#include "external-memory.h"

namespace tumblebone {

class Geometry : public Napi::ObjectWrap<Geometry> {
 public:
  static Napi::Function DefineClass(Napi::Env env);
  // Both throw unless the value is a Geometry of that kind.
  static tbHull* HullFrom(const Napi::Value& value);
  static tbMesh* MeshFrom(const Napi::Value& value);

  // new Geometry(points) is a hull, and new Geometry(vertices, indices) a mesh.
  explicit Geometry(Call info);

 private:
  static Geometry* From(const Napi::Value& value);
  Napi::Value IsEmpty(Call info);
  Napi::Value Volume(Call info);
  Napi::Value Triangles(Call info);

  std::unique_ptr<tbHull, decltype(&tbReleaseHull)> hull_{nullptr, tbReleaseHull};
  std::unique_ptr<tbMesh, decltype(&tbReleaseMesh)> mesh_{nullptr, tbReleaseMesh};
  ExternalMemory memory_;
};

} // namespace tumblebone
