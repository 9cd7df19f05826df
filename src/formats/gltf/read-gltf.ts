import { Model } from '../../model/model';
import { decode } from './decode';
import { registerClips } from './read-clips';
import { readMeshes } from './read-meshes';
import { readModelData, readSkeleton } from './read-skeleton';
import type { GltfSource } from './source';

export async function readGltf(source: GltfSource): Promise<Model> {
  const { json } = source;
  const skeleton = readSkeleton(json);
  const document = await decode(source);
  const accessors = document.getRoot().listAccessors();
  const model = new Model(skeleton, readMeshes(json, document, accessors, skeleton), readModelData(json));
  registerClips(json, accessors, model);
  return model;
}
