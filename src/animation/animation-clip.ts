import { checkInstance, checkInteger, checkList, checkName, checkNumber, checkObject } from '../base/checks';
import { checkKeys } from '../base/choices';
import { Namespace } from '../base/formulas/namespace';
import { blendTrs, copyTrs, IDENTITY_TRS } from '../base/math/trs';
import { quote } from '../base/text';
import { type WarningListener, warningListener } from '../base/warnings';
import { type AnimationSampler, type Playhead, PlayheadSampler } from '../model/animation-library';
import { ApplyMode, applyToBone } from '../model/apply-mode';
import type { PoseBuffer } from '../model/pose-buffer';
import { MAX_FRAME } from '../model/pose-layout';
import { type LocalTransform, readLocalTransform } from '../model/skeleton';
import { type EasedKey, EasedKeys } from './eased-keys';
import { FormulaTrack, type FormulaTrackDefinition } from './formula-track';

/** The transform is from the bone's default pose, as in a `Pose`. */
export type BoneKey = EasedKey & { readonly transform: LocalTransform };
export type MorphKey = EasedKey & { readonly value: number };
export type FrameKey = { readonly time: number; readonly frame: number };

export interface AnimationClipDefinition {
  /** Names the clip in messages. */
  readonly id: string;
  /** 1 when left out. */
  readonly durationSeconds?: number;
  readonly bones?: readonly { readonly bone: string; readonly keyframes: readonly BoneKey[] }[];
  readonly morphs?: readonly { readonly morph: string; readonly keyframes: readonly MorphKey[] }[];
  readonly frames?: readonly { readonly material: string; readonly keyframes: readonly FrameKey[] }[];
  readonly functions?: readonly FormulaTrackDefinition[];
}

export interface FormulaOptions {
  /** Formulas may call its functions, besides the standard ones. */
  readonly namespace?: Namespace;
  /** Hears of each broken formula once. By default `process.emitWarning` does. */
  readonly onWarning?: WarningListener;
}

interface BoneTrack {
  readonly name: string;
  keys: EasedKeys<BoneKey, Float64Array> | null;
  readonly formulas: FormulaTrack[];
}

const KEYS = ['id', 'durationSeconds', 'bones', 'morphs', 'frames', 'functions'] as const;

const trs = IDENTITY_TRS.slice();

/** Eased keys and formulas, by the names of bones, morphs and materials. It belongs to no model. */
export class AnimationClip {
  static readonly SAMPLER: AnimationSampler<AnimationClip> = new PlayheadSampler(
    (clip) => clip.durationSeconds,
    (clip, playhead, pose, namespace) => clip.#sample(playhead, pose, namespace),
  );

  readonly id: string;
  readonly durationSeconds: number;
  readonly #bones: readonly BoneTrack[];
  readonly #morphs: readonly { name: string; keys: EasedKeys<MorphKey, number> }[];
  readonly #frames: readonly { name: string; keys: EasedKeys<FrameKey, number> }[];

  constructor(definition: AnimationClipDefinition, options: FormulaOptions = {}) {
    const { id, durationSeconds = 1, morphs = [], frames = [] } = checkKeys(definition, 'definition', KEYS);
    this.id = checkName(id, 'id');
    this.durationSeconds = checkNumber(durationSeconds, 'durationSeconds', 0);
    this.#bones = this.#readBones(definition, checkKeys(options, 'options', ['namespace', 'onWarning']));
    this.#morphs = checkList(morphs, 'morphs').map((track) => {
      const name = `morph ${quote(checkName(track?.morph, "a track's morph"))}`;
      const keys = new EasedKeys(track.keyframes, name, (key) => checkNumber(key.value, `a value of ${name}`));
      return { name: track.morph, keys };
    });
    this.#frames = checkList(frames, 'frames').map((track) => {
      const name = `material ${quote(checkName(track?.material, "a track's material"))}`;
      const keys = new EasedKeys(track.keyframes, name, (key) =>
        checkInteger(key.frame, `a frame of ${name}`, 0, MAX_FRAME),
      );
      return { name: track.material, keys };
    });
  }

  boneNames(): string[] {
    return this.#bones.map(({ name }) => name);
  }

  morphNames(): string[] {
    return this.#morphs.map(({ name }) => name);
  }

  #readBones({ bones = [], functions = [] }: AnimationClipDefinition, options: FormulaOptions): BoneTrack[] {
    const known = options.namespace === undefined ? null : checkInstance(options.namespace, 'namespace', Namespace);
    const warn = warningListener(options.onWarning);
    const tracks = new Map<string, BoneTrack>();
    const trackOf = (name: string): BoneTrack => {
      const track = tracks.get(checkName(name, "a track's bone")) ?? { name, keys: null, formulas: [] };
      tracks.set(name, track);
      return track;
    };
    for (const given of checkList(bones, 'bones')) {
      const track = trackOf(given?.bone);
      const name = `bone ${quote(track.name)}`;
      track.keys = new EasedKeys(given.keyframes, name, (key) =>
        readLocalTransform(checkObject(key.transform, `a transform of ${name}`), name),
      );
    }
    for (const given of checkList(functions, 'functions')) {
      trackOf(given?.bone).formulas.push(new FormulaTrack({ ...given }, this.id, known, warn));
    }
    return [...tracks.values()];
  }

  #sample(playhead: Playhead, pose: PoseBuffer, namespace: Namespace | null): void {
    for (let i = 0; i < this.#bones.length; i++) sampleBone(this.#bones[i], playhead, pose, namespace);
    for (let i = 0; i < this.#morphs.length; i++) {
      const { name, keys } = this.#morphs[i];
      const morph = pose.layout.morph(name);
      keys.seek(playhead);
      if (morph !== null) pose.morphWeights[morph.index] = keys.from + keys.fraction.value * (keys.to - keys.from);
    }
    for (let i = 0; i < this.#frames.length; i++) {
      const { name, keys } = this.#frames[i];
      keys.seek(playhead);
      pose.setMaterialFrame(name, keys.fraction.value < 0.5 ? keys.from : keys.to);
    }
  }
}

/** A formula replaces one channel of what the keys give. Without a namespace, formulas are skipped. */
function sampleBone(
  { name, keys, formulas }: BoneTrack,
  playhead: Playhead,
  pose: PoseBuffer,
  namespace: Namespace | null,
): void {
  const bone = pose.skeleton.bone(name);
  if (bone === null || (keys === null && namespace === null)) return;
  keys?.seek(playhead);
  copyTrs(trs, 0, keys?.from ?? IDENTITY_TRS, 0);
  if (keys !== null) blendTrs(trs, 0, keys.to, 0, keys.fraction);
  for (let i = 0; namespace !== null && i < formulas.length; i++) formulas[i].write(playhead.seconds, namespace, trs);
  applyToBone(pose, bone.index, trs, ApplyMode.REPLACE);
}
