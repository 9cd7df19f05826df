import { unsupportedFile } from '../file-errors';
import { blankRaster, copyPixel, cutOff, opaqueIfAllClear, type Raster } from './raster';

const HEADER_SIZE = 18;
const TRUE_COLOUR = 2;
const GREY = 3;
const RUN_LENGTH = 8;
const ALPHA_BITS = 0x0f;
const FROM_RIGHT = 0x10;
const FROM_TOP = 0x20;
const MAX_PACKET_LENGTH = 128;

/** Grey or in true colour, plain or run-length coded. */
export function decodeTga(file: Buffer): Raster {
  if (file.length < HEADER_SIZE) throw cutOff();
  const [idLength, hasPalette, type] = file;
  const width = file.readUInt16LE(12);
  const height = file.readUInt16LE(14);
  const bits = file[16];
  const flags = file[17];
  const kind = type & ~RUN_LENGTH;
  if (hasPalette || !(kind === GREY ? bits === 8 : kind === TRUE_COLOUR && (bits === 24 || bits === 32))) {
    throw unsupportedFile('it is a TGA with a palette or with 16 bits');
  }

  const size = bits / 8;
  const count = width * height;
  if (count > MAX_PACKET_LENGTH * file.length) throw cutOff();
  const raster = blankRaster(width, height);
  for (let pixel = 0, at = HEADER_SIZE + idLength; pixel < count; ) {
    if (at >= file.length) throw cutOff();
    const packet = type & RUN_LENGTH ? file[at++] : 0;
    const repeats = packet >= MAX_PACKET_LENGTH;
    for (const end = Math.min(pixel + (packet % MAX_PACKET_LENGTH) + 1, count); pixel < end; pixel++) {
      const x = flags & FROM_RIGHT ? width - 1 - (pixel % width) : pixel % width;
      const y = flags & FROM_TOP ? Math.floor(pixel / width) : height - 1 - Math.floor(pixel / width);
      copyPixel(file, at, size, raster.data, y * width + x);
      if (!repeats || pixel === end - 1) at += size;
    }
  }
  return flags & ALPHA_BITS ? raster : opaqueIfAllClear(raster);
}
