/** What a preview takes from a mesh's material: its base colour, and the image that multiplies it. */
import { messageOf } from '../base/errors';
import { printable, quote } from '../base/text';
import type { EncodedImage, Texture, TextureImage } from '../model/meshes/material';
import type { Mesh } from '../model/meshes/mesh';

export interface Mapping<Image> extends Pick<Texture, 'wrap' | 'filter'> {
  readonly image: Image;
  /** With the texture's transform applied. */
  readonly coordinates: Float32Array;
}

export interface Finish<Image> {
  /** Linear red, green, blue and alpha. */
  readonly colour: readonly number[];
  readonly mapping: Mapping<Image> | null;
}

const CLAY = [0.55, 0.5, 0.45, 1];
const WHITE = [1, 1, 1, 1];

function transformCoordinates({ scale, rotation, offset }: Texture, given: Float32Array): Float32Array {
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  const coordinates = new Float32Array(given.length);
  for (let at = 0; at < given.length; at += 2) {
    const u = given[at] * scale[0];
    const v = given[at + 1] * scale[1];
    coordinates[at] = cos * u + sin * v + offset[0];
    coordinates[at + 1] = cos * v - sin * u + offset[1];
  }
  return coordinates;
}

function finishOf<Image>({ material, attributes }: Mesh, images: ReadonlyMap<TextureImage, Image>): Finish<Image> {
  if (!material) return { colour: attributes?.has('COLOR_0') ? WHITE : CLAY, mapping: null };
  const { baseColorFactor: colour, baseColorTexture: texture } = material;
  if (texture === null) return { colour, mapping: null };
  const image = images.get(texture.image);
  const given = attributes?.get(`TEXCOORD_${texture.texCoord}`);
  if (image === undefined || given?.size !== 2)
    return { colour: colour.map((factor, i) => factor * CLAY[i]), mapping: null };
  const { wrap, filter } = texture;
  return { colour, mapping: { image, wrap, filter, coordinates: transformCoordinates(texture, given.values) } };
}

/** One for each mesh. An image that cannot be read or prepared costs a warning, and its meshes become clay. */
export async function readFinishes<Image>(
  meshes: readonly Mesh[],
  prepare: (image: EncodedImage) => Image,
): Promise<{ finishes: Finish<Image>[]; warnings: string[] }> {
  const images = new Map<TextureImage, Image>();
  const warnings: string[] = [];
  for (const image of new Set(meshes.flatMap(({ material }) => material?.baseColorTexture?.image ?? []))) {
    try {
      images.set(image, prepare(await image.read()));
    } catch (error) {
      warnings.push(`The texture ${quote(image.name)} is left out: ${printable(messageOf(error))}`);
    }
  }
  return { finishes: meshes.map((mesh) => finishOf(mesh, images)), warnings };
}
