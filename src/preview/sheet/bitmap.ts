/** A texture's pixels, decoded and brought down to the size that a sheet can show. */
import { decode as decodeJpeg } from 'jpeg-js';
import { decodePng } from '../../formats/images/png';
import type { EncodedImage } from '../../model/meshes/material';

/** Rows from the top, of red, green and blue in sRGB, and alpha. */
export interface Bitmap {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

const MAX_MEGAPIXELS = 70;

/** By content, since files often give the wrong type. */
function decode({ bytes, mimeType }: EncodedImage): Bitmap {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (file[0] === 0xff && file[1] === 0xd8)
    return decodeJpeg(file, { useTArray: true, maxResolutionInMP: MAX_MEGAPIXELS, maxMemoryUsageInMB: 2048 });
  if (file.toString('latin1', 1, 4) !== 'PNG') throw new Error(`it is ${mimeType}, and a sheet reads PNG and JPEG`);
  return decodePng(file, MAX_MEGAPIXELS * 1e6);
}

/** Colours are weighted by alpha, because what lies under a transparent pixel is arbitrary. */
function shrink({ width, height, data }: Bitmap, factor: number): Bitmap {
  const [across, down] = [Math.ceil(width / factor), Math.ceil(height / factor)];
  const shrunk = new Uint8Array(4 * across * down);
  for (let cell = 0; cell < across * down; cell++) {
    const left = (cell % across) * factor;
    const top = Math.floor(cell / across) * factor;
    let [red, green, blue, total, count] = [0, 0, 0, 0, 0];
    for (let y = top; y < Math.min(top + factor, height); y++) {
      for (let x = left; x < Math.min(left + factor, width); x++, count++) {
        const at = 4 * (y * width + x);
        const weight = data[at + 3] + 0.01;
        red += weight * data[at];
        green += weight * data[at + 1];
        blue += weight * data[at + 2];
        total += weight;
      }
    }
    shrunk[4 * cell] = red / total + 0.5;
    shrunk[4 * cell + 1] = green / total + 0.5;
    shrunk[4 * cell + 2] = blue / total + 0.5;
    shrunk[4 * cell + 3] = total / count + 0.5;
  }
  return { width: across, height: down, data: shrunk };
}

export function decodeBitmap(image: EncodedImage, longestSide: number): Bitmap {
  const bitmap = decode(image);
  if (bitmap.width * bitmap.height === 0) throw new Error('it has no pixels');
  const factor = Math.floor(Math.max(bitmap.width, bitmap.height) / longestSide);
  return factor > 1 ? shrink(bitmap, factor) : bitmap;
}
