#include "query/wireframe.h"

#include "geometry/hull.h"
#include "geometry/mesh.h"

enum { SEGMENTS_IN_HALF_CIRCLE = 8, PLANE_GRID_METRES = 10 };

void tbPen_DrawLine(tbPen* pen, Vec3 from, Vec3 to) {
  if (pen->count < pen->room) pen->lines[pen->count] = (tbDebugLine){from, to, pen->colour};
  pen->count++;
}

static void drawLocalLine(tbPen* pen, const tbPlaced* shape, Vec3 from, Vec3 to) {
  tbPen_DrawLine(pen, narrow(tbPlaced_ToWorld(shape, widen(from))), narrow(tbPlaced_ToWorld(shape, widen(to))));
}

static void drawBox(tbPen* pen, const tbPlaced* shape, tbBounds box) {
  for (int corner = 0; corner < TB_BOX_CORNERS; corner++) {
    for (int side = 1; side < TB_BOX_CORNERS; side *= 2) {
      if ((corner & side) == 0) drawLocalLine(pen, shape, boundsCorner(box, corner), boundsCorner(box, corner | side));
    }
  }
}

void tbPen_DrawBounds(tbPen* pen, tbBounds bounds) {
  drawBox(pen, &(tbPlaced){.axes = axesOf(identityQuat())}, bounds);
}

// From center + start, through center + top, to center - start.
static void drawHalfCircle(tbPen* pen, const tbPlaced* shape, Vec3 center, Vec3 start, Vec3 top) {
  Quat step = rotationAboutZ(TB_PI / SEGMENTS_IN_HALF_CIRCLE);
  Vec3 onUnitCircle = {1.0f, 0.0f, 0.0f}, from = add(center, start);
  for (int segment = 0; segment < SEGMENTS_IN_HALF_CIRCLE; segment++) {
    onUnitCircle = rotate(step, onUnitCircle);
    Vec3 to = addScaled(addScaled(center, onUnitCircle.x, start), onUnitCircle.y, top);
    drawLocalLine(pen, shape, from, to);
    from = to;
  }
}

static void drawCircle(tbPen* pen, const tbPlaced* shape, Vec3 center, Vec3 u, Vec3 v) {
  drawHalfCircle(pen, shape, center, u, v);
  drawHalfCircle(pen, shape, center, u, negate(v));
}

static void drawSphere(tbPen* pen, const tbPlaced* shape, float radius) {
  for (int axis = 0; axis < 3; axis++) {
    drawCircle(pen, shape, zeroVec3(), alongAxis(axis, radius), alongAxis((axis + 1) % 3, radius));
  }
}

static void drawDome(tbPen* pen, const tbPlaced* shape, Vec3 center, Vec3 u, Vec3 v, Vec3 top) {
  drawCircle(pen, shape, center, u, v);
  drawHalfCircle(pen, shape, center, u, top);
  drawHalfCircle(pen, shape, center, v, top);
}

static void drawCapsule(tbPen* pen, const tbPlaced* shape, const tbCapsule* capsule) {
  Vec3 end = sub(capsule->centerB, capsule->centerA), along = normalizeOr(end, (Vec3){0.0f, 1.0f, 0.0f});
  Vec3 u = scale(capsule->radius, perpendicular(along)), v = cross(along, u), top = scale(capsule->radius, along);
  drawDome(pen, shape, zeroVec3(), u, v, negate(top));
  drawDome(pen, shape, end, u, v, top);
  const Vec3 sides[] = {u, v, negate(u), negate(v)};
  for (int i = 0; i < 4; i++) drawLocalLine(pen, shape, sides[i], add(sides[i], end));
}

// A grid of one-metre squares about the point nearest the body's origin, and the normal.
static void drawPlane(tbPen* pen, const tbPlaced* shape, tbPlane plane) {
  Vec3 center = scale(plane.offset, plane.normal), u = perpendicular(plane.normal), v = cross(plane.normal, u);
  for (int i = -PLANE_GRID_METRES; i <= PLANE_GRID_METRES; i++) {
    Vec3 onU = addScaled(center, (float)i, u), onV = addScaled(center, (float)i, v);
    drawLocalLine(pen, shape, subScaled(onU, PLANE_GRID_METRES, v), addScaled(onU, PLANE_GRID_METRES, v));
    drawLocalLine(pen, shape, subScaled(onV, PLANE_GRID_METRES, u), addScaled(onV, PLANE_GRID_METRES, u));
  }
  drawLocalLine(pen, shape, center, add(center, plane.normal));
}

static void drawHull(tbPen* pen, const tbPlaced* shape, const tbHull* hull) {
  for (int i = 0; i < hull->edgeCount; i++) {
    const uint8_t* ends = hull->edges[i].vertices;
    drawLocalLine(pen, shape, hull->vertices[ends[0]], hull->vertices[ends[1]]);
  }
}

static void drawMesh(tbPen* pen, const tbPlaced* shape, const tbMesh* mesh) {
  int triangle = 0;
  for (; triangle < mesh->triangleCount && pen->count < pen->room; triangle++) {
    Vec3 corners[3];
    tbMesh_GetCorners(mesh, triangle, corners);
    for (int i = 0; i < 3; i++) drawLocalLine(pen, shape, corners[i], corners[(i + 1) % 3]);
  }
  pen->count += 3 * (mesh->triangleCount - triangle);
}

void tbPen_DrawShape(tbPen* pen, const tbPlaced* shape) {
  const tbGeometry* geometry = shape->geometry;
  switch (geometry->type) {
    case tb_sphere:
      drawSphere(pen, shape, geometry->sphere.radius);
      break;
    case tb_capsule:
      drawCapsule(pen, shape, &geometry->capsule);
      break;
    case tb_box:
      drawBox(pen, shape, boundsAround(zeroVec3(), geometry->box.halfExtents));
      break;
    case tb_plane:
      drawPlane(pen, shape, geometry->plane);
      break;
    case tb_hull:
      drawHull(pen, shape, geometry->hull);
      break;
    default:
      drawMesh(pen, shape, geometry->mesh);
  }
}
