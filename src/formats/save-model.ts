import { checkBoolean, checkInstance, checkList, checkName, checkObject, invalidArgument } from '../base/checks';
import { checkKeys } from '../base/choices';
import { TumbleboneError } from '../base/errors';
import { printable, quote } from '../base/text';
import { warningListener } from '../base/warnings';
import type { NamedKeyframes } from '../model/keyframes';
import { Model } from '../model/model';
import { checkKeyframes } from '../runtime/keys/check-keyframes';
import { BEDROCK_ANIMATION } from './blockbench/clips/write-animations';
import type { CheckedSaveOptions, ClipFormat, SaveOptions } from './clip-format';
import { isSameFile, replaceFile } from './files';
import { GLB, VRM } from './gltf/write/formats';
import { VMD, VPD } from './mmd/motion/clip-formats';
import { VRMA } from './vrm/write-vrma';

const FORMATS: readonly ClipFormat[] = [GLB, VRM, VRMA, VMD, VPD, BEDROCK_ANIMATION];

function findFormat(path: string): ClipFormat | undefined {
  return FORMATS.find(({ endings }) => endings.some((ending) => path.toLowerCase().endsWith(ending)));
}

export function namesClipFile(path: string): boolean {
  return findFormat(path) !== undefined;
}

function formatOf(path: string): ClipFormat {
  const format = findFormat(checkName(path, 'path'));
  if (format !== undefined) return format;
  const endings = FORMATS.map(({ endings }) => endings[0]);
  throw invalidArgument('The output', `a ${endings.slice(0, -1).join(', ')} or ${endings.at(-1)} file`, path);
}

function checkFit(format: ClipFormat, model: Model, clipCount: number, given: SaveOptions): CheckedSaveOptions {
  checkKeys(given, 'options', ['animationOnly', 'ownClips', 'humanoid', 'profile', 'onWarning']);
  const options = {
    ...given,
    animationOnly: checkBoolean(given.animationOnly ?? false, 'animationOnly'),
    ownClips: checkBoolean(given.ownClips ?? true, 'ownClips'),
    onWarning: warningListener(given.onWarning),
  };
  checkInstance<Model>(model, 'model', Model);
  format.check?.(model, clipCount, options);
  return options;
}

function encode(
  format: ClipFormat,
  model: Model,
  clips: readonly NamedKeyframes[],
  options: SaveOptions,
): Promise<Iterable<Uint8Array>> {
  const checked = checkFit(format, model, checkList(clips, 'clips').length, options);
  const own = clips.map((clip) => {
    const name = checkName(checkObject(clip, 'each of clips').name, "a clip's name");
    return { ...clip, ...checkKeyframes(model, clip, `clip ${quote(name)}`) };
  });
  return format.encode(model, own, checked);
}

/** Throws if the path is the model's file, one that was read with it, or one of the others. */
export async function checkNotAnInput(path: string, model: Model, others: readonly string[] = []): Promise<void> {
  for (const input of [...(model.getData()?.files ?? []), ...others]) {
    if (!(await isSameFile(input, path))) continue;
    throw new TumbleboneError('INVALID_ARGUMENT', `${printable(path)} is an input; choose another name for the output`);
  }
}

/** Throws what `saveClips` would for that many clips, without needing them. */
export async function checkOutput(path: string, model: Model, clipCount = 1, options: SaveOptions = {}): Promise<void> {
  checkFit(formatOf(path), model, clipCount, options);
  await checkNotAnInput(path, model);
}

async function save(
  format: ClipFormat,
  path: string,
  model: Model,
  clips: readonly NamedKeyframes[],
  options: SaveOptions,
): Promise<void> {
  await checkNotAnInput(checkName(path, 'path'), checkInstance<Model>(model, 'model', Model));
  await replaceFile(path, await encode(format, model, clips, options));
}

/** Writes the clips in the format that the path's ending names. An input is never replaced. */
export async function saveClips(
  path: string,
  model: Model,
  clips: readonly NamedKeyframes[],
  options: SaveOptions = {},
): Promise<void> {
  await save(formatOf(path), path, model, clips, options);
}

/** The bytes that `saveClips` would write. `ending` is a file's name, or only its end, such as ".vrma". */
export async function encodeClips(
  ending: string,
  model: Model,
  clips: readonly NamedKeyframes[],
  options: SaveOptions = {},
): Promise<Uint8Array> {
  const { buffer, byteOffset, length } = Buffer.concat([...(await encode(formatOf(ending), model, clips, options))]);
  return new Uint8Array(buffer, byteOffset, length);
}

/** The model with the clips added and everything external embedded. A glTF or VRM file's own content stays intact. */
export function encodeGlb(model: Model, clips: readonly NamedKeyframes[], options?: SaveOptions): Promise<Uint8Array> {
  return encodeClips('.glb', model, clips, options);
}

/** Writes a GLB, whatever the path's ending. */
export function saveGlb(
  path: string,
  model: Model,
  clips: readonly NamedKeyframes[],
  options: SaveOptions = {},
): Promise<void> {
  return save(GLB, path, model, clips, options);
}
