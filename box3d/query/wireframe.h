// The lines that outline a shape.
#pragma once

#include "geometry/placed.h"

// Counts every line, and writes those that it has room for.
typedef struct tbPen {
  tbDebugLine* lines;
  int64_t room, count;
  Vec3 colour;
} tbPen;

void tbPen_DrawLine(tbPen* pen, Vec3 from, Vec3 to);
void tbPen_DrawBounds(tbPen* pen, tbBounds bounds);
void tbPen_DrawShape(tbPen* pen, const tbPlaced* shape);
