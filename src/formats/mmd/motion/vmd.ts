/** A VMD file, with its keys gathered by name and in order of frame: in MMD's own units and left-handed axes. */

/** Frames per second. */
export const VMD_FRAME_RATE = 30;

/** The widths of names in the file. */
export const NAME_BYTES = 15;
export const IK_NAME_BYTES = 20;
export const MODEL_NAME_BYTES = 20;

export interface VmdName {
  readonly name: string;
  /** As the file has it, which may be cut in mid-character or not be Shift-JIS. It is written instead of `name`. */
  readonly nameBytes?: Uint8Array;
}

export interface VmdBoneTrack extends VmdName {
  /** Ascending. Of keys on one frame, the last counts. */
  readonly frames: Uint32Array;
  /** Three for each key: the bone's movement from its default pose. */
  readonly translations: Float32Array;
  /** Four for each key. */
  readonly rotations: Float32Array;
  /** Sixteen for each key: x1, y1, x2, y2, from 0 to 127, of the Bézier curves that lead to it in x, y, z and rotation. Linear if left out. */
  readonly curves?: Uint8Array;
  /** For each key, 1 if physics lets go of the bone from that key on. */
  readonly physicsOff?: Uint8Array;
}

export interface VmdMorphTrack extends VmdName {
  readonly frames: Uint32Array;
  readonly weights: Float32Array;
}

export interface VmdIkSwitch extends VmdName {
  readonly enabled: boolean;
}

/** A key of the track that MMD calls "display, IK, outside parent". */
export interface VmdPropertyKey {
  readonly frame: number;
  readonly visible: boolean;
  /** By the names of the IK bones. */
  readonly ik: readonly VmdIkSwitch[];
}

/** Records that are not played, kept as the file has them so that they can be written back. */
export interface VmdStage {
  readonly camera: Uint8Array;
  readonly light: Uint8Array;
  readonly shadow: Uint8Array;
}

/** Nothing in one may change once it has been sampled. */
export interface VmdMotion {
  /** The model that it was made for. */
  readonly model: VmdName;
  readonly bones: readonly VmdBoneTrack[];
  readonly morphs: readonly VmdMorphTrack[];
  /** In order of frame. */
  readonly properties: readonly VmdPropertyKey[];
  readonly stage?: VmdStage;
}

/** The frame of the last key that moves the model. */
export function lastVmdFrame({ bones, morphs, properties }: VmdMotion): number {
  let last = properties.at(-1)?.frame ?? 0;
  for (const tracks of [bones, morphs]) for (const { frames } of tracks) last = Math.max(last, frames.at(-1) ?? 0);
  return last;
}
