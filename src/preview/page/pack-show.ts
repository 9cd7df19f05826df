import { isTypedArray } from 'node:util/types';
import { gzipSync } from 'node:zlib';
import { TumbleboneError } from '../../base/errors';
import type { PackedArray, Show } from './show';

/** In base64 this stays well within the longest string that Node and the browsers allow. */
export const MAX_SHOW_BYTES = 2 ** 28;

export function tooLarge(): TumbleboneError {
  const problem = `The page would hold more than the limit of ${MAX_SHOW_BYTES / 2 ** 20} MiB`;
  return new TumbleboneError('LIMIT_EXCEEDED', `${problem}. Choose fewer or shorter clips`);
}

/**
 * Base64 of gzip of: one line of JSON, and then the bytes of its typed arrays. As the names in it are never written
 * out in the page, none can become markup.
 */
export function packShow(show: Show): string {
  const arrays = new Map<NodeJS.TypedArray, PackedArray>();
  let offset = 0;
  const json = JSON.stringify(show, function (this: Record<string, unknown>, key, value: unknown) {
    // A Buffer has turned itself into JSON by the time it is `value`.
    const array = this[key];
    if (!isTypedArray(array)) return value;
    if (!arrays.has(array)) {
      const { byteLength } = array;
      arrays.set(array, { packed: array[Symbol.toStringTag] as PackedArray['packed'], offset, byteLength });
      offset += byteLength;
    }
    return arrays.get(array);
  });
  if (json.length + offset > MAX_SHOW_BYTES) throw tooLarge();
  const parts = [...arrays.keys()].map(({ buffer, byteOffset, byteLength }) =>
    Buffer.from(buffer, byteOffset, byteLength),
  );
  return gzipSync(Buffer.concat([Buffer.from(`${json}\n`), ...parts])).toString('base64');
}
