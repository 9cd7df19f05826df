import { checkObject } from '../base/checks';
import type { ClipSelection } from './clip-selection';
import type { ModelFile } from './files';
import type { GltfAsset } from './gltf/asset';
import { type LoadOptions, loadGltfAsset } from './model-file';

type FileOptions = Omit<LoadOptions, 'animations'>;

/** The first half of `loadModel`, for glTF alone. `GltfModelConverter.convert` is the second. */
export const GltfLoader = {
  /** With no clips, or with those of these names. */
  async load(file: ModelFile, animations: ClipSelection = false, options: FileOptions = {}): Promise<GltfAsset> {
    return loadGltfAsset(file, { ...checkObject(options, 'options'), animations });
  },

  loadAllAnimations(file: ModelFile, options: FileOptions = {}): Promise<GltfAsset> {
    return GltfLoader.load(file, true, options);
  },
};
