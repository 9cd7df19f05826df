// Reads the definitions of worlds, bodies and joints. src/physics/records.ts writes the same fields in the same order.
#pragma once

#include "record.h"

namespace tumblebone {

tbWorldSettings ReadWorldSettings(Record& record);
tbBodyProperties ReadBodyProperties(Record& record, tbBodyType type);
// The definition points into `shapes`.
tbBodyDef ReadBodyDef(Record& record, std::vector<tbShapeDef>& shapes);
// Leaves the two bodies null.
tbJointDef ReadJointDef(Record& record);

} // namespace tumblebone
