import { ROTATION, SCALE, TRANSLATION } from '../base/matrix';

export type ChannelPath = 'translation' | 'rotation' | 'scale';

/** Where each path lies within a bone's local transform. */
export const PATH_LAYOUT: Readonly<Record<ChannelPath, { offset: number; size: number }>> = {
  translation: { offset: TRANSLATION, size: 3 },
  rotation: { offset: ROTATION, size: 4 },
  scale: { offset: SCALE, size: 3 },
};

export interface Channel {
  /** An index into the skeleton's bones. */
  readonly bone: number;
  readonly path: ChannelPath;
  readonly interpolation: 'STEP' | 'LINEAR' | 'CUBICSPLINE';
  /** Ascending, and at least one. */
  readonly times: Float32Array;
  /** For CUBICSPLINE each key is three values: the tangent in, the value, the tangent out. */
  readonly values: Float32Array;
}

/** A clip as keys, whichever format it came from or is going to. */
export interface Keyframes {
  readonly duration: number;
  readonly channels: readonly Channel[];
}

export interface NamedKeyframes extends Keyframes {
  readonly name: string;
}
