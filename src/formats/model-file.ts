import { fileURLToPath } from 'node:url';
import { isUint8Array } from 'node:util/types';
import { checkBoolean, checkObject, invalidArgument } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { printable } from '../base/text';
import type { NamedKeyframes } from '../model/keyframes';
import type { Model } from '../model/model';
import { blameFile } from './blame';
import { isSameFile, readWholeFile, replaceFile } from './files';
import { appendClips } from './gltf/append-clips';
import { type ClipSelection, checkClipSelection, GltfAsset } from './gltf/asset';
import { looksLikeGltf, parseContainer } from './gltf/container';
import { GltfModelConverter, GltfModelData } from './gltf/convert';
import { GltfSource } from './gltf/source';
import { recogniseForeignFile } from './recognise';

export type ModelFile = string | URL | Uint8Array;

export interface LoadOptions {
  /** Which clips to load: all (true, the default), none, or those of these names. */
  readonly animations?: ClipSelection;
  /** Lets a glTF refer to files outside its own folder. URLs are never opened. */
  readonly allowOutsideFiles?: boolean;
}

function refuseForeignFile(bytes: Uint8Array): never {
  if (bytes.length === 0) throw new TumbleboneError('INVALID_FILE', 'the file is empty');
  const kind = recogniseForeignFile(bytes);
  const problem = kind === null ? 'it is not a glTF, GLB or VRM file' : `it is ${kind}, not a glTF, GLB or VRM file`;
  throw new TumbleboneError('UNSUPPORTED_FILE', problem);
}

function pathOf(source: string | URL): string {
  if (typeof source === 'string' && source !== '') return source;
  if (source instanceof URL && source.protocol === 'file:') return fileURLToPath(source);
  throw invalidArgument('source', 'a path, a file: URL or a Uint8Array', source);
}

export async function loadGltfAsset(file: ModelFile, options: LoadOptions): Promise<GltfAsset> {
  const allowOutside = checkBoolean(checkObject(options, 'options').allowOutsideFiles ?? false, 'allowOutsideFiles');
  const selection = checkClipSelection(options.animations ?? true);
  const path = isUint8Array(file) ? null : pathOf(file);
  const bytes = isUint8Array(file) ? new Uint8Array(file) : await readWholeFile(pathOf(file));
  return blameFile(path, async () => {
    if (!looksLikeGltf(bytes)) refuseForeignFile(bytes);
    return GltfAsset.open(await GltfSource.open(parseContainer(bytes), path, allowOutside), selection);
  });
}

/** Loads a glTF, GLB, VRM or VRMA file, which it tells by content. */
export async function loadModel(file: ModelFile, options: LoadOptions = {}): Promise<Model> {
  return GltfModelConverter.convert(await loadGltfAsset(file, options));
}

function sourceOf(model: Model): GltfSource {
  const data = model?.getData?.();
  if (data instanceof GltfModelData) return data.getAsset().source;
  throw invalidArgument('model', 'one that was loaded from a glTF file', model);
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
