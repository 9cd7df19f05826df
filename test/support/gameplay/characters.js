// Courses for characters that run along +x, each built of every kind of terrain.
const { BodyShape, Quat, Vec3 } = require('tumblebone');
const { run } = require('../engines');
const { boxMesh, cornersOf, heightField } = require('../physics/terrain');
const { range } = require('../numbers');

const HALF_WIDTH = 6;

/** A floor, and from x = 1 to 13 a platform of that height. */
const STEPS = {
  boxes: (height) => blocksOfStep(height).map(([half, center]) => new BodyShape.Box(center, half)),
  hulls: (height) => blocksOfStep(height).map((block) => new BodyShape.Hull(cornersOf(...block))),
  meshes: (height) => blocksOfStep(height).map((block) => boxMesh(...block)),
  'a height field': (height) => heightField([-3, -HALF_WIDTH], [128, 96], 0.125, (x) => (x > 1 ? height : 0)),
};

function blocksOfStep(height) {
  return [
    [[8, 0.5, HALF_WIDTH], new Vec3(5, -0.5, 0)],
    [[6, height / 2, HALF_WIDTH], new Vec3(7, height / 2, 0)],
  ];
}

const rampHeight = (angle) => (x) => Math.max(0, x - 1) * Math.tan(angle);

function tiltedBoxes(angle, count) {
  const tilt = Quat.fromAxisAngle(Vec3.Z, angle);
  const half = 12 / count;
  const centerOf = (i) => tilt.rotate(new Vec3((2 * i + 1) * half, -0.5, 0)).add(Vec3.X);
  const boxes = range(count).map((i) => new BodyShape.Box(centerOf(i), tilt, [half, 0.5, HALF_WIDTH]));
  return [new BodyShape.Box([0, -0.5, 0], [3, 0.5, HALF_WIDTH]), ...boxes];
}

function rampMesh(angle) {
  const vertices = [-3, 1, 13].flatMap((x) => [-HALF_WIDTH, HALF_WIDTH].map((z) => [x, rampHeight(angle)(x), z]));
  return new BodyShape.Mesh(vertices, [0, 1, 3, 0, 3, 2, 2, 3, 5, 2, 5, 4]);
}

/** A floor, and from x = 1 a slope at that angle. */
const RAMPS = {
  'a box': (angle) => tiltedBoxes(angle, 1),
  'many boxes': (angle) => tiltedBoxes(angle, 48),
  'a mesh': rampMesh,
  'a height field': (angle) => heightField([-3, -HALF_WIDTH], [64, 48], 0.25, rampHeight(angle)),
};

/** Runs the world, and gives what the character was after each step. */
function track(world, character, seconds, watch = () => {}) {
  const steps = [];
  run(world, seconds, (time) => {
    steps.push({ ...character.position(), onGround: character.onGround(), velocity: character.velocity() });
    watch(time);
  });
  return steps;
}

const highest = (steps) => Math.max(...steps.map(({ y }) => y));
const stepsInAir = (steps) => steps.filter(({ onGround }) => !onGround).length;

module.exports = { RAMPS, STEPS, highest, rampHeight, stepsInAir, track };
