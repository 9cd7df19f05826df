// One fixed step of several worlds. Both forms take (worlds, count), step the first `count` of the array, and tell
// whether any of them has events.
#pragma once

#include "world.h"

namespace tumblebone {

// The worlds of one step. From Begin to Finish they refuse every call.
class Round {
 public:
  // Takes the call's worlds, and leaves them all as they were if one cannot be stepped.
  void Begin(Call info);
  // Touches nothing of JavaScript's, so it can run on any thread.
  void Step(tbWorkspace* workspace);
  // Writes their new states for JavaScript, and returns whether any has events.
  bool Finish();

  const std::vector<World*>& Wrappers() const {
    return wrappers_;
  }

 private:
  void Release(size_t count);

  std::vector<World*> wrappers_;
  std::vector<tbWorld*> worlds_;
};

// `spare` keeps its memory from one call to the next.
Napi::Value StepWorlds(Call info, Round& spare);
// Returns a promise.
Napi::Value StepWorldsAsync(Call info);

} // namespace tumblebone
