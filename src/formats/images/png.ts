import { inflateSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { messageOf, TumbleboneError } from '../../base/errors';
import { checkCount } from '../../base/limits';
import { invalidFile } from '../file-errors';
import { cutOff, type Raster } from './raster';

const SIGNATURE_SIZE = 8;
const CHUNK_OVERHEAD = 12;
const HEADER_SIZE = 13;
/** Eight bytes for a pixel of 16-bit colour and alpha, and a filter's byte if it has a row to itself. */
const MAX_BYTES_PER_PIXEL = 9;

function chunksOf(file: Buffer, type: string): Buffer[] {
  const chunks: Buffer[] = [];
  for (let at = SIGNATURE_SIZE; at + CHUNK_OVERHEAD <= file.length; at += CHUNK_OVERHEAD + file.readUInt32BE(at)) {
    if (file.toString('latin1', at + 4, at + 8) === type) {
      chunks.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
    }
  }
  return chunks;
}

/** pngjs believes the last of any number of headers, and inflates an interlaced image without a limit. */
export function decodePng(file: Buffer, maxPixels: number): Raster {
  const [header, another] = chunksOf(file, 'IHDR');
  if (!(header?.length >= HEADER_SIZE)) throw cutOff();
  if (another) throw invalidFile('it has two headers');
  const pixels = header.readUInt32BE(0) * header.readUInt32BE(4);
  checkCount(pixels, maxPixels, 'pixels');
  if (pixels === 0) throw invalidFile('it has no pixels');
  try {
    const isInterlaced = header[HEADER_SIZE - 1] !== 0;
    if (isInterlaced) {
      inflateSync(Buffer.concat(chunksOf(file, 'IDAT')), { maxOutputLength: MAX_BYTES_PER_PIXEL * pixels });
    }
    return PNG.sync.read(file);
  } catch (cause) {
    throw new TumbleboneError('INVALID_FILE', `it is a damaged PNG (${messageOf(cause)})`, { cause });
  }
}
