// One native sheet. It belongs to no world: each step names the one whose bodies push it.
#pragma once

#include <memory>

#include "arguments.h"
#include "common/cloth.h"
#include "external-memory.h"

namespace tumblebone {

class Cloth : public Napi::ObjectWrap<Cloth> {
 public:
  static Napi::Function DefineClass(Napi::Env env);

  // new Cloth(simdLevel, record)
  explicit Cloth(Call info);

 private:
  // Throws if it is closed.
  tbCloth* Open() const;
  // These throw unless the array has just the right size.
  tbVec3* Vectors(const Napi::Value& value) const;
  uint8_t* State(const Napi::Value& value) const;

  void Close(Call info);
  void SetPin(Call info);
  Napi::Value SetCapsule(Call info);
  void Push(Call info);
  void Step(Call info);
  void ReadPositions(Call info);
  void ReadNormals(Call info);
  void SaveState(Call info);
  Napi::Value AcceptsState(Call info);
  void RestoreState(Call info);

  std::unique_ptr<tbCloth, decltype(&tbDestroyCloth)> cloth_{nullptr, tbDestroyCloth};
  std::vector<tbBodyId> ignored_;
  ExternalMemory memory_;
};

} // namespace tumblebone
