import { invalidArgument } from '../../base/checks';
import { checkChoice, checkKeys } from '../../base/choices';
import { TumbleboneError } from '../../base/errors';
import { IDENTITY_MATRIX, invertMatrix, MATRIX_SIZE, TRS_SIZE } from '../../base/math/matrix';
import { Vec3 } from '../../base/math/vec3';
import { quote } from '../../base/text';
import { assetOf } from '../../formats/gltf/convert';
import { type BoneReference, isBelow } from '../../model/bone-reference';
import type { Channel, Keyframes } from '../../model/keyframes';
import type { Model } from '../../model/model';
import type { Bone } from '../../model/skeleton';
import { SkeletonPose } from '../../model/skeleton-pose';
import { checkKeyframes } from '../../runtime/keys/check-keyframes';
import { timesToFollow } from '../../runtime/keys/curves';
import { keyPlayer } from '../../runtime/keys/sample-clip';
import { topmost, translatedBones } from './translated-bones';

const ROOT_MOTIONS = ['keep', 'in-place', 'root'] as const;
/** Where the hips' travel over the ground goes: it stays on them, is taken out, or is moved to the root bone. */
export type RootMotion = (typeof ROOT_MOTIONS)[number];

export interface RootMotionOptions {
  /** The bone whose travel counts. By default the first that travels and, at rest, is off the ground. */
  readonly hips?: BoneReference;
  /** A bone above the hips. By default the highest joint, or else the highest node. */
  readonly root?: BoneReference;
}

function findHips(model: Model, moving: readonly Bone[]): Bone | undefined {
  const rest = new SkeletonPose(model);
  return moving.find((bone) => rest.worldPosition(bone).y > 1e-4) ?? moving[0];
}

function findRoot(model: Model, hips: Bone, given: BoneReference | undefined): Bone {
  const skeleton = model.getSkeleton();
  // A manifest's scale is a bone that no file has.
  const nodeCount = assetOf(model)?.source.json.nodes?.length ?? Infinity;
  const above = skeleton.bones.filter((bone) => isBelow(hips, bone) && bone.sourceIndex < nodeCount);
  const root = given === undefined ? (above.find(({ isJoint }) => isJoint) ?? above[0]) : skeleton.resolve(given);
  if (above.includes(root)) return root;
  if (given !== undefined) throw invalidArgument('root', `a bone above ${quote(hips.name)}`, root.name);
  throw new TumbleboneError('NO_SKELETON', `There is no root bone above ${quote(hips.name)} to take its travel`);
}

const inverse = new Float64Array(MATRIX_SIZE);

/** Moves a bone along the ground, by x and z in model space. */
function slide(pose: SkeletonPose, { index, parent }: Bone, x: number, z: number): void {
  if (parent === null) inverse.set(IDENTITY_MATRIX);
  else if (!invertMatrix(pose.world, parent.index * MATRIX_SIZE, inverse, 0)) return;
  for (let row = 0; row < 3; row++) pose.local[index * TRS_SIZE + row] += inverse[row] * x + inverse[8 + row] * z;
}

/** Translation channels that take the hips' travel off `carriers`, and put it on the root if there is one. */
function transferTravel(
  model: Model,
  clip: Keyframes,
  hips: Bone,
  root: Bone | null,
  carriers: readonly Bone[],
): Channel[] {
  const { bones } = model.getSkeleton();
  const changed = root === null ? carriers : [root, ...carriers];
  const movesAny = ({ bone, path }: Channel): boolean =>
    [hips, ...changed].some((one) => (one.index === bone ? path === 'translation' : isBelow(one, bones[bone])));
  const channels = clip.channels.filter(movesAny);
  const times = timesToFollow(channels);
  const poseAt = keyPlayer(model, { duration: clip.duration, channels });

  const hipsFromRoot = (pose: SkeletonPose): Vec3 =>
    pose.worldPosition(hips).sub(root === null ? Vec3.ZERO : pose.worldPosition(root));
  const start = hipsFromRoot(poseAt(0));
  const values = changed.map(() => new Float32Array(3 * times.length));
  for (const [key, seconds] of times.entries()) {
    const pose = poseAt(seconds);
    const { x, z } = hipsFromRoot(pose).sub(start);
    for (const [i, bone] of changed.entries()) {
      const sign = bone === root ? 1 : -1;
      slide(pose, bone, sign * x, sign * z);
      values[i].set(pose.local.subarray(bone.index * TRS_SIZE, bone.index * TRS_SIZE + 3), 3 * key);
    }
  }
  return changed.map(({ index }, i) => ({
    bone: index,
    path: 'translation',
    interpolation: 'LINEAR',
    times,
    values: values[i],
  }));
}

/** The clip with the hips' travel along x and z, from where they start, dealt with as `mode` says. */
export function withRootMotion<Clip extends Keyframes>(
  model: Model,
  clip: Clip,
  mode: RootMotion,
  options: RootMotionOptions = {},
): Clip {
  const own = checkKeyframes(model, clip, 'the clip');
  checkChoice(mode, 'mode', ROOT_MOTIONS);
  checkKeys(options, 'options', ['hips', 'root']);
  const skeleton = model.getSkeleton();
  const moving = translatedBones(skeleton, own.channels);
  const hips = options.hips === undefined ? findHips(model, moving) : skeleton.resolve(options.hips);
  if (mode === 'keep' || hips === undefined) return clip;

  const root = mode === 'root' ? findRoot(model, hips, options.root) : null;
  const carriers = topmost([hips, ...moving].filter((bone) => root === null || isBelow(bone, root)));
  const made = transferTravel(model, own, hips, root, carriers);
  const isReplaced = ({ bone, path }: Channel): boolean =>
    path === 'translation' && made.some((one) => one.bone === bone);
  return { ...clip, ...own, channels: [...made, ...own.channels.filter((channel) => !isReplaced(channel))] };
}
