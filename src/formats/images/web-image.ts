import type { EncodedImage } from '../../model/meshes/material';
import { unsupportedFile } from '../file-errors';
import { decodeBmp } from './bmp';
import { imageTypeOf } from './image-type';
import { decodeTga } from './tga';

const DECODERS = new Map([
  ['image/bmp', decodeBmp],
  ['image/x-tga', decodeTga],
]);

/** As PNG or JPEG, which are all that glTF holds. MMD models often have BMP and TGA textures. */
export async function webImage(image: EncodedImage): Promise<EncodedImage> {
  const { bytes } = image;
  const mimeType = imageTypeOf(bytes);
  if (mimeType === 'image/png' || mimeType === 'image/jpeg') return { mimeType, bytes };
  const decode = DECODERS.get(image.mimeType);
  if (decode === undefined) throw unsupportedFile('it is not PNG, JPEG, BMP or TGA');
  const raster = decode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  const { PNG } = await import('pngjs');
  return { mimeType: 'image/png', bytes: PNG.sync.write(Object.assign(new PNG(), raster)) };
}
