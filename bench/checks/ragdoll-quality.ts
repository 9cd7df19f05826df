import assert from 'node:assert/strict';
import { test } from 'node:test';
import { IDENTITY, multiply, type Quat, RADIANS_PER_DEGREE, type Vec3 } from '../math.js';
import { analyse } from '../ragdolls/analyse.js';
import { allocateFrames, floatsPerFrame } from '../ragdolls/frames.js';
import type { RigBody, RigJoint } from '../ragdolls/rig.js';
import { createRagdollScene, type RagdollScene } from '../ragdolls/scene.js';
import { assertNear } from './support/near.js';

const RADIUS = 0.1;
const HALF_HEIGHT = 0.2;
const RESTING_HEIGHT = RADIUS + HALF_HEIGHT;

const frame = { p: [0, 0, 0] as Vec3, q: IDENTITY };
const link = { name: 'link', parent: 0, child: 1, frameA: frame, frameB: frame };
const BALL: RigJoint = { ...link, type: 'ball', coneDeg: 30, lowerDeg: -20, upperDeg: 20 };
const HINGE: RigJoint = { ...link, type: 'hinge', lowerDeg: 0, upperDeg: 140 };

/** Two upright capsules, joined at their centres. */
function pairScene(joint: RigJoint): RagdollScene {
  const size = { radius: RADIUS, halfHeight: HALF_HEIGHT, mass: 1, density: 60 };
  const bodies = ['chest', 'limb'].map((name): RigBody => ({ ...size, name, position: [0, 1, 0], rotation: IDENTITY }));
  const material = { linearDamping: 0, angularDamping: 0, friction: 0, restitution: 0 };
  return createRagdollScene({ ...material, bodies, joints: [joint] }, 1);
}

function hold(scene: RagdollScene, height: number, childRotation: Quat = IDENTITY): Float32Array {
  const frames = allocateFrames(scene);
  for (let step = 0; step < scene.steps; step++) {
    frames.set([0, height, 0, ...IDENTITY, 0, height, 0, ...childRotation], step * floatsPerFrame(scene));
  }
  return frames;
}

function turn([x, y, z]: Vec3, degrees: number): Quat {
  const half = (degrees * RADIANS_PER_DEGREE) / 2;
  return [x * Math.sin(half), y * Math.sin(half), z * Math.sin(half), Math.cos(half)];
}

test('a dip in one step counts as worst, but not as p99 or end', () => {
  const scene = pairScene(BALL);
  const frames = hold(scene, RESTING_HEIGHT - 0.002);
  frames[10 * floatsPerFrame(scene) + 1] -= 0.05;
  frames[(scene.steps - 1) * floatsPerFrame(scene)] += 0.003;
  const { jointGapMm, penetrationMm } = analyse(scene, frames);
  assertNear(jointGapMm.worst, 50);
  assertNear(jointGapMm.p99, 0);
  assertNear(jointGapMm.end, 3);
  assertNear(penetrationMm.worst, 52);
  assertNear(penetrationMm.end, 2);
});

const LIMIT_CASES: [name: string, joint: RigJoint, swing: number, twist: number, violation: number][] = [
  ['a ball inside its limits', BALL, 29, -19, 0],
  ['a ball past its cone', BALL, 42, 15, 12],
  ['a ball past its twist', BALL, 25, -27, 7],
  ['a hinge inside its limits', HINGE, 0, 100, 0],
  ['a hinge bent backwards', HINGE, 0, -9, 9],
  ['a hinge past half a turn', HINGE, 0, -170, 50],
  ['a hinge off its axis', HINGE, 6, 70, 6],
];
for (const [name, joint, swing, twist, violation] of LIMIT_CASES) {
  test(`${name} violates by ${violation}°`, () => {
    const scene = pairScene(joint);
    const rotation = multiply(turn([0.6, 0.8, 0], swing), turn([0, 0, 1], twist));
    assertNear(analyse(scene, hold(scene, RESTING_HEIGHT, rotation)).limitViolationP99Deg, violation);
  });
}

test('refuses NaN, empty frames and ragdolls left standing', () => {
  const scene = pairScene(BALL);
  const withNan = hold(scene, RESTING_HEIGHT);
  withNan[4 * floatsPerFrame(scene)] = Number.NaN;
  assert.throws(() => analyse(scene, withNan), /step 5 .* NaN/);
  assert.throws(() => analyse(scene, allocateFrames(scene).fill(0)), /unit quaternion/);
  assert.throws(() => analyse(scene, hold(scene, 1)), /did not fall/);
});
