import { isBelow } from '../../model/bone-reference';
import type { Channel } from '../../model/keyframes';
import type { Bone, Skeleton } from '../../model/skeleton';
import { isConstant } from '../../runtime/keys/curves';

/** The bones that the channels move from place to place, parents first. */
export function translatedBones({ bones }: Skeleton, channels: readonly Channel[]): Bone[] {
  const moving = channels.filter(({ path, values }) => path === 'translation' && !isConstant(values, 3));
  return [...new Set(moving.map(({ bone }) => bone))].sort((a, b) => a - b).map((bone) => bones[bone]);
}

/** Those that no other of them carries. Usually that is the hips alone, but some rigs hang the feet from the root. */
export function topmost(bones: readonly Bone[]): Bone[] {
  return [...new Set(bones)].filter((bone) => !bones.some((other) => isBelow(bone, other)));
}
