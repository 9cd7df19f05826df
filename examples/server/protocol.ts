/** What crosses the socket: inputs and replies as JSON text, and transforms as binary frames. */

export type Direction = [x: number, y: number, z: number];

export interface Input {
  type: 'push' | 'shoot';
  /** For a push, the tick that it acts on. For a shot, the tick that the player was looking at. */
  tick: number;
  direction: Direction;
}

export type Refusal = 'malformed' | 'too old' | 'too early' | 'repeated';

/** Every input gets one reply, in order. */
export type Reply = { type: 'pushed' } | { type: 'shot'; hit: number | null } | { type: 'refused'; reason: Refusal };

/** The first message, which gives the id of the player's ball. */
export interface Welcome {
  type: 'welcome';
  ball: number;
}

export interface Frame {
  tick: number;
  ids: Float64Array;
  /** For each id, a position and then a rotation as x, y, z, w. */
  transforms: Float32Array;
}

export const TRANSFORM_SIZE = 7;
export const MAX_INPUT_BYTES = 256;

const TICK_BYTES = 8;
const ID_BYTES = 8;
const BYTES_PER_BODY = ID_BYTES + 4 * TRANSFORM_SIZE;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** Null unless it is a sound input. The direction comes back at unit length, so no player chooses a strength. */
export function parseInput(text: string): Input | null {
  const { type, tick, direction }: Partial<Record<keyof Input, unknown>> = parseJson(text) ?? {};
  if (type !== 'push' && type !== 'shoot') return null;
  if (typeof tick !== 'number' || !Number.isSafeInteger(tick)) return null;
  if (!Array.isArray(direction) || direction.length !== 3 || !direction.every(Number.isFinite)) return null;
  const length = Math.hypot(...direction);
  if (length === 0 || length === Infinity) return null;
  return { type, tick, direction: [direction[0] / length, direction[1] / length, direction[2] / length] };
}

/** Views a frame's bytes: the tick, all the ids, and then all the transforms. */
function layOut(buffer: ArrayBuffer): [tick: Float64Array, ids: Float64Array, transforms: Float32Array] {
  const count = (buffer.byteLength - TICK_BYTES) / BYTES_PER_BODY;
  return [
    new Float64Array(buffer, 0, 1),
    new Float64Array(buffer, TICK_BYTES, count),
    new Float32Array(buffer, TICK_BYTES + count * ID_BYTES),
  ];
}

export function encodeFrame(frame: Frame): ArrayBuffer {
  const buffer = new ArrayBuffer(TICK_BYTES + frame.ids.length * BYTES_PER_BODY);
  const [tick, ids, transforms] = layOut(buffer);
  tick[0] = frame.tick;
  ids.set(frame.ids);
  transforms.set(frame.transforms);
  return buffer;
}

export function decodeFrame(buffer: ArrayBuffer): Frame {
  const [[tick], ids, transforms] = layOut(buffer);
  return { tick, ids, transforms };
}
