import { clamp } from '../../../base/math/scalar';
import type { Material, Texture, TextureImage } from '../../../model/meshes/material';
import { MATTE } from '../../matte';
import type { MmdMaterial } from '../document';

const DOUBLE_SIDED = 0x1;
/** The brightness of MMD's default light. */
const LIGHT = 154 / 255;

function toLinear(value: number): number {
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

function textureOf(image: TextureImage): Texture {
  return {
    image,
    texCoord: 0,
    wrap: ['repeat', 'repeat'],
    filter: 'linear',
    scale: [1, 1],
    rotation: 0,
    offset: [0, 0],
  };
}

/** The colour is that of the lit side under MMD's default light. Toon ramps, sphere maps and edges have no counterpart. */
export function buildMaterial(material: MmdMaterial, index: number, image: TextureImage | null): Material {
  const { name, diffuse, ambient, flags } = material;
  const alpha = clamp(diffuse[3], 0, 1);
  return {
    name: name.trim() === '' ? `material_${index}` : name,
    baseColorFactor: [...ambient.map((glow, i) => toLinear(clamp(glow + LIGHT * diffuse[i], 0, 1))), alpha],
    baseColorTexture: image && textureOf(image),
    ...MATTE,
    // MMD blends everything, in the file's order. Viewers that sort by depth show a cut-out more faithfully.
    alphaMode: alpha < 1 ? 'BLEND' : image === null ? 'OPAQUE' : 'MASK',
    alphaCutoff: 0.5,
    doubleSided: (flags & DOUBLE_SIDED) !== 0,
    extensions: {},
  };
}
