// JavaScript passes definitions as a flat Float64Array, which is many times cheaper to read than an object.
// src/physics/records.ts writes the same fields in the same order.
//
// The facade has already refused bad input with better words. The checks here are what keeps a direct caller
// from crashing an engine, which trusts its arguments.
#pragma once

#include <napi.h>

#include <vector>

#include "engine.h"

namespace tumblebone {

// Both as in src/physics/limits.ts.
constexpr double kMaxSpeed = 1e6;
constexpr double kMaxPush = 1e12;

double ReadNumber(const Napi::Value& value, const char* name, double low, double high);
int ReadInteger(const Napi::Value& value, const char* name, int low, int high);

// An id crosses as one number: the generation above the index's twenty bits.
template <typename Id>
double EncodeId(Id id) {
  return static_cast<double>(static_cast<uint64_t>(id.generation) << 20 | static_cast<uint64_t>(id.index));
}

template <typename Id>
Id DecodeId(const Napi::Value& value) {
  auto bits = static_cast<uint64_t>(ReadNumber(value, "id", 0, 0x1p52 - 1));
  return Id{static_cast<int32_t>(bits & 0xfffff), static_cast<uint32_t>(bits >> 20)};
}

class Record {
 public:
  explicit Record(const Napi::Value& value);

  bool Flag(const char* name);
  tbVec3 Vector(const char* name, double limit);
  tbVec3 Position(const char* name);
  tbTransform Transform();
  tbFilter Filter();
  tbWorldSettings WorldSettings();
  tbBodyProperties BodyProperties();
  // The definition points into `shapes`.
  tbBodyDef BodyDef(std::vector<tbShapeDef>& shapes);
  // Leaves the two bodies null.
  tbJointDef JointDef();

 private:
  double Next(const char* name, double low, double high);
  float Number(const char* name, double low, double high);
  int Integer(const char* name, int low, int high);
  float Size(const char* name);
  tbGeometry Geometry();
  [[noreturn]] void Refuse(const char* problem) const;

  Napi::Env env_;
  const double* next_ = nullptr;
  const double* end_ = nullptr;
};

} // namespace tumblebone
