import type { Clip, Playhead } from '../model/animation-library';
import type { Model } from '../model/model';
import type { PoseBuffer } from '../model/pose-buffer';

/** What animates an instance. An instance has at most one. */
export interface PoseDriver {
  tick(seconds: number): void;
  /** Writes the channels that it drives, as they were `partialTick` of the way through the last tick. */
  sample(partialTick: number, pose: PoseBuffer): void;
  /** @internal If `sample` would only play one clip, that clip, with the playhead set to its time. It counts as a sample. */
  cue?(partialTick: number, playhead: Playhead): Clip | null;
  /** @internal Whether its clock has moved since it was last sampled, by some means other than `tick`. */
  isBehind?(): boolean;
  /** @internal How it is moving, for a ragdoll to keep. Null if it is still. */
  recentMotion?(): Motion | null;
}

/** What a driver needs of a `ModelInstance`. */
export interface DrivenInstance {
  getModel(): Model;
  getPoseDriver(): PoseDriver | null;
  setPoseDriver(driver: PoseDriver | null): void;
  sample(partialTick: number): void;
}

/** A driver that can move to an instance of a reloaded model. */
export interface RebindablePoseDriver extends PoseDriver {
  /** Keeps its clocks, and finds its clips anew by name. Returns false, and changes nothing, if one is missing. */
  rebind(instance: DrivenInstance): boolean;
}

/** @internal A short stretch of animation with no jump in it. */
export interface Motion {
  readonly seconds: number;
  /** Writes the pose at its start, which is 0, or at its end, which is 1. */
  sample(end: 0 | 1, pose: PoseBuffer): void;
}
