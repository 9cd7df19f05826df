#include "definitions.h"
#include "world.h"

namespace tumblebone {
namespace {

tbJointId LiveJoint(World& world, const Napi::Value& id) {
  tbJointId joint = ReadId(id);
  if (!tbJoint_IsValid(world.Open(), joint)) throw Napi::RangeError::New(id.Env(), "no such joint");
  return joint;
}

// createJoint(id, bodyA, bodyB, record). An id of zero asks for a new one.
double CreateJoint(World& world, Call info) {
  tbJointId joint = ReadId(info[0]);
  Record record(info, 3);
  tbJointDef def = ReadJointDef(record);
  def.bodyA = world.LiveBody(info[1]);
  def.bodyB = world.LiveBody(info[2]);
  if (def.bodyA.index == def.bodyB.index) throw Napi::RangeError::New(info.Env(), "a joint needs two bodies");
  if (joint.generation == 0) return EncodeId(tbCreateJoint(world.Open(), &def));
  if (!tbRecreateJoint(world.Open(), joint, &def)) throw Napi::RangeError::New(info.Env(), "the id is taken");
  return EncodeId(joint);
}

void DestroyJoint(World& world, Call info) {
  tbDestroyJoint(world.Open(), LiveJoint(world, info[0]));
}

void TuneJoint(World& world, Call info) {
  tbJointId joint = LiveJoint(world, info[0]);
  Record record(info, 1);
  tbJointDef def = ReadJointDef(record);
  // The ranges that the record was held to depend on it.
  if (def.type != tbJoint_GetType(world.Open(), joint)) throw Napi::TypeError::New(info.Env(), "another type of joint");
  tbJoint_Tune(world.Open(), joint, &def);
}

void ReadJointLoad(World& world, Call info) {
  tbJointLoad load = tbJoint_GetLoad(world.Open(), LiveJoint(world, info[0]));
  Output(info[1]).Put(load.force, load.torque);
}

} // namespace

World::Methods JointMethods() {
  return {
      World::Method<CreateJoint>("createJoint"),
      World::Method<DestroyJoint>("destroyJoint"),
      World::Method<TuneJoint>("tuneJoint"),
      World::Method<ReadJointLoad>("readJointLoad"),
  };
}

} // namespace tumblebone
