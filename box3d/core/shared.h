// The head of a hull or a mesh, which shapes of many worlds can hold.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

// All zeros has one owner.
typedef struct tbShared {
  atomic_int extraOwners;
  // An engine's own form of the same thing, made when it first needs it.
  void* twin;
  void (*destroyTwin)(void* twin);
} tbShared;

static inline void tbShared_Retain(tbShared* shared) {
  atomic_fetch_add(&shared->extraOwners, 1);
}

// Returns whether that was the last owner, which must then free the rest.
static inline bool tbShared_Release(tbShared* shared) {
  if (atomic_fetch_sub(&shared->extraOwners, 1) > 0) return false;
  if (shared->twin != NULL) shared->destroyTwin(shared->twin);
  return true;
}
