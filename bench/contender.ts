import type { Scene } from './scene.js';

export interface Contender {
  name: string;
  /** Decides which ratios it is the baseline of: the fastest 'npm' one, or the 'box3d' one. */
  kind: 'ours' | 'box3d' | 'npm';
  /** Version and solver settings, printed beside the figures. */
  settings: string;
  /** Why its limit violation cannot be compared, when its limits are not the rig's cone and twist. */
  limitsNotComparable?: string;
  /** How many small worlds it can hold at once, where that is few. */
  maxWorlds?: number;
  /** The same engine with the settings that ragdolls are timed at, if those are not its defaults. */
  forRagdolls?: Contender;
  /** A world for each scene. Only tumblebone's engines are asked for more than one thread. */
  build(scenes: Scene[], threads?: number): Simulation;
  /** Rises by what the engine allocates outside the JavaScript heap. */
  nativeBytes(): number;
}

export interface Simulation {
  /** One step of every world. */
  step(): void;
  /** Writes every body's transform from `offset` on, in the scenes' order and the layout of transforms.ts. */
  readTransforms(out: Float32Array, offset: number): void;
  /** Its ways of casting these rays into the first world, with all that can be set up beforehand done. */
  prepareRays(rays: Float32Array): RayCaster[];
  /** Saves the first world. Absent where the engine cannot. */
  snapshot?(): Snapshot;
  close(): void;
}

/** An origin, a unit direction and a length. */
export const FLOATS_PER_RAY = 7;

export interface RayCaster {
  /** Names the calling style, where an engine shows several. */
  form?: string;
  /** Writes the distance to each ray's nearest hit, or Infinity for a miss. */
  cast(distances: Float32Array): void;
}

export interface Snapshot {
  /** Null where the engine does not tell. */
  bytes: number | null;
  /** Once only. */
  restore(): void;
}
