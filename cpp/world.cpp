#include "world.h"

#include "record.h"

namespace tumblebone {
namespace {

constexpr napi_type_tag kWorldTag = {0x74756d626c65626f, 0x6e652d776f726c64};
constexpr size_t kStateFloats = 13;
static_assert(sizeof(tbBodyState) == kStateFloats * sizeof(float), "binding/addon.ts gives this layout");

using PushFunction = void (*)(tbWorld*, tbBodyId, tbVec3, const tbVec3*);

void Push(tbWorld* world, tbBodyId body, Record record, PushFunction push) {
  tbVec3 amount = record.Vector("push", kMaxPush);
  if (!record.Flag("hasPoint")) return push(world, body, amount, nullptr);
  tbVec3 point = record.Position("point");
  push(world, body, amount, &point);
}

} // namespace

Napi::Function World::DefineClass(Napi::Env env) {
  return ObjectWrap::DefineClass(env, "World",
                                 {
                                     InstanceMethod<&World::IsOpen>("isOpen"),
                                     InstanceMethod<&World::Close>("close"),
                                     InstanceMethod<&World::UseStates>("useStates"),
                                     InstanceMethod<&World::SetSettings>("setSettings"),
                                     InstanceMethod<&World::AwakeDynamicCount>("awakeDynamicCount"),
                                     InstanceMethod<&World::CreateBody>("createBody"),
                                     InstanceMethod<&World::DestroyBody>("destroyBody"),
                                     InstanceMethod<&World::IsAwake>("isAwake"),
                                     InstanceMethod<&World::SetAwake>("setAwake"),
                                     InstanceMethod<&World::SetProperties>("setProperties"),
                                     InstanceMethod<&World::SetFilter>("setFilter"),
                                     InstanceMethod<&World::SetTransform>("setTransform"),
                                     InstanceMethod<&World::SetVelocity>("setVelocity"),
                                     InstanceMethod<&World::MoveTo>("moveTo"),
                                     InstanceMethod<&World::ApplyImpulse>("applyImpulse"),
                                     InstanceMethod<&World::ApplyAngularImpulse>("applyAngularImpulse"),
                                     InstanceMethod<&World::ApplyForce>("applyForce"),
                                     InstanceMethod<&World::ApplyTorque>("applyTorque"),
                                     InstanceMethod<&World::CreateJoint>("createJoint"),
                                     InstanceMethod<&World::DestroyJoint>("destroyJoint"),
                                 });
}

World* World::From(const Napi::Value& value) {
  if (!value.IsObject() || !value.As<Napi::Object>().CheckTypeTag(&kWorldTag)) {
    throw Napi::TypeError::New(value.Env(), "expected a world");
  }
  return Unwrap(value.As<Napi::Object>());
}

World::World(Call info) : ObjectWrap(info) {
  const tbEngine* engine = tbGetEngine(ReadInteger(info[0], "engine", 0, INT32_MAX));
  int simdLevel = ReadInteger(info[1], "simdLevel", 0, INT32_MAX);
  if (engine == nullptr || tbGetSimdLevel(simdLevel) == nullptr) {
    throw Napi::RangeError::New(Env(), "no such engine or SIMD level");
  }
  tbWorldSettings settings = Record(info[2]).WorldSettings();
  info.This().As<Napi::Object>().TypeTag(&kWorldTag);
  world_.reset(tbCreateWorld(engine, simdLevel, &settings));
}

tbWorld* World::Open() const {
  if (!world_) throw Napi::Error::New(Env(), "the world is closed");
  return world_.get();
}

tbBodyState* World::States(int bodyCount) const {
  size_t length = 0;
  void* data = nullptr;
  if (!states_.IsEmpty()) napi_get_typedarray_info(Env(), states_.Value(), nullptr, &length, &data, nullptr, nullptr);
  if (length < kStateFloats * bodyCount) throw Napi::RangeError::New(Env(), "the state array is too short");
  return static_cast<tbBodyState*>(data);
}

tbBodyId World::LiveBody(const Napi::Value& id) const {
  auto body = DecodeId<tbBodyId>(id);
  if (!tbBody_IsValid(Open(), body)) throw Napi::RangeError::New(Env(), "no such body");
  return body;
}

tbBodyId World::LiveBody(const Napi::Value& id, tbBodyType type) const {
  tbBodyId body = LiveBody(id);
  if (tbBody_GetType(Open(), body) != type) throw Napi::TypeError::New(Env(), "not for this type of body");
  return body;
}

void World::PublishState(tbBodyId body) const {
  States(body.index + 1)[body.index] = tbBody_GetState(Open(), body);
}

Napi::Value World::IsOpen(Call) {
  return Napi::Boolean::New(Env(), world_ != nullptr);
}

void World::Close(Call) {
  world_.reset();
  states_.Reset();
}

void World::UseStates(Call info) {
  if (!info[0].IsTypedArray() || info[0].As<Napi::TypedArray>().TypedArrayType() != napi_float32_array) {
    throw Napi::TypeError::New(Env(), "states must be a Float32Array");
  }
  states_ = Napi::Persistent(info[0].As<Napi::Object>());
}

void World::SetSettings(Call info) {
  tbWorldSettings settings = Record(info[0]).WorldSettings();
  tbWorld_SetSettings(Open(), &settings);
}

Napi::Value World::AwakeDynamicCount(Call) {
  return Napi::Number::New(Env(), tbWorld_GetAwakeDynamicCount(Open()));
}

Napi::Value World::CreateBody(Call info) {
  tbBodyDef def = Record(info[0]).BodyDef(shapes_);
  States(tbWorld_GetBodyIndexLimit(Open()) + 1);
  tbBodyId body = tbCreateBody(Open(), &def);
  if (tbBody_IsValid(Open(), body)) PublishState(body);
  return Napi::Number::New(Env(), EncodeId(body));
}

void World::DestroyBody(Call info) {
  tbBodyId body = LiveBody(info[0]);
  if (tbBody_GetJointCount(Open(), body) > 0) throw Napi::Error::New(Env(), "the body still has joints");
  tbDestroyBody(Open(), body);
}

Napi::Value World::IsAwake(Call info) {
  return Napi::Boolean::New(Env(), tbBody_IsAwake(Open(), LiveBody(info[0])));
}

void World::SetAwake(Call info) {
  tbBodyId body = LiveBody(info[0], tb_dynamicBody);
  tbBodyState* states = States(tbWorld_GetBodyIndexLimit(Open()));
  bool isAwake = info[1].ToBoolean();
  tbBody_SetAwake(Open(), body, isAwake);
  // Sleep stops the body's whole island.
  if (!isAwake) tbWorld_ReadAllStates(Open(), states);
}

void World::SetProperties(Call info) {
  tbBodyProperties properties = Record(info[1]).BodyProperties();
  tbBody_SetProperties(Open(), LiveBody(info[0]), &properties);
}

void World::SetFilter(Call info) {
  tbBodyId body = LiveBody(info[0]);
  int shape = ReadInteger(info[1], "shapeIndex", 0, tbBody_GetShapeCount(Open(), body) - 1);
  tbBody_SetFilter(Open(), body, shape, Record(info[2]).Filter());
}

void World::SetTransform(Call info) {
  tbBodyId body = LiveBody(info[0]);
  tbBody_SetTransform(Open(), body, Record(info[1]).Transform());
  PublishState(body);
}

void World::SetVelocity(Call info) {
  tbBodyId body = LiveBody(info[0]);
  if (tbBody_GetType(Open(), body) == tb_staticBody) throw Napi::TypeError::New(Env(), "not for a static body");
  Record record(info[1]);
  tbVec3 linear = record.Vector("linearVelocity", kMaxSpeed);
  tbBody_SetVelocity(Open(), body, linear, record.Vector("angularVelocity", kMaxSpeed));
  PublishState(body);
}

void World::MoveTo(Call info) {
  tbBodyId body = LiveBody(info[0], tb_kinematicBody);
  tbBody_MoveTo(Open(), body, Record(info[1]).Transform());
  PublishState(body);
}

void World::ApplyImpulse(Call info) {
  tbBodyId body = LiveBody(info[0], tb_dynamicBody);
  Push(Open(), body, Record(info[1]), tbBody_ApplyImpulse);
  PublishState(body);
}

void World::ApplyAngularImpulse(Call info) {
  tbBodyId body = LiveBody(info[0], tb_dynamicBody);
  tbBody_ApplyAngularImpulse(Open(), body, Record(info[1]).Vector("impulse", kMaxPush));
  PublishState(body);
}

void World::ApplyForce(Call info) {
  Push(Open(), LiveBody(info[0], tb_dynamicBody), Record(info[1]), tbBody_ApplyForce);
}

void World::ApplyTorque(Call info) {
  tbBody_ApplyTorque(Open(), LiveBody(info[0], tb_dynamicBody), Record(info[1]).Vector("torque", kMaxPush));
}

Napi::Value World::CreateJoint(Call info) {
  tbJointDef def = Record(info[2]).JointDef();
  def.bodyA = LiveBody(info[0]);
  def.bodyB = LiveBody(info[1]);
  if (def.bodyA.index == def.bodyB.index) throw Napi::RangeError::New(Env(), "a joint needs two bodies");
  return Napi::Number::New(Env(), EncodeId(tbCreateJoint(Open(), &def)));
}

void World::DestroyJoint(Call info) {
  auto joint = DecodeId<tbJointId>(info[0]);
  if (!tbJoint_IsValid(Open(), joint)) throw Napi::RangeError::New(Env(), "no such joint");
  tbDestroyJoint(Open(), joint);
}

} // namespace tumblebone
