// Mass properties are computed once, for both engines, so that they simulate the same bodies.
#pragma once

#include "engine.h"

tbMassData tbComputeMassData(const tbBodyDef* def);

// How far the shape reaches from the point. Zero for a plane or a mesh.
float tbFarthestFrom(tbVec3 point, const tbGeometry* geometry);
