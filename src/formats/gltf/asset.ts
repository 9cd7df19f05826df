import { checkName, invalidArgument } from '../../base/checks';
import { TumbleboneError } from '../../base/errors';
import { nameList, quote } from '../../base/text';
import { Accessors } from './accessors';
import { type GltfManifest, readManifest } from './manifest';
import { clipNames } from './read-clips';
import { morphId } from './read-morphs';
import type { GltfSource } from './source';

/** All clips, none, or those of these names. */
export type ClipSelection = boolean | Iterable<string>;

export function checkClipSelection(selection: ClipSelection): boolean | ReadonlySet<string> {
  if (typeof selection === 'boolean') return selection;
  if (typeof selection !== 'object' || typeof selection?.[Symbol.iterator] !== 'function') {
    throw invalidArgument('animations', 'true, false, or an array or a set of names', selection);
  }
  return new Set([...selection].map((name) => checkName(name, 'each of animations')));
}

export function selectClips(names: readonly string[], selection: boolean | ReadonlySet<string>): readonly string[] {
  if (typeof selection === 'boolean') return selection ? names : [];
  const known = new Set(names);
  const missing = [...selection].find((name) => !known.has(name));
  if (missing === undefined) return names.filter((name) => selection.has(name));
  throw new TumbleboneError('UNKNOWN_CLIP', `it has no clip ${quote(missing)}; it has ${nameList(names)}`);
}

/** A glTF file that has been read and checked, and not yet unpacked into a model. */
export class GltfAsset {
  /** The name of one morph target of one node, wherever a morph's name is asked for. */
  static readonly MorphId: (node: number, target: number) => string = morphId;

  private constructor(
    /** @internal */
    readonly source: GltfSource,
    /** @internal */
    readonly accessors: Accessors,
    /** Null if there is none beside the file. */
    readonly manifest: GltfManifest | null,
    /** Every clip in the file, in its order. */
    readonly animationNames: readonly string[],
    /** Those that a model made from it will have. */
    readonly loadedAnimationNames: readonly string[],
  ) {}

  /** @internal */
  static async open(source: GltfSource, selection: boolean | ReadonlySet<string>): Promise<GltfAsset> {
    const names = clipNames(source.json);
    const loaded = selectClips(names, selection);
    const manifest = source.path === null ? null : await readManifest(source.path);
    return new GltfAsset(source, await Accessors.open(source), manifest, names, loaded);
  }
}
