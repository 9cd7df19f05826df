import type { Material } from '../model/meshes/material';

/** The rest of a material, for formats that give only a colour and a texture. */
export const MATTE = {
  metallicFactor: 0,
  roughnessFactor: 1,
  metallicRoughnessTexture: null,
  emissiveFactor: [0, 0, 0],
  emissiveTexture: null,
  normalScale: 1,
  normalTexture: null,
  occlusionStrength: 1,
  occlusionTexture: null,
  unlit: false,
} as const satisfies Partial<Material>;
