import { invalidArgument } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { printable } from '../base/text';
import type { NamedKeyframes } from '../model/keyframes';
import type { Model } from '../model/model';
import { isSameFile, replaceFile } from './files';
import { appendClips } from './gltf/append-clips';
import { GltfModelData } from './gltf/convert';
import type { GltfSource } from './gltf/source';

function sourceOf(model: Model): GltfSource {
  const data = model?.getData?.();
  if (data instanceof GltfModelData) return data.getAsset().source;
  if (!data) throw invalidArgument('model', 'one that was loaded from a glTF file', model);
  const problem = `Clips are written only into glTF, GLB and VRM files, and this model is ${printable(data.format)}`;
  throw new TumbleboneError('UNSUPPORTED_FILE', `${problem}. Export it as glTF first`);
}

/** Throws unless clips can be added to the model's file. */
export function checkWritable(model: Model): void {
  sourceOf(model);
}

/** The model's own file, intact, with the clips added and everything external embedded. */
export async function encodeGlb(model: Model, clips: readonly NamedKeyframes[]): Promise<Uint8Array> {
  return appendClips(sourceOf(model), model, clips);
}

/** Throws if the path is the model's file, or one that it refers to. */
export async function checkNotAnInput(path: string, model: Model): Promise<void> {
  const source = sourceOf(model);
  for (const input of [source.path, ...source.externalPaths()]) {
    if (input !== null && (await isSameFile(input, path))) {
      throw new TumbleboneError(
        'INVALID_ARGUMENT',
        `${printable(path)} is an input; choose another name for the output`,
      );
    }
  }
}

export async function saveGlb(path: string, model: Model, clips: readonly NamedKeyframes[]): Promise<void> {
  await checkNotAnInput(path, model);
  await replaceFile(path, await encodeGlb(model, clips));
}
