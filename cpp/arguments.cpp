#include "arguments.h"

#include <cmath>
#include <string>

namespace tumblebone {
namespace {

template <typename T>
Span<T> ReadArray(const Napi::Value& value, const char* name, napi_typedarray_type wanted, const char* typeName) {
  napi_typedarray_type type;
  size_t length;
  void* data;
  napi_status status = napi_get_typedarray_info(value.Env(), value, &type, &length, &data, nullptr, nullptr);
  if (status != napi_ok || type != wanted) {
    throw Napi::TypeError::New(value.Env(), std::string(name) + " must be " + typeName);
  }
  return {static_cast<T*>(data), length};
}

} // namespace

void RefuseRange(Napi::Env env, const char* name) {
  throw Napi::RangeError::New(env, std::string(name) + " is out of range");
}

int CheckInteger(Napi::Env env, double value, const char* name) {
  if (value != std::floor(value)) throw Napi::RangeError::New(env, std::string(name) + " must be a whole number");
  return static_cast<int>(value);
}

double ReadNumber(const Napi::Value& value, const char* name, double low, double high) {
  if (!value.IsNumber()) throw Napi::TypeError::New(value.Env(), std::string(name) + " must be a number");
  return CheckRange(value.Env(), value.As<Napi::Number>().DoubleValue(), name, low, high);
}

int ReadInteger(const Napi::Value& value, const char* name, int low, int high) {
  return CheckInteger(value.Env(), ReadNumber(value, name, low, high), name);
}

double EncodeId(tbId id) {
  return static_cast<double>(static_cast<uint64_t>(id.generation) << 20 | static_cast<uint64_t>(id.index));
}

tbId DecodeId(double id) {
  auto bits = static_cast<uint64_t>(id);
  return {static_cast<int32_t>(bits & 0xfffff), static_cast<uint32_t>(bits >> 20)};
}

tbId ReadId(const Napi::Value& value) {
  return DecodeId(ReadNumber(value, "id", 0, kMaxId));
}

Span<uint8_t> ReadBytes(const Napi::Value& value, const char* name) {
  return ReadArray<uint8_t>(value, name, napi_uint8_array, "a Uint8Array");
}

Span<int32_t> ReadInts(const Napi::Value& value, const char* name) {
  return ReadArray<int32_t>(value, name, napi_int32_array, "an Int32Array");
}

Span<uint32_t> ReadUnsigneds(const Napi::Value& value, const char* name) {
  return ReadArray<uint32_t>(value, name, napi_uint32_array, "a Uint32Array");
}

Span<float> ReadFloats(const Napi::Value& value, const char* name) {
  return ReadArray<float>(value, name, napi_float32_array, "a Float32Array");
}

Span<double> ReadDoubles(const Napi::Value& value, const char* name) {
  return ReadArray<double>(value, name, napi_float64_array, "a Float64Array");
}

bool IsShared(const Napi::Value& typedArray) {
  napi_value buffer = nullptr;
  napi_get_typedarray_info(typedArray.Env(), typedArray, nullptr, nullptr, nullptr, &buffer, nullptr);
  return !Napi::Value(typedArray.Env(), buffer).IsArrayBuffer();
}

} // namespace tumblebone
