// Geometry by trying every separating direction, which shares no method with the engine's queries.
// A piece is { points, radius }: all within the radius of their convex hull. A half-space is { normal, offset }.
const fc = require('fast-check');
const { BodyShape, Quat, Vec3 } = require('tumblebone');
const { cornersOf } = require('../physics/terrain');

// Jest's sandbox makes each look-up of a global slow.
const { min, sqrt } = Math;

const edgesOf = (points) => points.flatMap((from, i) => points.slice(i + 1).map((to) => to.sub(from)));

/** The best direction between two polytopes joins two corners, or is square to an edge or to two. */
function* directionsBetween(a, b) {
  const offsets = a.flatMap((from) => b.map((to) => to.sub(from)));
  yield* offsets;
  const edges = [...edgesOf(a), ...edgesOf(b)];
  for (const [i, edge] of edges.entries()) for (const other of edges.slice(i + 1)) yield edge.cross(other);
  for (const edge of edges) for (const offset of offsets) yield edge.cross(offset).cross(edge);
}

function lowest({ points, radius }, unit) {
  let least = points[0].dot(unit);
  for (const point of points) least = min(least, point.dot(unit));
  return least - radius;
}

/** How far the piece lies beyond the other, along a unit direction. */
function gapAlong(unit, piece, other) {
  if (other.points) return lowest(piece, unit) + lowest(other, unit.scale(-1));
  return unit.distanceTo(other.normal) < 1e-5 ? lowest(piece, other.normal) - other.offset : -Infinity;
}

/** Whether the gap is wider than the margin. A negative margin allows that much overlap. */
function areApart(piece, other, margin) {
  for (const direction of other.points ? directionsBetween(other.points, piece.points) : [other.normal]) {
    const length = sqrt(direction.dot(direction));
    if (length < 1e-12) continue;
    const unit = direction.scale(1 / length);
    if (gapAlong(unit, piece, other) > margin || gapAlong(unit.scale(-1), piece, other) > margin) return true;
  }
  return false;
}

const shifted = ({ points, radius }, shift) => ({ points: points.map((point) => point.add(shift)), radius });
const swept = (piece, shift) => ({ ...piece, points: [...piece.points, ...shifted(piece, shift).points] });

function placed(piece, { position, rotation }) {
  if (piece.points) return shifted({ ...piece, points: piece.points.map((point) => rotation.rotate(point)) }, position);
  const normal = rotation.rotate(piece.normal);
  return { normal, offset: piece.offset + normal.dot(position) };
}

// Thousandths spread evenly, where fast-check's doubles crowd about zero.
const between = (low, high) => fc.integer({ min: low * 1000, max: high * 1000 }).map((value) => value / 1000);
const vectors = (reach) => fc.tuple(...Array(3).fill(between(-reach, reach))).map((numbers) => Vec3.fromArray(numbers));
const directions = fc.oneof(
  { weight: 3, arbitrary: vectors(1).map((vector) => vector.normalize(Vec3.X)) },
  fc.constantFrom(Vec3.X, Vec3.Y.scale(-1), Vec3.Z),
);
const rotations = fc.oneof(
  { weight: 3, arbitrary: fc.tuple(directions, between(-3, 3)).map(([axis, turn]) => Quat.fromAxisAngle(axis, turn)) },
  fc.constant(new Quat()),
);
const frames = (reach) => fc.record({ position: vectors(reach), rotation: rotations });

const sizes = between(0.1, 0.8);
// So that no hull is flat, which would be given thickness.
const SEED_CORNERS = [Vec3.ZERO, Vec3.X, Vec3.Y, Vec3.Z].map((corner) => corner.scale(0.3));

/** Each is a BodyShape with the pieces that make it. */
const convexShapes = fc.oneof(
  fc.tuple(vectors(0.5), sizes).map(([center, radius]) => ({
    shape: new BodyShape.Sphere(center, radius),
    pieces: [{ points: [center], radius }],
  })),
  fc.tuple(vectors(0.5), directions, sizes).map(([start, along, radius]) => ({
    shape: new BodyShape.Capsule(start, start.add(along), radius),
    pieces: [{ points: [start, start.add(along)], radius }],
  })),
  fc.tuple(frames(0.5), sizes, sizes, sizes).map(([frame, ...half]) => ({
    shape: new BodyShape.Box(frame.position, frame.rotation, half),
    pieces: [placed({ points: cornersOf(half), radius: 0 }, frame)],
  })),
  fc.array(vectors(1), { maxLength: 4 }).map((more) => ({
    shape: new BodyShape.Hull([...SEED_CORNERS, ...more]),
    pieces: [{ points: [...SEED_CORNERS, ...more], radius: 0 }],
  })),
);

const triangles = fc.tuple(frames(1), between(0.5, 2), between(0.5, 2)).map(([frame, x, z]) => {
  return placed({ points: [Vec3.ZERO, Vec3.Z.scale(z), Vec3.X.scale(x)], radius: 0 }, frame);
});

const meshShapes = fc.array(triangles, { minLength: 1, maxLength: 6 }).map((pieces) => {
  const vertices = pieces.flatMap(({ points }) => points);
  return { shape: new BodyShape.Mesh(vertices, [...vertices.keys()]), pieces };
});

module.exports = {
  areApart,
  gapAlong,
  placed,
  shifted,
  swept,
  arbitrary: { between, convexShapes, directions, frames, meshShapes, vectors },
};
