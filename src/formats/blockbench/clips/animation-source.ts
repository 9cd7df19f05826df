/** An animation as the readers of both formats yield it, with its values still as the file wrote them. */

import type { Fields } from '../../../base/json/lenient-json';
import type { ChannelName, Signs } from '../axes';
import { isAbsent, readFlag, readNumber, readNumbers } from '../fields';

/** What the file asks for at the clip's end. */
export type LoopMode = 'once' | 'loop' | 'hold';

/** One end of a Bézier curve: for each axis, seconds and value relative to its key. */
export interface Handle {
  readonly times: readonly number[];
  readonly values: readonly number[];
}

export interface KeySource {
  readonly time: number;
  /** Three numbers or formulas, as the key is reached and as it is left. */
  readonly pre: readonly unknown[];
  readonly post: readonly unknown[];
  readonly interpolation: string;
  readonly easing: string;
  readonly easingArgument: unknown;
  readonly left: Handle;
  readonly right: Handle;
}

export interface BoneSource {
  readonly name: string;
  readonly uuid?: string;
  /** Its rotation is in the model's axes, whatever its parents do. */
  readonly hasGlobalRotation: boolean;
  readonly slerps: boolean;
  readonly channels: readonly { readonly name: ChannelName; readonly keys: readonly KeySource[] }[];
}

export interface AnimationSource {
  readonly name: string;
  readonly loop: LoopMode;
  /** 0 if the file gives none. */
  readonly length: number;
  readonly signs: Signs;
  readonly bones: readonly BoneSource[];
  /** Formulas that give variables a value, unless the caller does. */
  readonly placeholders: readonly { readonly name: string; readonly formula: string }[];
  readonly scripts: readonly { readonly time: number; readonly formula: string }[];
  readonly blendWeight: unknown;
  readonly timeUpdate: unknown;
}

/** Blockbench's default for a new handle. */
const HANDLE_SECONDS = 0.1;
const FLAT_HANDLES: Readonly<Record<'left' | 'right', Handle>> = {
  left: { times: [-HANDLE_SECONDS, -HANDLE_SECONDS, -HANDLE_SECONDS], values: [0, 0, 0] },
  right: { times: [HANDLE_SECONDS, HANDLE_SECONDS, HANDLE_SECONDS], values: [0, 0, 0] },
};

export function readLoopMode(value: unknown): LoopMode {
  if (value === 'hold' || value === 'hold_on_last_frame') return 'hold';
  return value === 'loop' || readFlag(value) ? 'loop' : 'once';
}

/** A .bbmodel writes `bezier_left_time`, and exporters write `left_time`. */
function readHandle(key: Fields, side: 'left' | 'right', place: string): Handle {
  const times = key[`bezier_${side}_time`] ?? key[`${side}_time`];
  const values = key[`bezier_${side}_value`] ?? key[side];
  const flat = FLAT_HANDLES[side];
  if (isAbsent(times) && isAbsent(values)) return flat;
  const read = (value: unknown): number[] => readNumbers(value, `a Bézier handle of ${place}`, 3);
  return { times: read(times ?? flat.times), values: read(values ?? flat.values) };
}

/** What the keys of both formats have in common. */
export function readKey(key: Fields, time: unknown, pre: unknown[], post: unknown[], place: string): KeySource {
  const { easing, easingArgs } = key;
  const interpolation = key.interpolation ?? key.lerp_mode;
  return {
    time: readNumber(time, `the time of a key in ${place}`),
    pre,
    post,
    interpolation: typeof interpolation === 'string' ? interpolation : '',
    easing: typeof easing === 'string' ? easing : '',
    easingArgument: Array.isArray(easingArgs) ? easingArgs[0] : easingArgs,
    left: readHandle(key, 'left', place),
    right: readHandle(key, 'right', place),
  };
}
