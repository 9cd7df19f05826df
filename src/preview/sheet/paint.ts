/** The colour of a mesh at any point of its triangles, before light. */
import { messageOf } from '../../base/errors';
import { clamp } from '../../base/lists';
import { printable, quote } from '../../base/text';
import type { Texture, TextureImage, TextureWrap } from '../../model/material';
import type { Mesh, VertexAttribute } from '../../model/mesh';
import { type Bitmap, decodeBitmap } from './bitmap';
import { type Colour, LINEAR } from './colour';
import type { TrianglePoint } from './rasteriser';

export const CLAY: Colour = [0.55, 0.5, 0.45];

interface Mapping {
  readonly bitmap: Bitmap;
  readonly wrap: Texture['wrap'];
  /** With the texture's transform applied. */
  readonly coordinates: Float32Array;
}

function texelOf(coordinate: number, size: number, wrap: TextureWrap): number {
  let share = coordinate;
  if (wrap === 'repeat') share -= Math.floor(share);
  else if (wrap === 'mirror') share = Math.abs(share - 2 * Math.round(share / 2));
  return clamp(share * size, 0, size - 1) | 0;
}

export class Paint {
  constructor(
    /** Opaque if it has no alpha. */
    private readonly colour: Colour,
    private readonly mapping: Mapping | null = null,
    private readonly vertexColours: VertexAttribute | null = null,
  ) {}

  /** Writes linear red, green, blue and alpha. */
  sample(point: TrianglePoint, out: Float64Array): void {
    const { colour, mapping, vertexColours } = this;
    for (let i = 0; i < 4; i++) out[i] = i < colour.length ? colour[i] : 1;
    if (vertexColours !== null) {
      const { values, size } = vertexColours;
      for (let i = 0; i < size; i++) out[i] *= point.blend(values, size, i);
    }
    if (mapping === null) return;
    const { bitmap, wrap, coordinates } = mapping;
    const x = texelOf(point.blend(coordinates, 2, 0), bitmap.width, wrap[0]);
    const y = texelOf(point.blend(coordinates, 2, 1), bitmap.height, wrap[1]);
    const at = 4 * (y * bitmap.width + x);
    for (let i = 0; i < 3; i++) out[i] *= LINEAR[bitmap.data[at + i]];
    out[3] *= bitmap.data[at + 3] / 255;
  }
}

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

function paintOf({ material, attributes }: Mesh, bitmaps: ReadonlyMap<TextureImage, Bitmap>): Paint {
  const vertexColours = attributes?.get('COLOR_0') ?? null;
  if (!material) return new Paint(vertexColours === null ? CLAY : [], null, vertexColours);
  const { baseColorFactor, baseColorTexture: texture } = material;
  if (texture === null) return new Paint(baseColorFactor, null, vertexColours);
  const bitmap = bitmaps.get(texture.image);
  const given = attributes?.get(`TEXCOORD_${texture.texCoord}`);
  if (bitmap === undefined || given?.size !== 2) {
    const tintedClay = baseColorFactor.map((factor, i) => factor * (CLAY[i] ?? 1));
    return new Paint(tintedClay, null, vertexColours);
  }
  const coordinates = transformCoordinates(texture, given.values);
  return new Paint(baseColorFactor, { bitmap, wrap: texture.wrap, coordinates }, vertexColours);
}

/** One for each mesh. A texture that cannot be read costs a warning, and its meshes are drawn as clay. */
export async function readPaints(
  meshes: readonly Mesh[],
  textureSize: number,
): Promise<{ paints: Paint[]; warnings: string[] }> {
  const bitmaps = new Map<TextureImage, Bitmap>();
  const warnings: string[] = [];
  for (const image of new Set(meshes.flatMap(({ material }) => material?.baseColorTexture?.image ?? []))) {
    try {
      bitmaps.set(image, decodeBitmap(await image.read(), textureSize));
    } catch (error) {
      warnings.push(`The texture ${quote(image.name)} is left out: ${printable(messageOf(error))}`);
    }
  }
  return { paints: meshes.map((mesh) => paintOf(mesh, bitmaps)), warnings };
}
