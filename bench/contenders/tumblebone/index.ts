import { NativeBox3D, RigidBodyWorld } from 'tumblebone';
import type { Contender, Simulation } from '../../contender.js';
import { type Scene, STEP_SECONDS } from '../../scene.js';
import { FLOATS_PER_TRANSFORM } from '../../transforms.js';
import { prepareRays } from './rays.js';
import { createWorld, type Tuning } from './world.js';

/** At 60 Hz, as many substeps a second as a default world takes at its 120 Hz. */
const RAGDOLL_TUNING: Tuning = { substeps: 8, jointHertz: 120 };

function build(engine: string, scenes: Scene[], threads: number, tuning?: Tuning): Simulation {
  const worlds = scenes.map((scene) => createWorld(engine, scene, threads, tuning));
  return {
    step: () => RigidBodyWorld.stepAll(worlds, STEP_SECONDS),
    readTransforms(out, offset) {
      for (let index = 0, at = offset; index < worlds.length; index++) {
        worlds[index].readTransforms(out, at);
        at += scenes[index].bodies.length * FLOATS_PER_TRANSFORM;
      }
    },
    prepareRays: (rays) => prepareRays(worlds[0], rays),
    snapshot() {
      const bytes = worlds[0].snapshot();
      return { bytes: bytes.length, restore: () => worlds[0].restore(bytes) };
    },
    close() {
      for (const world of worlds) world.close();
    },
  };
}

/** Through the public API, with the library's default solver settings. Null if that engine is not built in. */
export function loadTumblebone(engine: 'embedded' | 'box3d'): Contender | null {
  if (!NativeBox3D.available()) throw new Error(NativeBox3D.unavailableReason() ?? undefined);
  const info = NativeBox3D.engines().find(({ name }) => name === engine);
  if (!info) return null;
  const simd = engine === 'embedded' ? `, ${process.env.TUMBLEBONE_SIMD || NativeBox3D.simdLevels()[0]}` : '';
  const contender: Contender = {
    name: `tumblebone ${engine}`,
    kind: engine === 'box3d' ? 'box3d' : 'ours',
    settings: `${info.version}, ${RigidBodyWorld.DEFAULT_SUBSTEP_COUNT} substeps${simd}`,
    build: (scenes, threads = 1) => build(engine, scenes, threads),
    nativeBytes: () => NativeBox3D.allocatedBytes(),
  };
  if (engine === 'box3d') return contender;
  const forRagdolls: Contender = {
    ...contender,
    name: `${contender.name}, ${RAGDOLL_TUNING.substeps} substeps`,
    build: (scenes, threads = 1) => build(engine, scenes, threads, RAGDOLL_TUNING),
  };
  return { ...contender, forRagdolls };
}
