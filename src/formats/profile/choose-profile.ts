import { checkInstance, checkName } from '../../base/checks';
import { checkKeys } from '../../base/choices';
import { Model } from '../../model/model';
import { autoProfile } from '../../ragdoll/auto/auto-profile';
import type { RagdollProfile } from '../../ragdoll/profile/profile';
import { GltfModelData } from '../gltf/convert';
import { MmdModelData } from '../mmd/model-data';
import { loadProfile, type ProfileOptions } from './read-profile';
import { findResource } from './resource-folder';

export interface ModelProfileOptions extends ProfileOptions {
  /** Where a manifest's `namespace:path` is looked for. By default the `assets` folder above the model, or its own. */
  readonly resourceFolder?: string;
}

function manifestOf(model: Model): { readonly path: string; readonly ragdoll: string | null } | null {
  const data = checkInstance<Model>(model, 'model', Model).getData();
  if (data instanceof MmdModelData) return data.manifest;
  return data instanceof GltfModelData ? data.getAsset().manifest : null;
}

async function findModelProfile(model: Model, options: ModelProfileOptions): Promise<string | null> {
  const { resourceFolder } = options;
  if (resourceFolder !== undefined) checkName(resourceFolder, 'resourceFolder');
  const manifest = manifestOf(model);
  return manifest?.ragdoll?.trim() ? findResource(manifest.ragdoll, manifest.path, resourceFolder) : null;
}

/** The profile that the model's manifest names; null if it names none. */
export async function loadModelProfile(
  model: Model,
  options: ModelProfileOptions = {},
): Promise<RagdollProfile | null> {
  const { height } = checkKeys(options, 'options', ['height', 'resourceFolder']);
  const path = await findModelProfile(model, options);
  return path === null ? null : loadProfile(path, model, { height });
}

/** @internal For commands: the file that was named, else the manifest's, else the automatic profile, which has no path. */
export async function chooseProfile(
  model: Model,
  options: ModelProfileOptions & { readonly profile?: string },
): Promise<{ profile: RagdollProfile; path: string | null }> {
  const { height } = options;
  const path = options.profile ?? (await findModelProfile(model, options));
  return { profile: path === null ? autoProfile(model, { height }) : await loadProfile(path, model, { height }), path };
}
