import { KeyframeSampler } from '../../animation/keyframe-sampler';
import { checkInstance } from '../../base/checks';
import { Vec3 } from '../../base/math/vec3';
import { Model, type ModelData } from '../../model/model';
import type { Skeleton } from '../../model/skeleton';
import { formatOf } from '../vrm/extensions';
import { addSpringBones } from '../vrm/read-springs';
import { GltfAsset } from './asset';
import { ClipReader } from './read-clips';
import { readMaterials } from './read-materials';
import { readMeshes } from './read-meshes';
import { readMorphs } from './read-morphs';
import { readSkeleton } from './read-skeleton';

/** What `model.getData()` gives for a glTF, VRM or VRMA file. */
export class GltfModelData implements ModelData {
  readonly format: string;
  readonly facing: 1 | -1;
  /** A manifest's scale is taken to give metres, so that the rigger does not guess a giant back to human size. */
  readonly metresPerUnit?: number;
  readonly warnings: readonly string[];
  readonly files: readonly string[];
  readonly #asset: GltfAsset;

  /** @internal */
  constructor(asset: GltfAsset) {
    this.#asset = asset;
    this.format = formatOf(asset.source.json);
    this.facing = this.format === 'VRM 0.x' ? -1 : 1;
    if (asset.manifest?.modelScale) this.metresPerUnit = 1;
    this.warnings = asset.manifest?.warnings ?? [];
    this.files = [...asset.source.files(), ...(asset.manifest ? [asset.manifest.path] : [])];
  }

  /** @internal What came of reading an animation file with the model. */
  include(files: readonly string[], warnings: readonly string[]): void {
    Object.assign(this, { files: [...this.files, ...files], warnings: [...this.warnings, ...warnings] });
  }

  getAsset(): GltfAsset {
    return this.#asset;
  }

  configureSkeleton(skeleton: Skeleton): void {
    const { x, y, z } = scaleOf(this.#asset);
    addSpringBones(this.#asset.source.json, skeleton, Math.cbrt(x * y * z));
  }
}

/** @internal Null for a model that did not come from glTF. */
export function assetOf(model: Model): GltfAsset | null {
  const data = model.getData();
  return data instanceof GltfModelData ? data.getAsset() : null;
}

function scaleOf({ manifest }: GltfAsset): Readonly<Vec3> {
  return manifest?.modelScale ?? new Vec3(1, 1, 1);
}

function convert(asset: GltfAsset): Model {
  const { source, accessors } = asset;
  const { json } = source;
  const skeleton = readSkeleton(json, scaleOf(asset));
  const morphs = readMorphs(json, skeleton);
  const meshes = readMeshes({ source, accessors, skeleton, morphs, materials: readMaterials(source, accessors) });
  const model = new Model(skeleton, meshes, new GltfModelData(asset), { morphs: morphs.definitions });

  const clips = new ClipReader(accessors, skeleton, morphs);
  const wanted = new Set(asset.loadedAnimationNames);
  for (const [index, animation] of (json.animations ?? []).entries()) {
    const name = asset.animationNames[index];
    if (!wanted.has(name)) continue;
    const keyframes = { ...clips.read(animation, `animations[${index}]`), owner: model.poseLayout };
    model.getAnimations().register(name, KeyframeSampler, keyframes);
  }
  return model;
}

export const GltfModelConverter = {
  /** Each call makes a model of its own. */
  convert(asset: GltfAsset): Model {
    const { source } = checkInstance<GltfAsset>(asset, 'asset', GltfAsset);
    try {
      return convert(asset);
    } catch (error) {
      throw source.blame(error);
    }
  },
};
