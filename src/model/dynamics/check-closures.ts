import { TumbleboneError } from '../../base/errors';
import { quote } from '../../base/text';
import { isBelow } from '../bone-reference';
import type { Bone, Skeleton } from '../skeleton';
import { SkeletonPose } from '../skeleton-pose';
import type { DiamondConstraint, IkChainDefinition } from './ik-chain-definition';

function faultOf(chains: readonly IkChainDefinition[], tolerance: number, rest: SkeletonPose): string | null {
  const [first, second] = chains.map(({ links }) => links.map(({ bone }) => rest.skeleton.resolve(bone)));
  const carries = (links: Bone[], base: Bone): boolean => links.some((link) => isBelow(base, link));
  if (chains.some(({ targetMode }) => targetMode !== 'POSITION')) return 'its chains must be in POSITION mode';
  if (chains[0].effector === chains[1].effector) return 'its chains must have different effectors';
  if (first.some((link) => second.includes(link))) return 'its chains must not share a link';
  if (carries(first, second[0]) || carries(second, first[0])) return 'one of its chains must not carry the other';
  const gap = rest.worldPosition(first[0]).distanceTo(rest.worldPosition(second[0]));
  return gap > Math.max(tolerance, 1e-6) ? 'the bases of its chains must coincide in the default pose' : null;
}

export function checkClosures(
  closures: readonly DiamondConstraint[],
  chains: ReadonlyMap<string, IkChainDefinition>,
  skeleton: Skeleton,
): void {
  if (closures.length === 0) return;
  const rest = new SkeletonPose(skeleton);
  const taken = new Set<string>();
  for (const { name, first, second, tolerance } of closures) {
    const refuse = (fault: string): never => {
      throw new TumbleboneError('INVALID_ARGUMENT', `Closure ${quote(name)}: ${fault}`);
    };
    if (chains.has(name)) refuse('a chain has the same name');
    const members = [first, second].map((member) => {
      if (taken.has(member)) refuse(`chain ${quote(member)} is already in a closure`);
      taken.add(member);
      return chains.get(member) ?? refuse(`there is no chain ${quote(member)}`);
    });
    const fault = faultOf(members, tolerance, rest);
    if (fault !== null) refuse(fault);
  }
}
