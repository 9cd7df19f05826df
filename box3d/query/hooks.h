// What the rest of the core asks of queries.
#pragma once

#include "core/world.h"

void tbQueries_Destroy(tbWorld* world);

// Call before each step, while the tick and the bodies are still those of the step before.
void tbQueries_RecordHistory(tbWorld* world);
// Call after each step, once the tick has risen and what moved is stale.
void tbQueries_AdvanceHistory(tbWorld* world);
// Call when saving, so that a restore can find this moment again.
void tbQueries_MarkHistory(tbWorld* world);
// Call after a restore. Keeps the past that led up to the restored state, and forgets any other.
void tbQueries_RewindHistory(tbWorld* world);

// Appends each sensor with each body that overlaps it and that their filters would let it collide with, in order of
// the sensor's index and then the body's. Sensors do not see each other, and static ones do not see static bodies.
// It stops at 2^20 pairs.
void tbQueries_FindSensed(tbWorld* world, tbBodyPairArray* sensed);
