import { Model } from '../../model/model';
import { decode } from './decode';
import { registerClips } from './read-clips';
import { readMeshes } from './read-meshes';
import { readModelData, readSkeleton } from './read-skeleton';
import type { GltfSource } from './source';

export async function readGltf(source: GltfSource): Promise<Model> {
  const { json } = source;
  const skeleton = readSkeleton(json);
  const decoded = await decode(source);
  const model = new Model(skeleton, readMeshes(json, decoded, skeleton), readModelData(json));
  registerClips(json, decoded, model);
  return model;
}
