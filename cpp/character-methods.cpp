#include "world.h"

namespace tumblebone {
namespace {

// As in src/gameplay/character/fields.ts, which also gives the order of the fields.
constexpr size_t kCharacterSize = 33;
constexpr double kMinRadius = 0.01;
constexpr double kMaxSize = 100;
constexpr double kMaxSlope = 1.5;
constexpr double kMaxAmount = 1e9;

class Fields {
 public:
  Fields(Napi::Env env, const double* row) : env_(env), next_(row) {}

  double Number(const char* name, double low, double high) {
    return CheckRange(env_, *next_++, name, low, high);
  }
  tbVec3d Vector(const char* name, double limit) {
    return {Number(name, -limit, limit), Number(name, -limit, limit), Number(name, -limit, limit)};
  }
  tbBodyId Id(const char* name) {
    return DecodeId(Number(name, 0, kMaxId));
  }

 private:
  Napi::Env env_;
  const double* next_;
};

tbCharacter ReadCharacter(Napi::Env env, const tbWorld* world, const double* row) {
  Fields fields(env, row);
  tbCharacter c{};
  c.body = fields.Id("body");
  if (!tbBody_IsValid(world, c.body) || tbBody_GetType(world, c.body) != tb_kinematicBody ||
      tbBody_GetShapeCount(world, c.body) == 0) {
    throw Napi::TypeError::New(env, "a character needs a kinematic body with a shape");
  }
  c.radius = fields.Number("radius", kMinRadius, kMaxSize);
  c.height = fields.Number("height", 2 * c.radius, kMaxSize);
  c.stepHeight = fields.Number("stepHeight", 0, kMaxSize);
  c.maxSlope = fields.Number("maxSlope", 0, kMaxSlope);
  c.mass = fields.Number("mass", 0, kMaxAmount);
  c.pushForce = fields.Number("pushForce", 0, kMaxAmount);
  c.acceleration = fields.Number("acceleration", 0, kMaxAmount);
  c.airAcceleration = fields.Number("airAcceleration", 0, kMaxAmount);
  c.gravityScale = fields.Number("gravityScale", 0, kMaxSize);
  c.wish.x = fields.Number("wish", -kMaxSpeed, kMaxSpeed);
  c.wish.z = fields.Number("wish", -kMaxSpeed, kMaxSpeed);
  c.jumpSpeed = fields.Number("jumpSpeed", 0, kMaxSpeed);
  c.feet = fields.Vector("feet", kMaxCoordinate);
  c.velocity = fields.Vector("velocity", kMaxAmount);
  c.drift = fields.Vector("drift", kMaxAmount);
  c.stride = fields.Vector("stride", kMaxAmount);
  c.footing = static_cast<tbFooting>(CheckInteger(env, fields.Number("footing", 0, tb_footingCount - 1), "footing"));
  c.groundBody = fields.Id("groundBody");
  c.groundPoint = fields.Vector("groundPoint", kMaxAmount);
  c.groundNormal = fields.Vector("groundNormal", 2);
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
  for (tbVec3d v : {c.feet, c.velocity, c.drift, c.stride}) put(v);
  out.Put(static_cast<double>(c.footing), c.groundBody);
  put(c.groundPoint);
  put(c.groundNormal);
}

Span<double> ReadRows(const Napi::Value& value, size_t count) {
  Span<double> rows = ReadDoubles(value, "characters");
  if (rows.size < count * kCharacterSize) throw Napi::RangeError::New(value.Env(), "characters is too short");
  return rows;
}

// moveCharacters(characters, count)
void MoveCharacters(World& world, Call info) {
  tbWorld* open = world.Open();
  int count = ReadInteger(info[1], "count", 0, tbWorld_GetBodyIndexLimit(open));
  Span<double> rows = ReadRows(info[0], count);
  thread_local std::vector<tbCharacter> characters;
  characters.clear();
  for (int i = 0; i < count; i++) characters.push_back(ReadCharacter(info.Env(), open, rows.data + i * kCharacterSize));
  tbBodyState* states = world.AllStates();
  tbWorld_MoveCharacters(open, world.Crowd(), characters.data(), count);
  for (int i = 0; i < count; i++) {
    WriteState(characters[i], rows.data + i * kCharacterSize);
    states[characters[i].body.index] = tbBody_GetState(open, characters[i].body);
  }
}

// hasHeadroom(character, height)
bool HasHeadroom(World& world, Call info) {
  tbCharacter character = ReadCharacter(info.Env(), world.Open(), ReadRows(info[0], 1).data);
  return tbWorld_HasHeadroom(world.Open(), world.Crowd(), &character, ReadNumber(info[1], "height", 0, kMaxSize));
}

} // namespace

World::Methods CharacterMethods() {
  return {World::Method<MoveCharacters>("moveCharacters"), World::Method<HasHeadroom>("hasHeadroom")};
}

} // namespace tumblebone
