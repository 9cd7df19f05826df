// The scratch memory and threads of one environment's worlds. There is one for each job that runs at the same time,
// and all go with the last world.
#pragma once

#include <memory>
#include <vector>

#include "engine.h"

namespace tumblebone {

using Workspace = std::unique_ptr<tbWorkspace, decltype(&tbDestroyWorkspace)>;
using SpareWorkspaces = std::vector<Workspace>;

// Begins and ends on the JavaScript thread. Any one thread may use it in between.
class WorkspaceLoan {
 public:
  explicit WorkspaceLoan(std::shared_ptr<SpareWorkspaces> spares) : spares_(std::move(spares)) {
    if (spares_->empty()) spares_->emplace_back(tbCreateWorkspace(), tbDestroyWorkspace);
    workspace_ = std::move(spares_->back());
    spares_->pop_back();
  }
  ~WorkspaceLoan() {
    spares_->push_back(std::move(workspace_));
  }

  tbWorkspace* Get() const {
    return workspace_.get();
  }

 private:
  std::shared_ptr<SpareWorkspaces> spares_;
  Workspace workspace_{nullptr, tbDestroyWorkspace};
};

} // namespace tumblebone
