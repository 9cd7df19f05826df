import { unsupportedFile } from '../file-errors';
import { blankRaster, copyPixel, cutOff, opaqueIfAllClear, type Raster } from './raster';

const FILE_HEADER_SIZE = 14;
const INFO_HEADER_SIZE = 40;
const PLAIN = 0;
const BIT_FIELDS = 3;
const RED_MASK = 0xff0000;

/** Uncompressed, with a palette or in true colour. */
export function decodeBmp(file: Buffer): Raster {
  if (file.length < FILE_HEADER_SIZE + INFO_HEADER_SIZE + 4) throw cutOff();
  const [start, headerSize, width, signedHeight, compression, firstMask] = [10, 14, 18, 22, 30, 54].map((at) =>
    file.readInt32LE(at),
  );
  const bits = file.readUInt16LE(28);
  const isPlain = compression === PLAIN || (compression === BIT_FIELDS && bits === 32 && firstMask === RED_MASK);
  if (headerSize < INFO_HEADER_SIZE || !isPlain || ![1, 4, 8, 24, 32].includes(bits)) {
    throw unsupportedFile('it is a compressed or 16-bit BMP');
  }

  const height = Math.abs(signedHeight);
  const stride = 4 * Math.ceil((width * bits) / 32);
  if (start < 0 || start + stride * height > file.length) throw cutOff();
  const raster = blankRaster(width, height);
  const { data } = raster;
  for (let y = 0; y < height; y++) {
    const row = start + stride * (signedHeight < 0 ? y : height - 1 - y);
    for (let x = 0; x < width; x++) {
      const at = row + ((x * bits) >> 3);
      if (bits > 8) {
        copyPixel(file, at, bits / 8, data, y * width + x);
      } else {
        const entry = (file[at] >> (8 - bits - ((x * bits) & 7))) & ((1 << bits) - 1);
        copyPixel(file, FILE_HEADER_SIZE + headerSize + 4 * entry, 3, data, y * width + x);
      }
    }
  }
  // Most programs leave the fourth byte at zero, and do not mean it as alpha.
  return opaqueIfAllClear(raster);
}
