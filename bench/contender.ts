import type { RagdollScene } from './ragdolls/scene.js';

export interface Contender {
  name: string;
  /** Decides which ratios it is the baseline of: the fastest 'npm' one, or the 'box3d' one. */
  kind: 'ours' | 'box3d' | 'npm';
  /** Version and solver settings, printed beside the figures. */
  settings: string;
  /** Why its limit violation cannot be compared, when its limits are not the rig's cone and twist. */
  limitsNotComparable?: string;
  /**
   * Creates the world, steps it, writes every transform after each step, and frees the world. All of it is timed.
   * The layout of `frames` is described in ragdolls/frames.ts.
   */
  run(scene: RagdollScene, frames: Float32Array): void;
}
