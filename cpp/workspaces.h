// The scratch memory and threads of one environment's worlds. There is one workspace for each job that is running at
// the same moment, however many more are queued, and all go with the last world.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "engine.h"

namespace tumblebone {

// Any thread may borrow from it.
class Workspaces {
 public:
  class Loan;

 private:
  using Workspace = std::unique_ptr<tbWorkspace, decltype(&tbDestroyWorkspace)>;

  Workspace Take() {
    std::lock_guard guard(lock_);
    if (spares_.empty()) return {tbCreateWorkspace(), tbDestroyWorkspace};
    Workspace workspace = std::move(spares_.back());
    spares_.pop_back();
    return workspace;
  }
  void GiveBack(Workspace workspace) {
    std::lock_guard guard(lock_);
    spares_.push_back(std::move(workspace));
  }

  std::mutex lock_;
  std::vector<Workspace> spares_;
};

// The lender must outlive it.
class Workspaces::Loan {
 public:
  explicit Loan(Workspaces& lender) : lender_(lender), workspace_(lender.Take()) {}
  ~Loan() {
    lender_.GiveBack(std::move(workspace_));
  }
  tbWorkspace* Get() const {
    return workspace_.get();
  }

 private:
  Workspaces& lender_;
  Workspace workspace_;
};

} // namespace tumblebone
