import { checkBoolean, checkList, checkName } from '../base/checks';
import { checkKeys } from '../base/choices';
import type { Model } from '../model/model';
import { blame, blameFile } from './blame';
import { type ClipSelection, checkClipSelection, selectClips } from './clip-selection';
import { invalidFile, unsupportedFile } from './file-errors';
import { type ModelFile, type OpenFile, openFile } from './files';
import { GltfAsset } from './gltf/asset';
import { looksLikeGltf, parseContainer } from './gltf/container';
import { GltfModelConverter } from './gltf/convert';
import { GltfSource } from './gltf/source';
import type { LoadRequest } from './load-request';
import { mayBeBlockbench, mayBeMmd, recogniseForeignFile } from './recognise';

export interface LoadOptions {
  /** Which clips to load: all (true, the default), none, or those of these names. */
  readonly animations?: ClipSelection;
  /** Lets a model refer to files outside its own folder. URLs are never opened. */
  readonly allowOutsideFiles?: boolean;
  /** More clips: glTF or VRMA files for a glTF model, VMD or VPD for MMD, animation files for Blockbench. */
  readonly animationFiles?: readonly ModelFile[];
  /** Which to read of a Bedrock file's geometries, by its identifier, or of an archive's MMD models, by its name. */
  readonly geometry?: string;
}

function refuseForeignFile(bytes: Uint8Array): never {
  if (bytes.length === 0) throw invalidFile('the file is empty');
  const kind = recogniseForeignFile(bytes);
  const problem = `it is ${kind === null ? '' : `${kind}, `}not a glTF, GLB or VRM file, nor an MMD, Blockbench or Bedrock model`;
  throw unsupportedFile(problem);
}

const OPTION_KEYS = ['animations', 'allowOutsideFiles', 'animationFiles', 'geometry'] as const;

function checkOptions(options: LoadOptions) {
  const { allowOutsideFiles, animations, animationFiles, geometry } = checkKeys(options, 'options', OPTION_KEYS);
  return {
    allowOutside: checkBoolean(allowOutsideFiles ?? false, 'allowOutsideFiles'),
    selection: checkClipSelection(animations ?? true),
    animationFiles: animationFiles === undefined ? null : checkList(animationFiles, 'animationFiles'),
    geometry: geometry === undefined ? undefined : checkName(geometry, 'geometry'),
  };
}

type CheckedOptions = ReturnType<typeof checkOptions>;

function openGltf({ path, bytes }: OpenFile, { allowOutside, selection }: CheckedOptions): Promise<GltfAsset> {
  return blameFile(path, async () => {
    if (!looksLikeGltf(bytes)) refuseForeignFile(bytes);
    return GltfAsset.open(await GltfSource.open(parseContainer(bytes), path, allowOutside), selection);
  });
}

async function requestOf(options: CheckedOptions): Promise<LoadRequest> {
  const { allowOutside, geometry, selection } = options;
  const named = selection === false ? [] : options.animationFiles;
  const animationFiles = named && (await Promise.all(named.map((one) => openFile(one, 'each of animationFiles'))));
  return {
    allowOutside,
    geometry,
    animationFiles,
    selectClips: (names: readonly string[]) => selectClips(names, selection),
  };
}

async function openBlockbench(file: OpenFile, options: CheckedOptions): Promise<Model | null> {
  return (await import('./blockbench/load')).loadBlockbench(file, await requestOf(options));
}

async function openGltfWithClips(file: OpenFile, options: CheckedOptions): Promise<Model> {
  const whole = { ...options, selection: true };
  const character = await openGltf(file, whole);
  const lenders: GltfAsset[] = [];
  for (const lender of (await requestOf(options)).animationFiles ?? []) {
    if (mayBeMmd(lender.bytes)) {
      const problem = 'it is for MMD, and a glTF or VRM model takes its clips from a glTF, GLB or VRMA file';
      throw blame(lender.path, unsupportedFile(problem));
    }
    lenders.push(await openGltf(lender, whole));
  }
  return (await import('./gltf/with-animation-files')).withAnimationFiles(character, lenders, options.selection);
}

export async function loadGltfAsset(file: ModelFile, options: LoadOptions): Promise<GltfAsset> {
  const checked = checkOptions(options);
  return openGltf(await openFile(file), checked);
}

/** Loads a glTF, GLB, VRM, VRMA, PMX, PMD, Blockbench, Bedrock, GeckoLib or AzureLib file, which it tells by content. */
export async function loadModel(file: ModelFile, options: LoadOptions = {}): Promise<Model> {
  const checked = checkOptions(options);
  const opened = await openFile(file);
  if (mayBeMmd(opened.bytes)) return (await import('./mmd/load')).loadMmd(opened, await requestOf(checked));
  const model = mayBeBlockbench(opened.bytes) ? await openBlockbench(opened, checked) : null;
  if (model !== null) return model;
  if (checked.animationFiles?.length) return openGltfWithClips(opened, checked);
  return GltfModelConverter.convert(await openGltf(opened, checked));
}
