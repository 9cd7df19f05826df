import type { Fields } from '../../base/json/lenient-json';
import { quote } from '../../base/text';
import type { EncodedImage, Material } from '../../model/meshes/material';
import { invalidFile } from '../file-errors';
import { MATTE } from '../matte';
import { readDivisor, readFields, readObjects, readText } from './fields';
import type { TextureSize } from './figure';

const DEFAULT_TEXTURE_SIZE = 16;
/** In these, coordinates count in the project's resolution, whatever the texture's size. Most plugins' go by the texture. */
const FORMATS_WITH_ONE_SIZE = /^(bedrock.*|java_block|modded_entity|skin|geckolib.*|azure.*|animated_entity_model|)$/;

interface Surface {
  readonly material: Material | null;
  readonly size: TextureSize;
}

/** Takes the `texture` of a face: an index, or a uuid. */
export type SurfaceOf = (reference: unknown) => Surface;

function decodeImage(name: string, source: string): EncodedImage {
  const header = /^data:(image\/[\w.+-]+);base64,/.exec(source);
  if (header === null) throw invalidFile(`The texture ${quote(name)} is not embedded`);
  return { mimeType: header[1], bytes: Buffer.from(source.slice(header[0].length), 'base64') };
}

/** As Minecraft draws an entity: sharp pixels, holes where the texture is clear, and both sides. */
function readMaterial(texture: Fields): Material {
  const name = readText(texture.name, "a texture's name");
  const source = readText(texture.source, `the source of texture ${quote(name)}`);
  return {
    name,
    baseColorFactor: [1, 1, 1, 1],
    baseColorTexture: {
      image: { name, read: async () => decodeImage(name, source) },
      texCoord: 0,
      wrap: ['clamp', 'clamp'],
      filter: 'nearest',
      scale: [1, 1],
      rotation: 0,
      offset: [0, 0],
    },
    ...MATTE,
    alphaMode: 'MASK',
    alphaCutoff: 0.1,
    doubleSided: true,
    extensions: {},
  };
}

function readSize(width: unknown, height: unknown, fallback: TextureSize): TextureSize {
  return {
    width: readDivisor(width, "a texture's width", fallback.width),
    height: readDivisor(height, "a texture's height", fallback.height),
  };
}

export function readSurfaces(file: Fields): SurfaceOf {
  const { width, height } = readFields(file.resolution, 'resolution');
  const projectSize = readSize(width, height, { width: DEFAULT_TEXTURE_SIZE, height: DEFAULT_TEXTURE_SIZE });
  const format = readText(readFields(file.meta, 'meta').model_format, 'meta.model_format');
  const hasOwnSizes = !FORMATS_WITH_ONE_SIZE.test(format);
  const surfaces = new Map<unknown, Surface>();
  for (const [index, texture] of readObjects(file.textures, 'textures').entries()) {
    const size = hasOwnSizes ? readSize(texture.uv_width, texture.uv_height, projectSize) : projectSize;
    const surface = { material: readMaterial(texture), size };
    for (const reference of [index, String(index), texture.uuid ?? index]) surfaces.set(reference, surface);
  }
  return (reference) => surfaces.get(reference) ?? { material: null, size: projectSize };
}
