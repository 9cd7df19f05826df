import { getOrAdd } from '../../../base/lists';
import type { PoseLayout } from '../../../model/pose-layout';
import type { Bone, Skeleton } from '../../../model/skeleton';
import { checkVmd } from './check-vmd';
import { MotionTarget } from './motion-target';
import type { NameIndex } from './name-index';
import type { VmdBoneTrack, VmdMorphTrack, VmdMotion, VmdName } from './vmd';

/** The names in a motion whose keys do nothing on a model. */
export interface MotionReport {
  readonly missingBones: readonly string[];
  readonly missingMorphs: readonly string[];
  /** Names that were cut short or garbled until they fit several of the model's, which are given with each. */
  readonly ambiguous: ReadonlyMap<string, readonly string[]>;
}

interface SwitchTrack {
  readonly chain: string;
  readonly frames: number[];
  readonly states: boolean[];
}

/** A motion's tracks, each with what it drives on one model. */
export interface BoundMotion {
  readonly bones: readonly { readonly bone: Bone; readonly track: VmdBoneTrack }[];
  readonly morphs: readonly { readonly morph: number; readonly track: VmdMorphTrack }[];
  readonly switches: readonly SwitchTrack[];
  readonly report: MotionReport;
}

/** A chain goes by its IK bone's name, unless that bone has several. */
function chainsOf({ name }: Bone, skeleton: Skeleton): Set<string> {
  const controlled = skeleton.getDynamics().ikChains.filter(({ controller }) => controller === name);
  return new Set([name, ...controlled.map((chain) => chain.name)]);
}

/** `findBone` is asked once for each name. The chains of one bone share its keys. */
function bindSwitches(
  { properties }: VmdMotion,
  skeleton: Skeleton,
  findBone: (named: VmdName) => Bone | undefined,
): SwitchTrack[] {
  const keysByBone = new Map<Bone, Omit<SwitchTrack, 'chain'>>();
  const bonesByName = new Map<Uint8Array | string, Bone | undefined>();
  for (const { frame, ik } of properties) {
    for (const named of ik) {
      const bone = getOrAdd(bonesByName, named.nameBytes ?? named.name, () => findBone(named));
      if (bone === undefined) continue;
      const { frames, states } = getOrAdd(keysByBone, bone, () => ({ frames: [], states: [] }));
      frames.push(frame);
      states.push(Boolean(named.enabled));
    }
  }
  return [...keysByBone].flatMap(([bone, keys]) =>
    Array.from(chainsOf(bone, skeleton), (chain) => ({ chain, ...keys })),
  );
}

export function bindMotion(motion: VmdMotion, layout: PoseLayout): BoundMotion {
  const target = MotionTarget.of(layout);
  const missingBones = new Set<string>();
  const missingMorphs = new Set<string>();
  const ambiguous = new Map<string, string[]>();
  const find = <Item extends { name: string }>(
    index: NameIndex<Item>,
    named: VmdName,
    missing: Set<string>,
  ): readonly Item[] => {
    const found = index.candidates(named);
    if (found.length === 0) missing.add(named.name);
    if (found.length <= 1) return found;
    getOrAdd(ambiguous, named.name, () => found.map(({ name }) => name));
    return [];
  };
  const hasKeys = ({ frames }: { frames: Uint32Array }): boolean => frames.length > 0;

  const bones = checkVmd(motion)
    .bones.filter(hasKeys)
    .flatMap((track) => find(target.bones, track, missingBones).map((bone) => ({ bone, track })));
  const morphs = motion.morphs
    .filter(hasKeys)
    .flatMap((track) => find(target.morphs, track, missingMorphs).map(({ index }) => ({ morph: index, track })));

  const switches = bindSwitches(motion, layout.skeleton, (named) => find(target.ikBones, named, missingBones)[0]);
  const report = { missingBones: [...missingBones], missingMorphs: [...missingMorphs], ambiguous };
  return { bones, morphs, switches, report };
}
