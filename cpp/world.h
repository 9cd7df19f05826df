// One native world. Body states reach JavaScript through a Float32Array that JavaScript owns.
#pragma once

#include <memory>
#include <type_traits>

#include "arguments.h"
#include "external-memory.h"
#include "workspaces.h"

namespace tumblebone {

class World : public Napi::ObjectWrap<World> {
 public:
  using Methods = std::vector<PropertyDescriptor>;

  static Napi::Function DefineClass(Napi::Env env, std::weak_ptr<Workspaces>* shared);
  // Throws unless the value is a World.
  static World* From(const Napi::Value& value);

  // Makes a method of a function that takes the world and the call.
  template <auto function>
  static PropertyDescriptor Method(const char* name) {
    return InstanceMethod<&World::Invoke<function>>(name);
  }

  // new World(engineIndex, simdLevel, settings). Stays closed if the engine has no room.
  explicit World(Call info);

  // Throws if the world is closed or being stepped.
  tbWorld* Open() const;
  // For a job that may outlive this object.
  std::shared_ptr<tbWorld> Share() const {
    return world_;
  }
  std::shared_ptr<Workspaces> ShareWorkspaces() const {
    return workspaces_;
  }
  // For an open world.
  Workspaces::Loan BorrowWorkspace() const {
    return Workspaces::Loan(*workspaces_);
  }

  tbBodyId LiveBody(const Napi::Value& id) const;
  tbBodyId LiveBody(const Napi::Value& id, tbBodyType type) const;

  // JavaScript can detach or shrink its array at any time, so each use looks again. Throws if it is too short.
  tbBodyState* States(int bodyCount) const;
  tbBodyState* AllStates() const;
  void PublishState(tbBodyId body) const;
  void ReportMemory();
  // Made when characters first need it.
  tbCrowd* Crowd();

  bool isStepping = false;

 private:
  template <auto function>
  Napi::Value Invoke(Call info) {
    if constexpr (std::is_void_v<decltype(function(*this, info))>) {
      function(*this, info);
      return Napi::Value();
    } else {
      return Napi::Value::From(Env(), function(*this, info));
    }
  }

  void CheckNotStepping() const;
  Napi::Value IsOpen(Call info);
  void Close(Call info);
  void UseStates(Call info);

  std::shared_ptr<Workspaces> workspaces_;
  std::shared_ptr<tbWorld> world_;
  std::unique_ptr<tbCrowd, decltype(&tbDestroyCrowd)> crowd_{nullptr, tbDestroyCrowd};
  Napi::ObjectReference states_;
  ExternalMemory memory_;
};

// Each is in the file of its name.
World::Methods BodyMethods();
World::Methods CharacterMethods();
World::Methods JointMethods();
World::Methods ContactMethods();
World::Methods QueryMethods();
World::Methods StateMethods();

} // namespace tumblebone
