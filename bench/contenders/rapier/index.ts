import RAPIER from '@dimforge/rapier3d-simd-compat';
import type { Contender, Simulation, Snapshot } from '../../contender.js';
import type { Scene } from '../../scene.js';
import { installedVersion } from '../installed-version.js';
import { castRays } from './rays.js';
import { toRotation, toVector } from './vectors.js';
import { createWorld, type RapierWorld } from './world.js';

/** World.step also rescans every body, collider and joint for what soft bodies added or removed; we have none. */
export function stepPipeline(world: RAPIER.World): void {
  world.physicsPipeline.step(
    world.gravity,
    world.integrationParameters,
    world.islands,
    world.broadPhase,
    world.narrowPhase,
    world.bodies,
    world.colliders,
    world.softBodies,
    world.impulseJoints,
    world.multibodyJoints,
    world.ccdSolver,
  );
}

function readTransforms(worlds: RapierWorld[], out: Float32Array, offset: number): void {
  const position = toVector([0, 0, 0]);
  const rotation = toRotation([0, 0, 0, 1]);
  let at = offset;
  for (const { bodies } of worlds) {
    for (const body of bodies) {
      body.translation(position);
      body.rotation(rotation);
      out[at++] = position.x;
      out[at++] = position.y;
      out[at++] = position.z;
      out[at++] = rotation.x;
      out[at++] = rotation.y;
      out[at++] = rotation.z;
      out[at++] = rotation.w;
    }
  }
}

/** Rapier restores into a new world, whose bodies must be looked up again. */
function snapshot(live: RapierWorld): Snapshot {
  const bytes = live.world.takeSnapshot();
  const restore = (): void => {
    live.world.free();
    live.world = RAPIER.World.restoreSnapshot(bytes);
    live.bodies = live.bodies.map(({ handle }) => live.world.getRigidBody(handle));
  };
  return { bytes: bytes.length, restore };
}

function build(scenes: Scene[]): Simulation {
  const worlds = scenes.map(createWorld);
  return {
    step() {
      for (const { world } of worlds) stepPipeline(world);
    },
    readTransforms: (out, offset) => readTransforms(worlds, out, offset),
    prepareRays: (rays) => [{ cast: (distances) => castRays(worlds[0].world, rays, distances) }],
    snapshot: () => snapshot(worlds[0]),
    close() {
      for (const { world } of worlds) world.free();
    },
  };
}

/** Rapier hides its memory, which grows by pages of 64 KB; Node counts it as external, but not as an array buffer. */
function webAssemblyBytes(): number {
  const { external, arrayBuffers } = process.memoryUsage();
  return external - arrayBuffers;
}

export async function loadRapier(): Promise<Contender> {
  await RAPIER.init();
  return {
    name: 'Rapier',
    kind: 'npm',
    settings: `${installedVersion('@dimforge/rapier3d-simd-compat')}, default solver, impulse joints`,
    limitsNotComparable: 'its ball joints limit each axis apart, which is not a cone',
    build,
    nativeBytes: webAssemblyBytes,
  };
}
