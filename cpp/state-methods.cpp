#include <cstring>

#include "world.h"

namespace tumblebone {
namespace {

// saveState(headroom, out) leaves that many zeros in front, so that a snapshot is put together without a second copy.
// Returns how much of `out` that took, or a new array if it did not fit.
Napi::Value SaveState(World& world, Call info) {
  auto headroom = static_cast<size_t>(ReadInteger(info[0], "headroom", 0, INT32_MAX));
  Span<uint8_t> out = ReadBytes(info[1], "out");
  tbWorld* open = world.Open();
  Workspaces::Loan workspace = world.BorrowWorkspace();
  size_t size;
  const uint8_t* state = tbWorld_SaveState(open, workspace.Get(), &size);
  Napi::Value result = Napi::Number::New(info.Env(), static_cast<double>(headroom + size));
  if (out.size < headroom + size) {
    result = Napi::Buffer<uint8_t>::New(info.Env(), headroom + size);
    out = ReadBytes(result, "out");
  }
  std::memset(out.data, 0, headroom);
  std::memcpy(out.data + headroom, state, size);
  return result;
}

Napi::Value HashState(World& world, Call info) {
  tbWorld* open = world.Open();
  Workspaces::Loan workspace = world.BorrowWorkspace();
  size_t size;
  const uint8_t* state = tbWorld_SaveState(open, workspace.Get(), &size);
  return Napi::BigInt::New(info.Env(), tbHash(state, size));
}

// Returns null, or what is wrong with the bytes.
Napi::Value RestoreState(World& world, Call info) {
  Span<uint8_t> bytes = ReadBytes(info[0], "state");
  if (IsShared(info[0])) throw Napi::TypeError::New(info.Env(), "state must not be in shared memory");
  tbBodyState* states = world.AllStates();
  const char* problem = tbWorld_RestoreState(world.Open(), world.BorrowWorkspace().Get(), bytes.data, bytes.size);
  if (problem != nullptr) return Napi::String::New(info.Env(), problem);
  tbWorld_ReadAllStates(world.Open(), states);
  return info.Env().Null();
}

} // namespace

World::Methods StateMethods() {
  return {
      World::Method<SaveState>("saveState"),
      World::Method<HashState>("hashState"),
      World::Method<RestoreState>("restoreState"),
  };
}

} // namespace tumblebone
