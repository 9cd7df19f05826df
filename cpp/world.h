// One native world. Body states reach JavaScript through a Float32Array that JavaScript owns.
#pragma once

#include <napi.h>

#include <memory>
#include <vector>

#include "engine.h"

namespace tumblebone {

class World : public Napi::ObjectWrap<World> {
 public:
  static Napi::Function DefineClass(Napi::Env env);
  // Throws unless the value is a World.
  static World* From(const Napi::Value& value);

  // new World(engineIndex, simdLevel, settings). Stays closed if the engine has no room.
  explicit World(const Napi::CallbackInfo& info);

  // Throws if the world is closed.
  tbWorld* Open() const;
  // JavaScript can detach or shrink its array at any time, so each use looks again. Throws if it is too short.
  tbBodyState* States(int bodyCount) const;

 private:
  using Call = const Napi::CallbackInfo&;

  Napi::Value IsOpen(Call info);
  void Close(Call info);
  void UseStates(Call info);
  void SetSettings(Call info);
  Napi::Value AwakeDynamicCount(Call info);

  Napi::Value CreateBody(Call info);
  void DestroyBody(Call info);
  Napi::Value IsAwake(Call info);
  void SetAwake(Call info);
  void SetProperties(Call info);
  void SetFilter(Call info);
  void SetTransform(Call info);
  void SetVelocity(Call info);
  void MoveTo(Call info);
  void ApplyImpulse(Call info);
  void ApplyAngularImpulse(Call info);
  void ApplyForce(Call info);
  void ApplyTorque(Call info);

  Napi::Value CreateJoint(Call info);
  void DestroyJoint(Call info);

  tbBodyId LiveBody(const Napi::Value& id) const;
  tbBodyId LiveBody(const Napi::Value& id, tbBodyType type) const;
  void PublishState(tbBodyId body) const;

  std::unique_ptr<tbWorld, decltype(&tbDestroyWorld)> world_{nullptr, tbDestroyWorld};
  Napi::ObjectReference states_;
  std::vector<tbShapeDef> shapes_;
};

} // namespace tumblebone
