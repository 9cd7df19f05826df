import type { Fields } from '../../base/json/lenient-json';
import type { Material, Texture, TextureImage, TextureWrap } from '../../model/meshes/material';
import { imageTypeOf } from '../images/image-type';
import type { Accessors } from './accessors';
import { fieldsOf, itemAt, itemsOf, nameOr, numberOr, numbersOr } from './loose';
import type { GltfSource } from './source';

const WRAPS = new Map<unknown, TextureWrap>([
  [33071, 'clamp'],
  [33648, 'mirror'],
]);
const NEAREST = 9728;

function readImages(source: GltfSource, accessors: Accessors): TextureImage[] {
  return (source.json.images ?? []).map(({ name, uri, bufferView = -1, mimeType }, index) => ({
    name: nameOr(name, `image_${index}`),
    async read() {
      try {
        const bytes =
          typeof uri === 'string' ? await source.read(uri) : accessors.viewBytes(bufferView, `images[${index}]`);
        return { mimeType: imageTypeOf(bytes, mimeType), bytes: new Uint8Array(bytes) };
      } catch (error) {
        throw source.blame(error);
      }
    },
  }));
}

/** A WebP, AVIF or KTX2 image is named in an extension, often with no plain one to fall back on. */
function imageOf(texture: Fields, images: readonly TextureImage[]): TextureImage | undefined {
  const sources = [texture, ...Object.values(fieldsOf(texture.extensions))];
  return sources.map((each) => itemAt(images, fieldsOf(each).source)).find(Boolean);
}

/** `images` are by the index of the texture. */
function readTexture(
  reference: unknown,
  { json }: GltfSource,
  images: readonly (TextureImage | undefined)[],
): Texture | null {
  const { index, texCoord, extensions } = fieldsOf(reference);
  const image = itemAt(images, index);
  if (image === undefined) return null;
  const { sampler } = fieldsOf(itemAt(itemsOf(json.textures), index));
  const { wrapS, wrapT, magFilter } = fieldsOf(itemAt(itemsOf(json.samplers), sampler));
  const transform = fieldsOf(fieldsOf(extensions).KHR_texture_transform);
  return {
    image,
    texCoord: numberOr(transform.texCoord ?? texCoord, 0),
    wrap: [WRAPS.get(wrapS) ?? 'repeat', WRAPS.get(wrapT) ?? 'repeat'],
    filter: magFilter === NEAREST ? 'nearest' : 'linear',
    scale: numbersOr(transform.scale, [1, 1]),
    rotation: numberOr(transform.rotation, 0),
    offset: numbersOr(transform.offset, [0, 0]),
  };
}

/** The older specular-glossiness workflow is approximated as a surface that is not metal. */
function metallicRoughnessOf({ pbrMetallicRoughness, extensions }: Fields): Fields {
  const older = fieldsOf(extensions).KHR_materials_pbrSpecularGlossiness;
  if (pbrMetallicRoughness !== undefined || older === undefined) return fieldsOf(pbrMetallicRoughness);
  const { diffuseFactor, diffuseTexture, glossinessFactor } = fieldsOf(older);
  const roughnessFactor = 1 - numberOr(glossinessFactor, 1);
  return { baseColorFactor: diffuseFactor, baseColorTexture: diffuseTexture, metallicFactor: 0, roughnessFactor };
}

export function readMaterials(source: GltfSource, accessors: Accessors): Material[] {
  const images = readImages(source, accessors);
  const textureImages = itemsOf(source.json.textures).map((each) => imageOf(fieldsOf(each), images));
  const texture = (reference: unknown): Texture | null => readTexture(reference, source, textureImages);
  return itemsOf(source.json.materials)
    .map(fieldsOf)
    .map((material, index) => {
      const { alphaMode, normalTexture, occlusionTexture } = material;
      const surface = metallicRoughnessOf(material);
      const extensions = fieldsOf(material.extensions);
      const glow = numberOr(fieldsOf(extensions.KHR_materials_emissive_strength).emissiveStrength, 1);
      return {
        name: nameOr(material.name, `material_${index}`),
        baseColorFactor: numbersOr(surface.baseColorFactor, [1, 1, 1, 1]),
        baseColorTexture: texture(surface.baseColorTexture),
        metallicFactor: numberOr(surface.metallicFactor, 1),
        roughnessFactor: numberOr(surface.roughnessFactor, 1),
        metallicRoughnessTexture: texture(surface.metallicRoughnessTexture),
        emissiveFactor: numbersOr(material.emissiveFactor, [0, 0, 0]).map((value) => value * glow),
        emissiveTexture: texture(material.emissiveTexture),
        normalScale: numberOr(fieldsOf(normalTexture).scale, 1),
        normalTexture: texture(normalTexture),
        occlusionStrength: numberOr(fieldsOf(occlusionTexture).strength, 1),
        occlusionTexture: texture(occlusionTexture),
        alphaMode: alphaMode === 'MASK' || alphaMode === 'BLEND' ? alphaMode : 'OPAQUE',
        alphaCutoff: numberOr(material.alphaCutoff, 0.5),
        doubleSided: material.doubleSided === true,
        unlit: extensions.KHR_materials_unlit !== undefined,
        extensions,
      };
    });
}
