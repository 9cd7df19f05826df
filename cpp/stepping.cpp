#include "stepping.h"

#include <algorithm>
#include <utility>

namespace tumblebone {

void Round::Begin(Call info) {
  if (!info[0].IsArray()) throw Napi::TypeError::New(info.Env(), "worlds must be an array");
  auto list = info[0].As<Napi::Array>();
  int count = ReadInteger(info[1], "count", 1, static_cast<int>(std::min<uint32_t>(list.Length(), INT32_MAX)));

  // An element's getter can run any JavaScript, so nothing native is touched until all have been read.
  wrappers_.clear();
  for (int i = 0; i < count; i++) wrappers_.push_back(World::From(list.Get(i)));

  worlds_.clear();
  for (World* wrapper : wrappers_) {
    wrapper->AllStates();
    worlds_.push_back(wrapper->Open());
  }
  for (size_t i = 0; i < wrappers_.size(); i++) {
    if (!std::exchange(wrappers_[i]->isStepping, true)) continue;
    Release(i);
    throw Napi::RangeError::New(info.Env(), "a world is listed twice");
  }
}

void Round::Step(tbWorkspace* workspace) {
  tbStepWorlds(workspace, worlds_.data(), static_cast<int>(worlds_.size()));
}

bool Round::Finish() {
  Release(wrappers_.size());
  bool hasEvents = false;
  for (World* wrapper : wrappers_) {
    tbWorld_ReadSteppedStates(wrapper->Open(), wrapper->AllStates());
    int count;
    tbWorld_GetEvents(wrapper->Open(), &count);
    hasEvents |= count > 0;
  }
  return hasEvents;
}

void Round::Release(size_t count) {
  for (size_t i = 0; i < count; i++) wrappers_[i]->isStepping = false;
}

Napi::Value StepWorlds(Call info, Round& spare) {
  // Taken away for the call, because a getter can call again.
  Round round = std::move(spare);
  round.Begin(info);
  round.Step(round.Wrappers()[0]->BorrowWorkspace().Get());
  bool hasEvents = round.Finish();
  spare = std::move(round);
  return Napi::Boolean::New(info.Env(), hasEvents);
}

namespace {

// Deletes itself when it is done.
class AsyncRound : public Napi::AsyncWorker {
 public:
  explicit AsyncRound(Napi::Env env) : AsyncWorker(env, "tumblebone.step") {}

  // Making the resource and the promise runs async hooks, which are JavaScript, so both come before the worlds are
  // looked at.
  Napi::Value Start(Call info) {
    napi_value promise;
    if (napi_create_promise(Env(), &deferred_, &promise) != napi_ok) throw Napi::Error::New(Env());
    try {
      round_.Begin(info);
    } catch (const Napi::Error&) {
      napi_resolve_deferred(Env(), deferred_, Env().Null());
      throw;
    }
    for (World* wrapper : round_.Wrappers()) {
      objects_.push_back(Napi::Persistent(wrapper->Value()));
      worlds_.push_back(wrapper->Share());
    }
    workspaces_ = round_.Wrappers()[0]->ShareWorkspaces();
    Queue();
    return Napi::Value(Env(), promise);
  }

 private:
  void Execute() override {
    round_.Step(Workspaces::Loan(*workspaces_).Get());
  }

  // Settling fails in a worker that is being terminated, where nobody is left to be told.
  void OnOK() override {
    workspaces_.reset();
    worlds_.clear();
    try {
      napi_resolve_deferred(Env(), deferred_, Napi::Boolean::New(Env(), round_.Finish()));
    } catch (const Napi::Error& error) {
      napi_reject_deferred(Env(), deferred_, error.Value());
    }
  }

  napi_deferred deferred_ = nullptr;
  Round round_;
  std::vector<Napi::ObjectReference> objects_;
  std::vector<std::shared_ptr<tbWorld>> worlds_;
  std::shared_ptr<Workspaces> workspaces_;
};

} // namespace

Napi::Value StepWorldsAsync(Call info) {
  auto round = std::make_unique<AsyncRound>(info.Env());
  Napi::Value promise = round->Start(info);
  round.release();
  return promise;
}

} // namespace tumblebone
