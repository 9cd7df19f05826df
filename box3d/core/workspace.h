// What api/world.h keeps opaque. It owns all that it points to but the worlds of `batch`.
#pragma once

#include "core/backend.h"
#include "core/bytes.h"

struct tbWorkspace {
  void* scratch[TB_MAX_ENGINES]; // by the index of tbGetEngine
  tbArray(tbBackendWorld*) batch;
  tbThreadPool* pool; // NULL until a world asks for threads
  tbWriter savedState;
  tbArray(tbSavedBody) savedBodies;
};
