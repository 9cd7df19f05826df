// Saving and restoring all that steps change: the tick, ids, motion, sleep, contacts and the solver's impulses.
// Definitions and settings are the caller's to save. docs/snapshot-format.md gives the format.
#pragma once

#include "api/world.h"

// Does not change the world's future. The bytes are valid until the next call with that workspace.
const uint8_t* tbWorld_SaveState(tbWorld* world, tbWorkspace* workspace, size_t* size);

// The world must already hold just the bodies and joints that it held when saved, under the same ids and with the
// same definitions. Any bytes are safe to pass, as long as no other thread writes them. Returns NULL, or else what
// is wrong with them, and the world is then unchanged. State saved on one engine restores on any.
const char* tbWorld_RestoreState(tbWorld* world, tbWorkspace* workspace, const uint8_t* bytes, size_t size);

// XXH64 with a seed of zero.
uint64_t tbHash(const uint8_t* bytes, size_t size);
