import { TumbleboneError } from '../../base/errors';
import { invalidFile } from '../file-errors';

const MAX_PIXELS = 8192 * 8192;

/** Red, green, blue and alpha, by rows from the top. */
export interface Raster {
  readonly width: number;
  readonly height: number;
  readonly data: Buffer;
}

export function cutOff(): TumbleboneError {
  return invalidFile('it is cut off');
}

export function blankRaster(width: number, height: number): Raster {
  if (width > 0 && height > 0 && width * height <= MAX_PIXELS) {
    return { width, height, data: Buffer.alloc(4 * width * height) };
  }
  throw new TumbleboneError('LIMIT_EXCEEDED', `it is ${width} by ${height} pixels, and the limit is 8192 by 8192`);
}

/** Both BMP and TGA store grey, or blue, green and red, with alpha as a fourth byte. */
export function copyPixel(from: Buffer, at: number, size: number, to: Buffer, pixel: number): void {
  if (at + size > from.length) throw cutOff();
  for (let i = 0; i < 3; i++) to[4 * pixel + i] = from[size === 1 ? at : at + 2 - i];
  to[4 * pixel + 3] = size === 4 ? from[at + 3] : 255;
}

/** For a fourth byte that may be mere padding. */
export function opaqueIfAllClear(raster: Raster): Raster {
  const { data } = raster;
  if (data.every((byte, i) => i % 4 !== 3 || byte === 0)) for (let i = 3; i < data.length; i += 4) data[i] = 255;
  return raster;
}
