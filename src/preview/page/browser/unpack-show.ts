import type { PackedArray, Show } from '../show.js';

const ARRAY_TYPES = { Float32Array, Int32Array, Uint32Array, Uint16Array, Uint8Array };

const NEWLINE = 10;

function isPacked(value: unknown): value is PackedArray {
  return typeof value === 'object' && value !== null && 'packed' in value;
}

/** The reverse of `packShow`. */
export async function unpackShow(base64: string): Promise<Show> {
  const text = atob(base64);
  const zipped = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) zipped[i] = text.charCodeAt(i);
  const stream = new Blob([zipped]).stream().pipeThrough(new DecompressionStream('gzip'));
  const buffer = await new Response(stream).arrayBuffer();
  const arraysAt = new Uint8Array(buffer).indexOf(NEWLINE) + 1;
  return JSON.parse(new TextDecoder().decode(buffer.slice(0, arraysAt)), (_, value: unknown) => {
    if (!isPacked(value)) return value;
    const start = arraysAt + value.offset;
    return new ARRAY_TYPES[value.packed](buffer.slice(start, start + value.byteLength));
  });
}
