import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import HavokPhysics, { type HavokPhysicsWithBindings as Havok } from '@babylonjs/havok';
import type { Contender, Simulation } from '../../contender.js';
import { type Scene, STEP_SECONDS } from '../../scene.js';
import { FLOATS_PER_TRANSFORM } from '../../transforms.js';
import { installedVersion } from '../installed-version.js';
import { writeMatrixAsTransform } from './matrix-transform.js';
import { castRays } from './rays.js';
import { createWorld } from './world.js';

/** Larger than any hole in the heap. */
const PROBE_BYTES = 2 ** 24;

function build(havok: Havok, scenes: Scene[]): Simulation {
  const worlds = scenes.map((scene) => createWorld(havok, scene));
  return {
    step() {
      for (const { id } of worlds) havok.HP_World_Step(id, STEP_SECONDS);
    },
    readTransforms(out, start) {
      // A step can grow the memory, which replaces the heap's views.
      const heap = havok.HEAPF32;
      let at = start;
      for (const { id, offsets } of worlds) {
        const [, bodyBuffer] = havok.HP_World_GetBodyBuffer(id);
        for (const offset of offsets) {
          writeMatrixAsTransform(heap, (bodyBuffer + offset) >>> 2, out, at);
          at += FLOATS_PER_TRANSFORM;
        }
      }
    },
    prepareRays: (rays) => [{ cast: (distances) => castRays(havok, worlds[0].id, rays, distances) }],
    close() {
      for (const world of worlds) world.release();
    },
  };
}

/** Havok counts no bytes, and its memory grows in large jumps, but a large block lands where its heap ends. */
function endOfHeap(havok: Havok): number {
  const address = havok._malloc(PROBE_BYTES);
  havok._free(address);
  return address;
}

export async function loadHavok(): Promise<Contender> {
  // Its loader can only fetch the binary from a URL.
  const wasm = await readFile(createRequire(import.meta.url).resolve('@babylonjs/havok/lib/esm/HavokPhysics.wasm'));
  const havok = await HavokPhysics({ wasmBinary: new Uint8Array(wasm).buffer });
  return {
    name: 'Havok',
    kind: 'npm',
    settings: `${installedVersion('@babylonjs/havok')}, default solver`,
    build: (scenes) => build(havok, scenes),
    nativeBytes: () => endOfHeap(havok),
  };
}
