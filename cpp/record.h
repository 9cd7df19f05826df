// JavaScript passes definitions as a flat Float64Array, which is many times cheaper to read than an object.
// src/physics/records.ts writes the same fields in the same order.
//
// The facade has already refused bad input with better words. The checks here are what keeps a direct caller
// from crashing an engine, which trusts its arguments.
#pragma once

#include "arguments.h"

namespace tumblebone {

class Record {
 public:
  // The record is that argument of the call. Any hulls and meshes that it mentions are the arguments after it.
  Record(Call info, size_t argument);

  Span<double> Whole() const {
    return whole_;
  }

  double Double(const char* name, double low, double high);
  float Number(const char* name, double low, double high);
  int Integer(const char* name, int low, int high);
  bool Flag(const char* name);
  tbBodyId Body(const tbWorld* world);
  tbVec3 Vector(const char* name, double limit);
  tbVec3 Position(const char* name);
  tbVec3 Direction(const char* name);
  tbQuat Rotation();
  tbTransform Transform();
  tbFilter Filter();
  tbGeometry AnyGeometry();
  tbGeometry ConvexGeometry();
  // The filter points into `ignored`.
  tbQueryFilter QueryFilter(const tbWorld* world, std::vector<tbBodyId>& ignored);
  [[noreturn]] void Refuse(const char* problem) const;

 private:
  float Size(const char* name);
  uint64_t Mask();

  Call info_;
  size_t nextArgument_;
  Span<double> whole_, left_;
};

} // namespace tumblebone
