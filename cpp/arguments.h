// Reads numbers, ids and typed arrays from JavaScript. None of this runs a getter or any other script, so what one
// check has found still holds after the next.
#pragma once

#include <napi.h>

#include <vector>

#include "engine.h"

namespace tumblebone {

using Call = const Napi::CallbackInfo&;

// As in src/physics/limits.ts.
constexpr double kMaxCoordinate = 1e5;
constexpr double kMinSize = 1e-4;
constexpr double kMaxDistance = 1e6;
constexpr double kMaxSpeed = 1e6;
constexpr double kMaxPush = 1e12;

[[noreturn]] void RefuseRange(Napi::Env env, const char* name);

// Inline, since every field of every record passes through it.
inline double CheckRange(Napi::Env env, double value, const char* name, double low, double high) {
  // Written this way round so that NaN fails.
  if (!(value >= low && value <= high)) RefuseRange(env, name);
  return value;
}

int CheckInteger(Napi::Env env, double value, const char* name);
double ReadNumber(const Napi::Value& value, const char* name, double low, double high);
int ReadInteger(const Napi::Value& value, const char* name, int low, int high);

// An id crosses as one number: the generation above the index's twenty bits.
constexpr double kMaxId = 0x1p52 - 1;
double EncodeId(tbId id);
tbId DecodeId(double id);
tbId ReadId(const Napi::Value& value);

// A typed array's memory, good until JavaScript next runs. That of a detached array is empty.
template <typename T>
struct Span {
  T* data;
  size_t size;
};

Span<uint8_t> ReadBytes(const Napi::Value& value, const char* name);
Span<int32_t> ReadInts(const Napi::Value& value, const char* name);
Span<uint32_t> ReadUnsigneds(const Napi::Value& value, const char* name);
Span<float> ReadFloats(const Napi::Value& value, const char* name);
Span<double> ReadDoubles(const Napi::Value& value, const char* name);

// Another thread may be writing such an array.
bool IsShared(const Napi::Value& typedArray);

// Writes numbers to a Float64Array for as long as they fit. A caller that is told of more grows it and asks again.
class Output {
 public:
  explicit Output(Span<double> span) : span_(span) {}
  explicit Output(const Napi::Value& value) : Output(ReadDoubles(value, "out")) {}

  template <typename... Values>
  void Put(Values... values) {
    (PutOne(values), ...);
  }

 private:
  void PutOne(double value) {
    if (next_ < span_.size) span_.data[next_++] = value;
  }
  void PutOne(tbVec3 v) {
    Put(v.x, v.y, v.z);
  }
  void PutOne(tbId id) {
    PutOne(EncodeId(id));
  }

  Span<double> span_;
  size_t next_ = 0;
};

} // namespace tumblebone
