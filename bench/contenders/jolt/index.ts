import Jolt from 'jolt-physics/wasm-multithread';
import type { Contender, Simulation, Snapshot } from '../../contender.js';
import { mergeScenes, type Scene, STEP_SECONDS } from '../../scene.js';
import { installedVersion } from '../installed-version.js';
import { castRays } from './rays.js';
import { createWorld, type JoltWorld } from './world.js';

/** Its heap is fixed at 128 MB, and each world takes 10 MB of scratch that cannot be made smaller. */
const MAX_WORLDS = 11;
/** More scenes than that must share worlds. Five leave each of them under the default limit on contacts. */
const SHARED_WORLDS = 5;

function shareWorlds(scenes: Scene[]): Scene[] {
  if (scenes.length <= MAX_WORLDS) return scenes;
  const bound = (world: number): number => Math.round((world * scenes.length) / SHARED_WORLDS);
  return Array.from({ length: SHARED_WORLDS }, (_, world) => mergeScenes(scenes.slice(bound(world), bound(world + 1))));
}

/** One call for each body, into two values that are read through the heap. A body's getters take six times as long. */
function readTransforms(jolt: typeof Jolt, worlds: JoltWorld[], out: Float32Array, offset: number): void {
  const [position, rotation] = [new jolt.RVec3(), new jolt.Quat()];
  const [positionAt, rotationAt] = [jolt.getPointer(position) >>> 2, jolt.getPointer(rotation) >>> 2];
  const heap = jolt.HEAPF32;
  let at = offset;
  for (const { bodies, ids } of worlds) {
    for (const id of ids) {
      bodies.GetPositionAndRotation(id, position, rotation);
      for (let index = 0; index < 3; index++) out[at++] = heap[positionAt + index];
      for (let index = 0; index < 4; index++) out[at++] = heap[rotationAt + index];
    }
  }
  jolt.destroy(position);
  jolt.destroy(rotation);
}

/** The state stays in Jolt's heap: it is not copied out as bytes. */
function snapshot(jolt: typeof Jolt, system: Jolt.PhysicsSystem): Snapshot {
  const recorder = new jolt.StateRecorderImpl();
  system.SaveState(recorder);
  const restore = (): void => {
    if (!system.RestoreState(recorder)) throw new Error('Jolt refused its own state');
    jolt.destroy(recorder);
  };
  return { bytes: null, restore };
}

function build(jolt: typeof Jolt, scenes: Scene[]): Simulation {
  const worlds = shareWorlds(scenes).map((scene) => createWorld(jolt, scene));
  const first = worlds[0].instance.GetPhysicsSystem();
  return {
    step() {
      for (const { instance } of worlds) instance.Step(STEP_SECONDS, 1);
    },
    readTransforms: (out, offset) => readTransforms(jolt, worlds, out, offset),
    prepareRays(rays) {
      first.OptimizeBroadPhase();
      return [{ cast: (distances) => castRays(jolt, first, rays, distances) }];
    },
    snapshot: () => snapshot(jolt, first),
    close() {
      for (const { instance } of worlds) jolt.destroy(instance);
    },
  };
}

export async function loadJolt(): Promise<Contender> {
  // Only the multithreaded build has SIMD.
  const jolt = await Jolt();
  return {
    name: 'Jolt',
    kind: 'npm',
    settings: `${installedVersion('jolt-physics')}, SIMD build with no worker threads, default solver, 1 collision step`,
    maxWorlds: MAX_WORLDS,
    build: (scenes) => build(jolt, scenes),
    nativeBytes: () => -jolt.JoltInterface.prototype.sGetFreeMemory(),
  };
}
