#pragma once

#include "embedded/solver/batch.h"

// The result has no impulses.
tbJointMotion tbDefineJoint(const tbJointDef* def, const tbBodyMotion* a, const tbBodyMotion* b);
