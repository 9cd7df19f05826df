import { selectClips } from '../clip-selection';
import { Accessors } from './accessors';
import { type GltfManifest, readManifest } from './manifest';
import { clipNames } from './read-clips';
import { morphId } from './read-morphs';
import type { GltfSource } from './source';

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
