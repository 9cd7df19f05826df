#include "cloth.h"

#include "record.h"
#include "world.h"

namespace tumblebone {
namespace {

// As in src/gameplay/cloth/definition.ts.
constexpr double kMinClothSize = 0.01;
constexpr double kMaxClothSize = 50;
constexpr double kMaxWindSpeed = 200;

// src/gameplay/cloth/native-cloth.ts writes the same fields in the same order.
tbClothDef ReadDefinition(Record& record) {
  tbClothDef def{};
  def.pin = static_cast<tbClothPin>(record.Integer("pin", 0, tb_clothPinCount - 1));
  def.columns = record.Integer("columns", 2, TB_MAX_CLOTH_SIDE);
  def.rows = record.Integer("rows", 2, TB_MAX_CLOTH_SIDE);
  def.width = record.Number("width", kMinClothSize, kMaxClothSize);
  def.height = record.Number("height", kMinClothSize, kMaxClothSize);
  def.weight = record.Number("weight", 0.001, 1000);
  def.bend = record.Number("bend", 0, 1);
  def.damping = record.Number("damping", 0, 1000);
  def.windScale = record.Number("wind", 0, 10);
  def.friction = record.Number("friction", 0, 10);
  def.thickness = record.Number("thickness", 0.001, kMaxClothSize);
  def.backstop = record.Number("backstop", -1, kMaxClothSize);
  def.swingTop = record.Number("swingTop", -1, kMaxClothSize);
  def.swingBottom = record.Number("swingBottom", -1, kMaxClothSize);
  return def;
}

} // namespace

Napi::Function Cloth::DefineClass(Napi::Env env) {
  return ObjectWrap::DefineClass(env, "Cloth",
                                 {
                                     InstanceMethod<&Cloth::Close>("close"),
                                     InstanceMethod<&Cloth::SetPin>("setPin"),
                                     InstanceMethod<&Cloth::SetCapsule>("setCapsule"),
                                     InstanceMethod<&Cloth::Push>("push"),
                                     InstanceMethod<&Cloth::Step>("step"),
                                     InstanceMethod<&Cloth::ReadPositions>("readPositions"),
                                     InstanceMethod<&Cloth::ReadNormals>("readNormals"),
                                     InstanceMethod<&Cloth::SaveState>("saveState"),
                                     InstanceMethod<&Cloth::AcceptsState>("acceptsState"),
                                     InstanceMethod<&Cloth::RestoreState>("restoreState"),
                                 });
}

Cloth::Cloth(Call info) : ObjectWrap(info), memory_(info.Env()) {
  int simdLevel = ReadInteger(info[0], "simdLevel", 0, INT32_MAX);
  if (tbGetSimdLevel(simdLevel) == nullptr) throw Napi::RangeError::New(Env(), "no such SIMD level");
  Record record(info, 1);
  tbClothDef def = ReadDefinition(record);
  cloth_.reset(tbCreateCloth(&def, record.Transform(), simdLevel));
  memory_.Report(static_cast<int64_t>(tbCloth_GetByteCount(Open())));
}

tbCloth* Cloth::Open() const {
  if (!cloth_) throw Napi::Error::New(Env(), "the cloth is closed");
  return cloth_.get();
}

tbVec3* Cloth::Vectors(const Napi::Value& value) const {
  Span<float> out = ReadFloats(value, "out");
  if (out.size != 3 * static_cast<size_t>(tbCloth_GetVertexCount(Open()))) {
    throw Napi::RangeError::New(Env(), "out must have three floats for each vertex");
  }
  return reinterpret_cast<tbVec3*>(out.data);
}

uint8_t* Cloth::State(const Napi::Value& value) const {
  Span<uint8_t> state = ReadBytes(value, "state");
  if (state.size != tbCloth_GetStateSize(Open())) throw Napi::RangeError::New(Env(), "the state has the wrong size");
  if (IsShared(value)) throw Napi::TypeError::New(Env(), "the state must not be shared");
  return state.data;
}

void Cloth::Close(Call) {
  cloth_.reset();
  memory_.Report(0);
}

void Cloth::SetPin(Call info) {
  Record record(info, 0);
  tbTransform target = record.Transform();
  tbCloth_SetPin(Open(), target, record.Number("longestMove", -1, kMaxDistance));
}

Napi::Value Cloth::SetCapsule(Call info) {
  Record record(info, 0);
  int index = record.Integer("index", 0, TB_MAX_CLOTH_CAPSULES - 1);
  tbCapsule capsule = {record.Position("centerA"), record.Position("centerB"),
                       record.Number("radius", 0, kMaxClothSize)};
  tbCloth_SetCapsule(Open(), index, capsule);
  return Napi::Boolean::New(Env(), tbCloth_HoldsPin(Open(), index));
}

void Cloth::Push(Call info) {
  Record record(info, 0);
  tbSphere reach = {record.Position("point"), record.Number("radius", 0.001, kMaxDistance)};
  tbCloth_Push(Open(), reach, record.Vector("velocity", kMaxSpeed));
}

// step(world, filter, record)
void Cloth::Step(Call info) {
  tbWorld* world = World::From(info[0])->Open();
  tbQueryFilter filter = Record(info, 1).QueryFilter(world, ignored_);
  if (filter.ticksAgo != 0) throw Napi::RangeError::New(Env(), "cloth feels only the present");
  Record record(info, 2);
  tbClothStep step{};
  step.seconds = 1.0f / record.Number("hertz", 10, 1000);
  step.share = record.Number("share", 0, 1);
  step.gravity = record.Vector("gravity", kMaxSpeed);
  step.wind = record.Vector("wind", kMaxWindSpeed);
  step.gust = record.Number("gust", 0, 1);
  step.swingScale = record.Number("swingScale", 0, 100);
  step.clock = static_cast<double>(tbWorld_GetTick(world)) * static_cast<double>(step.seconds);
  tbCloth_Step(Open(), world, &filter, &step);
}

void Cloth::ReadPositions(Call info) {
  tbCloth_ReadPositions(Open(), Vectors(info[0]));
}

void Cloth::ReadNormals(Call info) {
  tbCloth_ReadNormals(Open(), Vectors(info[0]));
}

void Cloth::SaveState(Call info) {
  tbCloth_SaveState(Open(), State(info[0]));
}

Napi::Value Cloth::AcceptsState(Call info) {
  return Napi::Boolean::New(Env(), tbCloth_AcceptsState(Open(), State(info[0])));
}

void Cloth::RestoreState(Call info) {
  const uint8_t* state = State(info[0]);
  if (!tbCloth_AcceptsState(Open(), state)) throw Napi::RangeError::New(Env(), "the state is out of range");
  tbCloth_RestoreState(Open(), state);
}

} // namespace tumblebone
