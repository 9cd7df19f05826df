// Mass properties are computed once, for both engines, so that they simulate the same bodies.
#pragma once

#include "engine.h"

typedef struct tbSym3 {
  float xx, yy, zz, xy, xz, yz;
} tbSym3;

typedef struct tbMassData {
  float mass;     // zero unless the body is dynamic
  tbVec3 center;  // in the body's frame
  tbSym3 inertia; // about the centre, along the body's axes
  float radius;   // of the sphere about the centre that holds every shape
} tbMassData;

tbMassData tbComputeMassData(const tbBodyDef* def);

// How far the shape reaches from the point. Zero for a plane or a mesh.
float tbFarthestFrom(tbVec3 point, const tbGeometry* geometry);
