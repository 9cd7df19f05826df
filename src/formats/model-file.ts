import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isUint8Array } from 'node:util/types';
import { checkBoolean, checkObject, invalidArgument } from '../base/checks';
import { messageOf, TumbleboneError } from '../base/errors';
import { printable } from '../base/text';
import type { NamedKeyframes } from '../model/keyframes';
import type { Model } from '../model/model';
import { isSameFile, readWholeFile, replaceFile } from './files';
import { appendClips } from './gltf/append-clips';
import { looksLikeGltf, parseContainer } from './gltf/container';
import { readGltf } from './gltf/read-gltf';
import { GltfSource } from './gltf/source';
import { recogniseForeignFile } from './recognise';

export interface LoadOptions {
  /** Lets a glTF refer to files outside its own folder. URLs are never opened. */
  readonly allowOutsideFiles?: boolean;
}

interface Origin {
  readonly path: string | null;
  readonly source: GltfSource;
}

const origins = new WeakMap<Model, Origin>();

/** Whatever goes wrong inside a file is reported as that file's fault, by name. */
async function blameFile<T>(path: string | null, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    const label = path === null ? 'The model' : printable(path);
    const isOurs = cause instanceof TumbleboneError;
    const code = isOurs && cause.code !== 'INVALID_ARGUMENT' ? cause.code : 'INVALID_FILE';
    const problem = isOurs ? cause.message : `it is not valid glTF (${printable(messageOf(cause))})`;
    throw new TumbleboneError(code, `${label}: ${problem}`, { cause });
  }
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

/** Loads a glTF, GLB or VRM file, which it tells by content, with all its clips. */
export async function loadModel(file: string | URL | Uint8Array, options: LoadOptions = {}): Promise<Model> {
  const allowOutside = checkBoolean(checkObject(options, 'options').allowOutsideFiles ?? false, 'allowOutsideFiles');
  const path = isUint8Array(file) ? null : pathOf(file);
  const bytes = isUint8Array(file) ? new Uint8Array(file) : await readWholeFile(pathOf(file));
  return blameFile(path, async () => {
    if (!looksLikeGltf(bytes)) refuseForeignFile(bytes);
    const source = await GltfSource.open(parseContainer(bytes), path === null ? null : dirname(path), allowOutside);
    const model = await readGltf(source);
    origins.set(model, { path, source });
    return model;
  });
}

function originOf(model: Model): Origin {
  const origin = origins.get(model);
  if (origin === undefined) throw invalidArgument('model', 'one that loadModel returned', model);
  return origin;
}

/** The model's own file, intact, with the clips added and everything external embedded. */
export async function encodeGlb(model: Model, clips: readonly NamedKeyframes[]): Promise<Uint8Array> {
  const { path, source } = originOf(model);
  return blameFile(path, () => appendClips(source, model.getSkeleton(), clips));
}

/** Throws if the path is the model's file, or one that it refers to. */
export async function checkNotAnInput(path: string, model: Model): Promise<void> {
  const origin = originOf(model);
  for (const input of [origin.path, ...origin.source.externalPaths()]) {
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
