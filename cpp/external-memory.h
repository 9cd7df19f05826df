// Tells V8 roughly how much native memory an object holds, so that it collects dropped ones before they pile up.
#pragma once

#include <napi.h>

namespace tumblebone {

class ExternalMemory {
 public:
  explicit ExternalMemory(napi_env env) : env_(env) {}
  ExternalMemory(const ExternalMemory&) = delete;
  ExternalMemory& operator=(const ExternalMemory&) = delete;
  ~ExternalMemory() {
    Report(0);
  }

  void Report(int64_t bytes) {
    int64_t total;
    if (bytes != reported_) napi_adjust_external_memory(env_, bytes - reported_, &total);
    reported_ = bytes;
  }

 private:
  napi_env env_;
  int64_t reported_ = 0;
};

} // namespace tumblebone
