import type { GLTF } from '@gltf-transform/core';
import { messageOf } from '../../../base/errors';
import { getOrAdd } from '../../../base/lists';
import { clamp } from '../../../base/math/scalar';
import { quote } from '../../../base/text';
import type { WarningListener } from '../../../base/warnings';
import type { Material, Texture, TextureImage } from '../../../model/meshes/material';
import { webImage } from '../../images/web-image';
import type { GlbBuilder } from './glb-builder';

const WRAPS = { repeat: 10497, mirror: 33648, clamp: 33071 } as const;
const FILTERS = {
  nearest: { magFilter: 9728, minFilter: 9728 },
  linear: { magFilter: 9729, minFilter: 9987 },
} as const;

const clampToUnit = (value: number): number => clamp(value, 0, 1);

export class MaterialWriter {
  readonly #materials = new Map<Material, Promise<number>>();
  readonly #images = new Map<TextureImage, Promise<number | null>>();
  readonly #textures = new Map<string, number>();

  constructor(
    private readonly builder: GlbBuilder,
    private readonly warn: WarningListener,
  ) {}

  /** Await each before the next, so that the file's order never depends on the disk's. */
  write(material: Material): Promise<number> {
    return getOrAdd(this.#materials, material, async () => this.builder.add('materials', await this.#json(material)));
  }

  async #json(material: Material): Promise<GLTF.IMaterial> {
    const { name, alphaMode, doubleSided, unlit } = material;
    const normal = await this.#reference(material.normalTexture);
    const occlusion = await this.#reference(material.occlusionTexture);
    if (unlit) this.builder.useExtension('KHR_materials_unlit');
    return {
      name,
      pbrMetallicRoughness: {
        baseColorFactor: material.baseColorFactor.map(clampToUnit),
        baseColorTexture: await this.#reference(material.baseColorTexture),
        metallicFactor: clampToUnit(material.metallicFactor),
        roughnessFactor: clampToUnit(material.roughnessFactor),
        metallicRoughnessTexture: await this.#reference(material.metallicRoughnessTexture),
      },
      emissiveFactor: material.emissiveFactor.map(clampToUnit),
      emissiveTexture: await this.#reference(material.emissiveTexture),
      normalTexture: normal && { ...normal, scale: material.normalScale },
      occlusionTexture: occlusion && { ...occlusion, strength: clampToUnit(material.occlusionStrength) },
      alphaMode,
      alphaCutoff: alphaMode === 'MASK' ? material.alphaCutoff : undefined,
      doubleSided,
      extensions: unlit ? { KHR_materials_unlit: {} } : undefined,
    };
  }

  async #reference(texture: Texture | null): Promise<GLTF.ITextureInfo | undefined> {
    if (texture === null) return undefined;
    const { image, texCoord, wrap, filter, scale, rotation, offset } = texture;
    const source = await getOrAdd(this.#images, image, () => this.#image(image));
    if (source === null) return undefined;
    const index = getOrAdd(this.#textures, `${source} ${wrap} ${filter}`, () => {
      const sampler = this.builder.add('samplers', {
        wrapS: WRAPS[wrap[0]],
        wrapT: WRAPS[wrap[1]],
        ...FILTERS[filter],
      });
      return this.builder.add('textures', { source, sampler });
    });
    if (rotation === 0 && scale.every((factor) => factor === 1) && !offset.some(Boolean)) return { index, texCoord };
    this.builder.useExtension('KHR_texture_transform');
    return { index, texCoord, extensions: { KHR_texture_transform: { scale, rotation, offset } } };
  }

  /** A bake is worth more than a texture, so one that cannot be had is only a warning. */
  async #image(image: TextureImage): Promise<number | null> {
    try {
      const { mimeType, bytes } = await webImage(await image.read());
      return this.builder.add('images', { name: image.name, mimeType, bufferView: this.builder.addView([bytes]) });
    } catch (error) {
      this.warn(`The texture ${quote(image.name)} is left out: ${messageOf(error)}`);
      return null;
    }
  }
}
