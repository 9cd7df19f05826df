// Generated scenery, and bodies of every convex kind to send over it.
const { BodyShape, GenericRigidBody: Body, Quat, Vec3 } = require('tumblebone');
const { range } = require('../numbers');

const SIGNS = [-1, 1];
/** Of a box's corners as `cornersOf` orders them, anticlockwise from outside. */
const BOX_FACES = [
  [4, 6, 7, 5],
  [0, 1, 3, 2],
  [2, 3, 7, 6],
  [0, 4, 5, 1],
  [1, 5, 7, 3],
  [0, 2, 6, 4],
];

const cornersOf = ([x, y, z], center = Vec3.ZERO) =>
  SIGNS.flatMap((i) => SIGNS.flatMap((j) => SIGNS.map((k) => new Vec3(i * x, j * y, k * z).add(center))));

const boxIndices = () => BOX_FACES.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);
const boxMesh = (half, center) => new BodyShape.Mesh(cornersOf(half, center), boxIndices());
/** A box that is solid from within. */
const roomMesh = (half) => new BodyShape.Mesh(cornersOf(half), boxIndices().reverse());

/** Square cells from the corner [x, z], with heights from a function of x and z. */
function heightField([x, z], [cellsX, cellsZ], cell, heightAt = () => 0) {
  const heights = range(cellsZ + 1).flatMap((j) => range(cellsX + 1).map((i) => heightAt(x + i * cell, z + j * cell)));
  return new BodyShape.HeightField(heights, cellsX + 1, cellsZ + 1, cell, [x, 0, z]);
}

/** The same, flat, as triangles that share no vertices. */
function triangleSoup([x, z], [cellsX, cellsZ], cell) {
  const steps = [0, 0, 0, 1, 1, 1, 0, 0, 1, 1, 1, 0];
  const cellAt = (i, j) => range(6).map((k) => [x + (i + steps[2 * k]) * cell, 0, z + (j + steps[2 * k + 1]) * cell]);
  const vertices = range(cellsX).flatMap((i) => range(cellsZ).flatMap((j) => cellAt(i, j)));
  return new BodyShape.Mesh(vertices, range(vertices.length));
}

const LYING = Quat.fromAxisAngle(Vec3.X, Math.PI / 2);

/** Each is `size` from its centre to its underside. The long ones lie along z. */
const BODIES = {
  sphere: (size) => Body.sphere(size, 1),
  capsule: (size) => Body.capsule(size, 2 * size, 1).teleport(Vec3.ZERO, LYING),
  box: (size) => Body.box([size, size, size], 1),
  hull: (size) => Body.hull(cornersOf([1.2 * size, size, 0.9 * size]), 1),
  'lying cylinder': (size) => Body.cylinder(size, 2 * size, 1).teleport(Vec3.ZERO, LYING),
  'upright cylinder': (size) => Body.cylinder(size, 2 * size, 1),
};

const everyPair = (firsts, seconds) => Object.keys(firsts).flatMap((a) => Object.keys(seconds).map((b) => [a, b]));

module.exports = { BODIES, boxMesh, cornersOf, everyPair, heightField, roomMesh, triangleSoup };
