import type { WarningListener } from '../base/warnings';
import type { NamedKeyframes } from '../model/keyframes';
import type { Model } from '../model/model';
import type { RagdollProfile } from '../ragdoll/profile/profile';
import { unsupportedFile } from './file-errors';
import type { HumanoidMap } from './vrm/humanoid-rig';

/** Each format reads the options that concern it. */
export interface SaveOptions {
  /** GLB: write the skeleton and the clips, and nothing else. */
  readonly animationOnly?: boolean;
  /** GLB, for a model that did not come from glTF: write its own clips too, as keys. True by default. */
  readonly ownClips?: boolean;
  /** VRMA: the model's humanoid bones, in place of its file's or its profile's. */
  readonly humanoid?: HumanoidMap;
  /** VRMA, for a model that is not a VRM: what gives its bones and its size. By default `autoProfile(model)`. */
  readonly profile?: RagdollProfile;
  /** Hears of what had to be left out. By default, Node's own warnings do. */
  readonly onWarning?: WarningListener;
}

/** @internal */
export type CheckedSaveOptions = SaveOptions & Required<Pick<SaveOptions, 'animationOnly' | 'ownClips' | 'onWarning'>>;

/** @internal One kind of file that clips are written as. */
export interface ClipFormat {
  /** In lower case. The first is the usual one. */
  readonly endings: readonly string[];
  /** Throws if the format cannot hold so many clips of this model. It is quick, so that it can run before a bake. */
  check?(model: Model, clipCount: number, options: CheckedSaveOptions): void;
  /** The file, in pieces. `check` has passed, and so have the clips. */
  encode(model: Model, clips: readonly NamedKeyframes[], options: CheckedSaveOptions): Promise<Iterable<Uint8Array>>;
}

/** @internal */
export function checkOneClip(ending: string, clipCount: number): void {
  if (clipCount === 1) return;
  throw unsupportedFile(`A ${ending} holds one clip, not ${clipCount}. Write a file for each, or a .glb for all`);
}
