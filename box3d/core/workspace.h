#pragma once

#include "core/backend.h"
#include "core/bytes.h"

struct tbWorkspace {
  void* scratch[TB_MAX_ENGINES];
  tbArray(tbBackendWorld*) batch;
  tbThreadPool* pool; // NULL until a world asks for threads
  tbWriter savedState;
  tbArray(tbSavedBody) savedBodies;
};
