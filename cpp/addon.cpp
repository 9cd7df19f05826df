// The addon's exports. There is one instance for each Node environment, so workers share nothing.
#include <napi.h>

#include <algorithm>
#include <string>
#include <utility>

#include "record.h"
#include "world.h"

namespace tumblebone {
namespace {

constexpr std::pair<tbCapability, const char*> kCapabilityNames[] = {
    {tb_wideCones, "wideCones"},
    {tb_infinitePlanes, "infinitePlanes"},
    {tb_angularSpeedLimit, "angularSpeedLimit"},
    {tb_unlimitedWorlds, "unlimitedWorlds"},
    {tb_selectableSimd, "selectableSimd"},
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

} // namespace

class Addon : public Napi::Addon<Addon> {
 public:
  Addon(Napi::Env env, Napi::Object exports) {
    DefineAddon(exports, {
                             InstanceValue("World", World::DefineClass(env)),
                             InstanceMethod<&Addon::Engines>("engines"),
                             InstanceMethod<&Addon::SimdLevels>("simdLevels"),
                             InstanceMethod<&Addon::StepWorlds>("stepWorlds"),
                         });
  }

 private:
  Napi::Value Engines(const Napi::CallbackInfo& info) {
    Napi::Array engines = Napi::Array::New(info.Env());
    for (int i = 0; const tbEngine* engine = tbGetEngine(i); i++) {
      engines.Set(i, DescribeEngine(info.Env(), tbEngine_GetInfo(engine)));
    }
    return engines;
  }

  Napi::Value SimdLevels(const Napi::CallbackInfo& info) {
    Napi::Array levels = Napi::Array::New(info.Env());
    for (int i = 0; const char* level = tbGetSimdLevel(i); i++) levels.Set(i, level);
    return levels;
  }

  // stepWorlds(worlds, count) steps the first `count` of the array.
  void StepWorlds(const Napi::CallbackInfo& info) {
    if (!info[0].IsArray()) throw Napi::TypeError::New(info.Env(), "worlds must be an array");
    auto list = info[0].As<Napi::Array>();
    int count = ReadInteger(info[1], "count", 0, static_cast<int>(std::min<uint32_t>(list.Length(), INT32_MAX)));

    // An element's getter can run any JavaScript, so nothing native is touched until all have been read.
    std::vector<World*> wrappers;
    for (int i = 0; i < count; i++) wrappers.push_back(World::From(list.Get(i)));

    worlds_.clear();
    states_.clear();
    for (World* wrapper : wrappers) {
      worlds_.push_back(wrapper->Open());
      states_.push_back(wrapper->States(tbWorld_GetBodyIndexLimit(worlds_.back())));
    }
    std::sort(wrappers.begin(), wrappers.end());
    if (std::adjacent_find(wrappers.begin(), wrappers.end()) != wrappers.end()) {
      throw Napi::RangeError::New(info.Env(), "a world is listed twice");
    }

    tbStepWorlds(workspace_.get(), worlds_.data(), count);
    for (int i = 0; i < count; i++) tbWorld_ReadMovedStates(worlds_[i], states_[i]);
  }

  std::unique_ptr<tbWorkspace, decltype(&tbDestroyWorkspace)> workspace_{tbCreateWorkspace(), tbDestroyWorkspace};
  std::vector<tbWorld*> worlds_;
  std::vector<tbBodyState*> states_;
};

} // namespace tumblebone

using tumblebone::Addon;
NODE_API_ADDON(Addon)
