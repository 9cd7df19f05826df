import { posix } from 'node:path';
import { getOrAdd } from '../../base/lists';
import { warningAbout } from '../../base/warnings';
import type { TextureImage } from '../../model/meshes/material';
import { imageTypeOf } from '../images/image-type';
import type { MmdDocument } from './document';
import { type FileFinder, type FoundFile, normalisePath } from './folder';
import { byteString } from './legacy-text';
import type { MmdLoadContext } from './model-data';

/** A TGA has no signature, and authors rename one kind of image to another. */
function legacyImageType(path: string, bytes: Uint8Array): string | undefined {
  if (byteString(bytes.subarray(0, 2)) === 'BM') return 'image/bmp';
  return /\.tga$/i.test(path) ? 'image/x-tga' : undefined;
}

function imageOf(path: string, file: FoundFile): TextureImage {
  return {
    name: posix.basename(normalisePath(path)),
    async read() {
      const bytes = await file.read();
      return { mimeType: imageTypeOf(bytes, legacyImageType(path, bytes)), bytes };
    },
  };
}

/** The images that colour a model's materials, by the index of the texture. Those that cannot be had only warn. */
export async function findTextures(
  { materials, textures }: MmdDocument,
  find: FileFinder,
  { files, warnings }: MmdLoadContext,
): Promise<Map<number, TextureImage>> {
  const images = new Map<number, TextureImage>();
  const lost = { missing: [] as string[], outside: [] as string[] };
  const load = async (name: string): Promise<TextureImage | null> => {
    const found = await find(name);
    if (typeof found === 'string') {
      lost[found].push(name);
      return null;
    }
    if (found.path !== null) files.push(found.path);
    return imageOf(name, found);
  };
  // Converters list a file once for each material that uses it.
  const byPath = new Map<string, Promise<TextureImage | null>>();
  for (const index of new Set(materials.map(({ texture }) => texture))) {
    const name = textures[index];
    const image = name ? await getOrAdd(byPath, normalisePath(name), () => load(name)) : null;
    if (image !== null) images.set(index, image);
  }
  warnings.push(
    ...warningAbout('Textures were not found', lost.missing),
    ...warningAbout(
      "Textures outside the model's folder are left out without --allow-outside-files (allowOutsideFiles in code)",
      lost.outside,
    ),
  );
  return images;
}
