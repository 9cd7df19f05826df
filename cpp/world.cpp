#include "world.h"

#include "definitions.h"

namespace tumblebone {
namespace {

constexpr napi_type_tag kWorldTag = {0x74756d626c65626f, 0x6e652d776f726c64};
constexpr size_t kStateFloats = 13;
static_assert(sizeof(tbBodyState) == kStateFloats * sizeof(float), "binding/addon.ts gives this layout");

// With their shapes, contacts and joints.
constexpr int kBodiesPerBlock = 32;
constexpr int64_t kBytesPerBlock = 96 * 1024;

void SetSettings(World& world, Call info) {
  Record record(info, 0);
  tbWorldSettings settings = ReadWorldSettings(record);
  tbWorld_SetSettings(world.Open(), &settings);
}

int AwakeDynamicCount(World& world, Call) {
  return tbWorld_GetAwakeDynamicCount(world.Open());
}

double Tick(World& world, Call) {
  return static_cast<double>(tbWorld_GetTick(world.Open()));
}

} // namespace

Napi::Function World::DefineClass(Napi::Env env, std::weak_ptr<Workspaces>* shared) {
  Methods methods = {
      InstanceMethod<&World::IsOpen>("isOpen"),       InstanceMethod<&World::Close>("close"),
      InstanceMethod<&World::UseStates>("useStates"), Method<SetSettings>("setSettings"),
      Method<AwakeDynamicCount>("awakeDynamicCount"), Method<Tick>("tick"),
  };
  for (const Methods& more :
       {BodyMethods(), CharacterMethods(), JointMethods(), ContactMethods(), QueryMethods(), StateMethods()}) {
    methods.insert(methods.end(), more.begin(), more.end());
  }
  return ObjectWrap::DefineClass(env, "World", methods, shared);
}

World* World::From(const Napi::Value& value) {
  if (!value.IsObject() || !value.As<Napi::Object>().CheckTypeTag(&kWorldTag)) {
    throw Napi::TypeError::New(value.Env(), "expected a world");
  }
  return Unwrap(value.As<Napi::Object>());
}

World::World(Call info) : ObjectWrap(info), memory_(info.Env()) {
  const tbEngine* engine = tbGetEngine(ReadInteger(info[0], "engine", 0, INT32_MAX));
  int simdLevel = ReadInteger(info[1], "simdLevel", 0, INT32_MAX);
  if (engine == nullptr || tbGetSimdLevel(simdLevel) == nullptr) {
    throw Napi::RangeError::New(Env(), "no such engine or SIMD level");
  }
  Record record(info, 2);
  tbWorldSettings settings = ReadWorldSettings(record);
  info.This().As<Napi::Object>().TypeTag(&kWorldTag);
  tbWorld* world = tbCreateWorld(engine, simdLevel, &settings);
  if (world == nullptr) return;
  world_.reset(world, tbDestroyWorld);
  auto& shared = *static_cast<std::weak_ptr<Workspaces>*>(info.Data());
  workspaces_ = shared.lock();
  if (!workspaces_) shared = workspaces_ = std::make_shared<Workspaces>();
  ReportMemory();
}

void World::CheckNotStepping() const {
  if (isStepping) throw Napi::Error::New(Env(), "the world is being stepped");
}

tbWorld* World::Open() const {
  CheckNotStepping();
  if (!world_) throw Napi::Error::New(Env(), "the world is closed");
  return world_.get();
}

tbBodyId World::LiveBody(const Napi::Value& id) const {
  tbBodyId body = ReadId(id);
  if (!tbBody_IsValid(Open(), body)) throw Napi::RangeError::New(Env(), "no such body");
  return body;
}

tbBodyId World::LiveBody(const Napi::Value& id, tbBodyType type) const {
  tbBodyId body = LiveBody(id);
  if (tbBody_GetType(Open(), body) != type) throw Napi::TypeError::New(Env(), "not for this type of body");
  return body;
}

tbBodyState* World::States(int bodyCount) const {
  size_t length = 0;
  void* data = nullptr;
  if (!states_.IsEmpty()) napi_get_typedarray_info(Env(), states_.Value(), nullptr, &length, &data, nullptr, nullptr);
  if (length < kStateFloats * bodyCount) throw Napi::RangeError::New(Env(), "the state array is too short");
  return static_cast<tbBodyState*>(data);
}

tbBodyState* World::AllStates() const {
  return States(tbWorld_GetBodyIndexLimit(Open()));
}

void World::PublishState(tbBodyId body) const {
  States(body.index + 1)[body.index] = tbBody_GetState(Open(), body);
}

void World::ReportMemory() {
  memory_.Report(world_ ? kBytesPerBlock * (1 + tbWorld_GetBodyIndexLimit(Open()) / kBodiesPerBlock) : 0);
}

tbCrowd* World::Crowd() {
  if (!crowd_) crowd_.reset(tbCreateCrowd());
  return crowd_.get();
}

Napi::Value World::IsOpen(Call) {
  CheckNotStepping();
  return Napi::Boolean::New(Env(), world_ != nullptr);
}

void World::Close(Call) {
  CheckNotStepping();
  world_.reset();
  workspaces_.reset();
  crowd_.reset();
  states_.Reset();
  ReportMemory();
}

void World::UseStates(Call info) {
  Open();
  ReadFloats(info[0], "states");
  states_ = Napi::Persistent(info[0].As<Napi::Object>());
}

} // namespace tumblebone
