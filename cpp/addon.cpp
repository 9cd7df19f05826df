// The addon's exports. There is one instance for each Node environment, so workers share nothing.
#include <napi.h>

#include <string>
#include <utility>

#include "cloth.h"
#include "geometry.h"
#include "stepping.h"

namespace tumblebone {
namespace {

constexpr std::pair<tbCapability, const char*> kCapabilityNames[] = {
    {tb_wideCones, "wideCones"},
    {tb_infinitePlanes, "infinitePlanes"},
    {tb_angularSpeedLimit, "angularSpeedLimit"},
    {tb_unlimitedWorlds, "unlimitedWorlds"},
    {tb_selectableSimd, "selectableSimd"},
    {tb_ellipticalCones, "ellipticalCones"},
    {tb_exactRestore, "exactRestore"},
    {tb_hiddenSeams, "hiddenSeams"},
    {tb_trueSprings, "trueSprings"},
    {tb_steadyJoints, "steadyJoints"},
    {tb_wakefulMotors, "wakefulMotors"},
    {tb_wholeStepLoads, "wholeStepLoads"},
    {tb_exactLocks, "exactLocks"},
    {tb_roundCylinders, "roundCylinders"},
    {tb_exactContacts, "exactContacts"},
    {tb_sixAxisJoints, "sixAxisJoints"},
};

Napi::Object DescribeEngine(Napi::Env env, const tbEngineInfo& engine) {
  Napi::Array capabilities = Napi::Array::New(env);
  for (auto [bit, name] : kCapabilityNames) {
    if (engine.capabilities & bit) capabilities.Set(capabilities.Length(), name);
  }
  auto [major, minor, patch] = engine.version;
  Napi::Object description = Napi::Object::New(env);
  description.Set("name", engine.name);
  description.Set("version", std::to_string(major) + "." + std::to_string(minor) + "." + std::to_string(patch));
  description.Set("capabilities", capabilities);
  return description;
}

Napi::Value Engines(Call info) {
  Napi::Array engines = Napi::Array::New(info.Env());
  for (int i = 0; const tbEngine* engine = tbGetEngine(i); i++) {
    engines.Set(i, DescribeEngine(info.Env(), tbEngine_GetInfo(engine)));
  }
  return engines;
}

Napi::Value SimdLevels(Call info) {
  Napi::Array levels = Napi::Array::New(info.Env());
  for (int i = 0; const char* level = tbGetSimdLevel(i); i++) levels.Set(i, level);
  return levels;
}

Napi::Value AllocatedBytes(Call info) {
  return Napi::Number::New(info.Env(), static_cast<double>(tbGetAllocatedBytes()));
}

Napi::Value Hash(Call info) {
  Span<uint8_t> bytes = ReadBytes(info[0], "bytes");
  return Napi::BigInt::New(info.Env(), tbHash(bytes.data, bytes.size));
}

} // namespace

class Addon : public Napi::Addon<Addon> {
 public:
  Addon(Napi::Env env, Napi::Object exports) {
    DefineAddon(exports,
                {
                    InstanceValue("World", World::DefineClass(env, &workspaces_)),
                    InstanceValue("Geometry", Geometry::DefineClass(env)),
                    InstanceValue("Cloth", Cloth::DefineClass(env)),
                    InstanceValue("engines", Napi::Function::New<Engines>(env)),
                    InstanceValue("simdLevels", Napi::Function::New<SimdLevels>(env)),
                    InstanceValue("allocatedBytes", Napi::Function::New<AllocatedBytes>(env)),
                    InstanceValue("hash", Napi::Function::New<Hash>(env)),
                    InstanceValue("stepWorlds", Napi::Function::New(
                                                    env, [this](Call info) { return StepWorlds(info, spareRound_); })),
                    InstanceValue("stepWorldsAsync", Napi::Function::New<StepWorldsAsync>(env)),
                });
  }

 private:
  std::weak_ptr<Workspaces> workspaces_;
  Round spareRound_;
};

} // namespace tumblebone

using tumblebone::Addon;
NODE_API_ADDON(Addon)
