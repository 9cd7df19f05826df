/** The judges of quality, on transforms that are set by hand. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { add, IDENTITY, type Quat, type Vec3 } from '../math.js';
import { judgeRays } from '../rays/quality.js';
import type { Body, Solid } from '../scene.js';
import { judgePits, judgePyramid } from '../stepping/quality.js';
import { createPits, createPyramid, PILE, type Pit, ROOM } from '../stepping/scenes.js';
import { assertNear } from './support/near.js';

const BOX: Solid = { kind: 'box', halfExtents: [0.25, 0.25, 0.25], mass: 1 };
const SPHERE: Solid = { kind: 'sphere', radius: 0.25, mass: 1 };
const CAPSULE: Solid = { kind: 'capsule', radius: 0.15, halfHeight: 0.1, mass: 1 };
/** 45° about z. */
const ON_EDGE: Quat = [0, 0, Math.sin(Math.PI / 8), Math.cos(Math.PI / 8)];

const body = (solid: Solid, position: Vec3, rotation = IDENTITY): Body => ({ solid, position, rotation });
const transformsOf = (bodies: Body[]): Float32Array =>
  Float32Array.from(bodies.flatMap(({ position, rotation }) => [...position, ...rotation]));

/** A room from which these bodies were dropped. */
function roomFor(ends: Body[]): Pit {
  return { ...createPits(1, ROOM)[0], bodies: ends.map(({ solid }) => body(solid, [0, 3, 0])) };
}

test('the scenes have their stated sizes', () => {
  const [pile] = createPits(1, PILE);
  assert.equal(pile.bodies.length, 2000);
  assertNear(2 * pile.halfWidth, 9);
  assert.equal(new Set(pile.bodies.map(({ solid }) => solid.kind)).size, 3);
  assert.equal(createPyramid(40).bodies.length, 820);
});

test('a pit counts the bodies that left it and those that sank', () => {
  const ends = [
    body(SPHERE, [0, 0.24, 0]),
    body(CAPSULE, [1, 0.25, 0]),
    body(BOX, [-1, 0.25, 0], ON_EDGE),
    body(SPHERE, [0, 0.25, 2]),
    body(SPHERE, [0, -5, 0]),
  ];
  const { escaped, sunk, penetrationMm, meanHeight } = judgePits([roomFor(ends)], transformsOf(ends));
  assert.deepEqual({ escaped, sunk }, { escaped: 2, sunk: 1 });
  assertNear(penetrationMm, 250 * (Math.SQRT2 - 1));
  assertNear(meanHeight, 0.74 / 3);
});

test('a pit refuses bodies that never dropped', () => {
  const [room] = createPits(1, ROOM);
  assert.throws(() => judgePits([room], transformsOf(room.bodies)), /did not drop/);
});

test('a pyramid is judged by its top box, and by those out of place', () => {
  const pyramid = createPyramid(2);
  const shifts: Vec3[] = [
    [-0.6, 0, 0],
    [0.4, 0, 0],
    [0.003, -0.02, 0.004],
  ];
  const ends = pyramid.bodies.map(({ solid, position }, index) => body(solid, add(position, shifts[index])));
  const { driftMm, sagMm, fallen } = judgePyramid(pyramid, transformsOf(ends));
  assertNear(driftMm, 5);
  assertNear(sagMm, 20);
  assert.equal(fallen, 1);
});

test('a ray is wrong when it misses, or stops short of or past the nearest surface', () => {
  const ends = [
    body(SPHERE, [0, 1, 0]),
    body(SPHERE, [0, 2, 0]),
    body(BOX, [1, 1, 0], ON_EDGE),
    body(CAPSULE, [-1, 1, 0]),
  ];
  const rays = Float32Array.from([0.15, 1.1, -1, 0.5].flatMap((x) => [x, 10, 0, 0, -1, 0, 11]));
  const judge = (distances: number[]) =>
    judgeRays(roomFor(ends), transformsOf(ends), rays, Float32Array.from(distances));
  const right = [7.8, 9.1 - 0.25 * Math.SQRT2, 8.75, 10];
  assert.equal(judge(right).wrong, 0);
  assert.deepEqual(judge([8.8, Infinity, 8.7, 10]).wrong, 3);
  assert.deepEqual(judge([8, Infinity, Number.NaN, 10]), { hits: 2, meanDistance: 9, wrong: 3 });
});
