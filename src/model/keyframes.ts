import { ROTATION, SCALE, TRANSLATION } from '../base/math/matrix';
import type { PoseLayout } from './pose-layout';

export type ChannelPath = 'translation' | 'rotation' | 'scale';

/** Where each path lies within a bone's local transform. */
export const PATH_LAYOUT: Readonly<Record<ChannelPath, { offset: number; size: number }>> = {
  translation: { offset: TRANSLATION, size: 3 },
  rotation: { offset: ROTATION, size: 4 },
  scale: { offset: SCALE, size: 3 },
};

export const CHANNEL_PATHS = Object.keys(PATH_LAYOUT) as readonly ChannelPath[];

/** Values over time. Neither array may change once its clip has been sampled. */
export interface Curve {
  readonly interpolation: 'STEP' | 'LINEAR' | 'CUBICSPLINE';
  /** Ascending, and at least one. Curves that share one array are sampled faster. */
  readonly times: Float32Array;
  /** For CUBICSPLINE each key is three values: the tangent in, the value, the tangent out. */
  readonly values: Float32Array;
}

export interface Channel extends Curve {
  /** An index into the skeleton's bones. */
  readonly bone: number;
  readonly path: ChannelPath;
}

/** The whole weights of `count` morphs that stand together in the model. A value is one number for each. */
export interface MorphChannel extends Curve {
  readonly firstMorph: number;
  readonly count: number;
}

/** A clip as keys, whichever format it came from or is going to. */
export interface Keyframes {
  readonly duration: number;
  readonly channels: readonly Channel[];
  readonly morphChannels?: readonly MorphChannel[];
  /** @internal Of the model that its indices count in. Without one, they count in whichever model plays it. */
  readonly owner?: PoseLayout;
}

export interface NamedKeyframes extends Keyframes {
  readonly name: string;
}
