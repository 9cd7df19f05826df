import { TumbleboneError } from '../../../base/errors';
import type { EncodedImage } from '../../../model/material';
import { imageTypeOf } from '../image-type';

/** glTF holds only PNG and JPEG. */
export async function webImage({ bytes }: EncodedImage): Promise<EncodedImage> {
  const mimeType = imageTypeOf(bytes);
  if (mimeType === 'image/png' || mimeType === 'image/jpeg') return { mimeType, bytes };
  throw new TumbleboneError('UNSUPPORTED_FILE', 'it is not PNG or JPEG');
}
