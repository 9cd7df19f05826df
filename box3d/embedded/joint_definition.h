#pragma once

#include "embedded/solver/batch.h"

// The result has no impulses, and names the fastest kernel that can solve it.
tbJointMotion tbDefineJoint(const tbJointDef* def, const tbBodyMotion* a, const tbBodyMotion* b);
