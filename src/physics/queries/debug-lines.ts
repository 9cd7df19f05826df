import { LINE_SIZE } from '../../../binding/addon';
import { checkBoolean, checkFloats } from '../../base/checks';
import { checkKeys } from '../../base/choices';
import { TumbleboneError } from '../../base/errors';
import { MAX_DEBUG_LINES } from '../limits';
import type { WorldCore } from '../world/world-core';

/** What to draw. By default, shapes and joints. */
export interface DebugOptions {
  readonly shapes?: boolean;
  readonly bounds?: boolean;
  readonly joints?: boolean;
  readonly contacts?: boolean;
}

const LAYERS = ['shapes', 'bounds', 'joints', 'contacts'] as const;

export function drawLines(core: WorldCore, options: DebugOptions, out: Float32Array): Float32Array {
  const { shapes = true, bounds = false, joints = true, contacts = false } = checkKeys(options, 'options', LAYERS);
  const wanted = Object.entries({ shapes, bounds, joints, contacts });
  const layers = wanted.reduce((bits, [name, isOn], bit) => bits | (+checkBoolean(isOn, name) << bit), 0);
  const addon = core.synchronized();
  const count = addon.draw(layers, checkFloats(out, 'out', 0));
  if (count * LINE_SIZE <= out.length) return out.length === 0 ? out : out.subarray(0, count * LINE_SIZE);
  if (count > MAX_DEBUG_LINES) {
    throw new TumbleboneError('LIMIT_EXCEEDED', `That is ${count} lines, and at most ${MAX_DEBUG_LINES} are drawn`);
  }
  const lines = new Float32Array(count * LINE_SIZE);
  addon.draw(layers, lines);
  return lines;
}
