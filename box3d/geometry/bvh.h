// A bounding volume hierarchy that is built in one go, for casts and overlaps. All zeros is an empty one.
#pragma once

#include "core/array.h"
#include "geometry/bounds.h"

typedef struct tbBvhNode tbBvhNode;

typedef struct tbBvh {
  tbArray(tbBvhNode) nodes;
} tbBvh;

// Item i has bounds[i].
void tbBvh_Build(tbBvh* bvh, const tbBounds* bounds, int count);
void tbBvh_Destroy(tbBvh* bvh);

// Appends the items whose bounds overlap, in an order that depends only on what was built.
void tbBvh_Query(const tbBvh* bvh, const tbBounds* bounds, tbIndexArray* found);
