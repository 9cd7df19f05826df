#include "definitions.h"
#include "world.h"

namespace tumblebone {
namespace {

// createBody(id, record, ...geometries). An id of zero asks for a new one.
double CreateBody(World& world, Call info) {
  tbBodyId body = ReadId(info[0]);
  std::vector<tbShapeDef> shapes;
  Record record(info, 1);
  tbBodyDef def = ReadBodyDef(record, shapes);
  world.States(1 + (body.generation == 0 ? tbWorld_GetBodyIndexLimit(world.Open()) : body.index));
  if (body.generation == 0) {
    body = tbCreateBody(world.Open(), &def);
  } else if (!tbRecreateBody(world.Open(), body, &def)) {
    throw Napi::RangeError::New(info.Env(), "the id is taken");
  }
  if (tbBody_IsValid(world.Open(), body)) world.PublishState(body);
  world.ReportMemory();
  return EncodeId(body);
}

void DestroyBody(World& world, Call info) {
  tbBodyId body = world.LiveBody(info[0]);
  if (tbBody_GetJointCount(world.Open(), body) > 0) throw Napi::Error::New(info.Env(), "the body still has joints");
  tbDestroyBody(world.Open(), body);
}

bool IsAwake(World& world, Call info) {
  return tbBody_IsAwake(world.Open(), world.LiveBody(info[0]));
}

void ReadMassData(World& world, Call info) {
  tbMassData mass = tbBody_GetMassData(world.Open(), world.LiveBody(info[0]));
  const tbSym3& i = mass.inertia;
  Output(info[1]).Put(mass.center, i.xx, i.yy, i.zz, i.xy, i.xz, i.yz);
}

void SetAwake(World& world, Call info) {
  tbBodyId body = world.LiveBody(info[0], tb_dynamicBody);
  tbBodyState* states = world.AllStates();
  bool isAwake = info[1].ToBoolean();
  tbBody_SetAwake(world.Open(), body, isAwake);
  // Sleep stops the body's whole island.
  if (!isAwake) tbWorld_ReadAllStates(world.Open(), states);
}

void SetProperties(World& world, Call info) {
  tbBodyId body = world.LiveBody(info[0]);
  Record record(info, 1);
  tbBodyProperties properties = ReadBodyProperties(record, tbBody_GetType(world.Open(), body));
  tbBody_SetProperties(world.Open(), body, &properties);
  // A lock takes away velocity.
  world.PublishState(body);
}

void SetArmature(World& world, Call info) {
  tbBodyId body = world.LiveBody(info[0], tb_dynamicBody);
  tbBody_SetArmature(world.Open(), body, static_cast<float>(ReadNumber(info[1], "inertia", 0.0, kMaxPush)));
}

void SetFilters(World& world, Call info) {
  tbBodyId body = world.LiveBody(info[0]);
  Record record(info, 1);
  std::vector<tbFilter> filters(tbBody_GetShapeCount(world.Open(), body));
  for (tbFilter& filter : filters) filter = record.Filter();
  tbBody_SetFilters(world.Open(), body, filters.data());
}

void SetTransform(World& world, Call info) {
  tbBodyId body = world.LiveBody(info[0]);
  tbBody_SetTransform(world.Open(), body, Record(info, 1).Transform());
  world.PublishState(body);
}

void SetVelocity(World& world, Call info) {
  tbBodyId body = world.LiveBody(info[0]);
  if (tbBody_GetType(world.Open(), body) == tb_staticBody) {
    throw Napi::TypeError::New(info.Env(), "not for a static body");
  }
  Record record(info, 1);
  tbVec3 linear = record.Vector("linearVelocity", kMaxSpeed);
  tbBody_SetVelocity(world.Open(), body, linear, record.Vector("angularVelocity", kMaxSpeed));
  world.PublishState(body);
}

void MoveTo(World& world, Call info) {
  tbBodyId body = world.LiveBody(info[0], tb_kinematicBody);
  Record record(info, 1);
  tbTransform target = record.Transform();
  tbBody_MoveTo(world.Open(), body, target, record.Number("seconds", 1e-3, 1e6));
  world.PublishState(body);
}

// moveBodies(record): the seconds and a count, and then each body's id and target.
void MoveBodies(World& world, Call info) {
  Record record(info, 0);
  float seconds = record.Number("seconds", 1e-3, 1e6);
  std::vector<std::pair<tbBodyId, tbTransform>> moves(
      record.Integer("count", 0, tbWorld_GetBodyIndexLimit(world.Open())));
  for (auto& [body, target] : moves) {
    body = record.Body(world.Open());
    if (tbBody_GetType(world.Open(), body) != tb_kinematicBody) {
      throw Napi::TypeError::New(info.Env(), "only for kinematic bodies");
    }
    target = record.Transform();
  }
  tbBodyState* states = world.AllStates();
  for (auto [body, target] : moves) {
    tbBody_MoveTo(world.Open(), body, target, seconds);
    states[body.index] = tbBody_GetState(world.Open(), body);
  }
}

template <auto push>
void Push(World& world, Call info) {
  tbBodyId body = world.LiveBody(info[0], tb_dynamicBody);
  Record record(info, 1);
  tbVec3 amount = record.Vector("push", kMaxPush);
  bool hasPoint = record.Flag("hasPoint");
  tbVec3 point = hasPoint ? record.Position("point") : tbVec3{};
  push(world.Open(), body, amount, hasPoint ? &point : nullptr);
  world.PublishState(body);
}

template <auto push>
void PushAngular(World& world, Call info) {
  tbBodyId body = world.LiveBody(info[0], tb_dynamicBody);
  push(world.Open(), body, Record(info, 1).Vector("push", kMaxPush));
  world.PublishState(body);
}

void ApplyLoad(World& world, Call info) {
  tbBodyId body = world.LiveBody(info[0], tb_dynamicBody);
  Record record(info, 1);
  tbVec3 force = record.Vector("force", kMaxPush);
  tbBody_ApplyLoad(world.Open(), body, force, record.Vector("torque", kMaxPush));
}

int TakeMovedBodies(World& world, Call info) {
  Span<int32_t> indices = ReadInts(info[0], "indices");
  if (indices.size < static_cast<size_t>(tbWorld_GetBodyIndexLimit(world.Open()))) {
    throw Napi::RangeError::New(info.Env(), "indices is too short");
  }
  return tbWorld_TakeMovedBodies(world.Open(), indices.data);
}

} // namespace

World::Methods BodyMethods() {
  return {
      World::Method<CreateBody>("createBody"),
      World::Method<DestroyBody>("destroyBody"),
      World::Method<IsAwake>("isAwake"),
      World::Method<ReadMassData>("readMassData"),
      World::Method<SetAwake>("setAwake"),
      World::Method<SetProperties>("setProperties"),
      World::Method<SetArmature>("setArmature"),
      World::Method<SetFilters>("setFilters"),
      World::Method<SetTransform>("setTransform"),
      World::Method<SetVelocity>("setVelocity"),
      World::Method<MoveTo>("moveTo"),
      World::Method<MoveBodies>("moveBodies"),
      World::Method<Push<tbBody_ApplyImpulse>>("applyImpulse"),
      World::Method<Push<tbBody_ApplyForce>>("applyForce"),
      World::Method<PushAngular<tbBody_ApplyAngularImpulse>>("applyAngularImpulse"),
      World::Method<PushAngular<tbBody_ApplyTorque>>("applyTorque"),
      World::Method<ApplyLoad>("applyLoad"),
      World::Method<TakeMovedBodies>("takeMovedBodies"),
  };
}

} // namespace tumblebone
