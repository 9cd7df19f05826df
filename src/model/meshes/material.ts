export interface EncodedImage {
  /** Such as "image/png". */
  readonly mimeType: string;
  /** As the file has them: nothing is decoded. */
  readonly bytes: Uint8Array;
}

export interface TextureImage {
  readonly name: string;
  /** Nothing is read until this is called, so a missing image never stops a model from loading. */
  read(): Promise<EncodedImage>;
}

export type TextureWrap = 'repeat' | 'mirror' | 'clamp';

export interface Texture {
  /** Textures that show one image share this object. */
  readonly image: TextureImage;
  /** The n of the TEXCOORD_n that it uses. */
  readonly texCoord: number;
  /** Along u, then v. */
  readonly wrap: readonly [TextureWrap, TextureWrap];
  /** How it is magnified. */
  readonly filter: 'linear' | 'nearest';
  /** Coordinates are scaled, then rotated, then offset, as in glTF's KHR_texture_transform. */
  readonly scale: readonly number[];
  readonly rotation: number;
  readonly offset: readonly number[];
}

/** glTF's metallic-roughness material. Colours are linear, and factors multiply their textures. */
export interface Material {
  readonly name: string;
  /** Red, green, blue and alpha. */
  readonly baseColorFactor: readonly number[];
  readonly baseColorTexture: Texture | null;
  readonly metallicFactor: number;
  readonly roughnessFactor: number;
  readonly metallicRoughnessTexture: Texture | null;
  /** With KHR_materials_emissive_strength applied. */
  readonly emissiveFactor: readonly number[];
  readonly emissiveTexture: Texture | null;
  readonly normalScale: number;
  readonly normalTexture: Texture | null;
  readonly occlusionStrength: number;
  readonly occlusionTexture: Texture | null;
  readonly alphaMode: 'OPAQUE' | 'MASK' | 'BLEND';
  readonly alphaCutoff: number;
  readonly doubleSided: boolean;
  readonly unlit: boolean;
  /** The material's extensions, as the file has them. */
  readonly extensions: Readonly<Record<string, unknown>>;
}
