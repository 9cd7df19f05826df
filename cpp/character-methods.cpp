#include "record.h"
#include "world.h"

namespace tumblebone {
namespace {

// As in src/gameplay/character/fields.ts, which also gives the order of the fields.
constexpr size_t kCharacterSize = 33;
constexpr double kMinRadius = 0.01;
constexpr double kMaxSize = 100;
constexpr double kMaxSlope = 1.5;
constexpr double kMaxAmount = 1e9;

tbVec3d ReadVector(Record& record, const char* name, double limit) {
  return {record.Double(name, -limit, limit), record.Double(name, -limit, limit), record.Double(name, -limit, limit)};
}

tbCharacter ReadCharacter(Napi::Env env, const tbWorld* world, Record& record) {
  tbCharacter c{};
  c.body = record.Body(world);
  if (tbBody_GetType(world, c.body) != tb_kinematicBody || tbBody_GetShapeCount(world, c.body) == 0) {
    throw Napi::TypeError::New(env, "a character needs a kinematic body with a shape");
  }
  c.radius = record.Double("radius", kMinRadius, kMaxSize);
  c.height = record.Double("height", 2 * c.radius, kMaxSize);
  c.stepHeight = record.Double("stepHeight", 0, kMaxSize);
  c.maxSlope = record.Double("maxSlope", 0, kMaxSlope);
  c.mass = record.Double("mass", 0, kMaxAmount);
  c.pushForce = record.Double("pushForce", 0, kMaxAmount);
  c.acceleration = record.Double("acceleration", 0, kMaxAmount);
  c.airAcceleration = record.Double("airAcceleration", 0, kMaxAmount);
  c.gravityScale = record.Double("gravityScale", 0, kMaxSize);
  c.desiredVelocity.x = record.Double("desiredVelocity", -kMaxSpeed, kMaxSpeed);
  c.desiredVelocity.z = record.Double("desiredVelocity", -kMaxSpeed, kMaxSpeed);
  c.jumpSpeed = record.Double("jumpSpeed", 0, kMaxSpeed);
  c.feet = ReadVector(record, "feet", kMaxCoordinate);
  c.velocity = ReadVector(record, "velocity", kMaxAmount);
  c.groundVelocity = ReadVector(record, "groundVelocity", kMaxAmount);
  c.ownVelocity = ReadVector(record, "ownVelocity", kMaxAmount);
  c.footing = static_cast<tbFooting>(record.Integer("footing", 0, tb_footingCount - 1));
  c.groundBody = DecodeId(record.Double("groundBody", 0, kMaxId));
  c.groundPoint = ReadVector(record, "groundPoint", kMaxAmount);
  c.groundNormal = ReadVector(record, "groundNormal", 2);
  // Heights on the ground are found by dividing by this.
  if (c.footing == tb_onGround) CheckRange(env, c.groundNormal.y, "groundNormal", 0.05, 2);
  return c;
}

// The fields from jumpSpeed on.
void WriteState(const tbCharacter& c, double* row) {
  constexpr size_t kStateSize = 21;
  Output out(Span<double>{row + kCharacterSize - kStateSize, kStateSize});
  auto put = [&](tbVec3d v) { out.Put(v.x, v.y, v.z); };
  out.Put(c.jumpSpeed);
  for (tbVec3d v : {c.feet, c.velocity, c.groundVelocity, c.ownVelocity}) put(v);
  out.Put(static_cast<double>(c.footing), c.groundBody);
  put(c.groundPoint);
  put(c.groundNormal);
}

// moveCharacters(characters, count)
void MoveCharacters(World& world, Call info) {
  tbWorld* open = world.Open();
  int count = ReadInteger(info[1], "count", 0, tbWorld_GetBodyIndexLimit(open));
  Record rows(info, 0);
  thread_local std::vector<tbCharacter> characters;
  characters.clear();
  for (int i = 0; i < count; i++) characters.push_back(ReadCharacter(info.Env(), open, rows));
  tbBodyState* states = world.AllStates();
  tbWorld_MoveCharacters(open, world.Crowd(), characters.data(), count);
  for (int i = 0; i < count; i++) {
    WriteState(characters[i], rows.Whole().data + i * kCharacterSize);
    states[characters[i].body.index] = tbBody_GetState(open, characters[i].body);
  }
}

// hasHeadroom(character, height)
bool HasHeadroom(World& world, Call info) {
  Record row(info, 0);
  tbCharacter character = ReadCharacter(info.Env(), world.Open(), row);
  return tbWorld_HasHeadroom(world.Open(), world.Crowd(), &character, ReadNumber(info[1], "height", 0, kMaxSize));
}

} // namespace

World::Methods CharacterMethods() {
  return {World::Method<MoveCharacters>("moveCharacters"), World::Method<HasHeadroom>("hasHeadroom")};
}

} // namespace tumblebone
