/** Lays bodies and joints along legs, arms and wings. */
import { best, sum } from '../../../base/lists';
import { DEGREE } from '../../../base/units';
import type { BodyRole } from '../../profile/profile';
import type { PlannedBody, PlannedJoint } from '../body-plan';
import { isWorn } from '../bone-names';
import { canPivot, type FigureNode } from '../figure';
import { planHinge } from '../joint-plans';
import { chainFrom } from './branches';
import { findHinge } from './hinges';
import { isFlat, type KnownLimbs } from './limb-kind';
import { ballAbout, type Choices, planBody, type Setting } from './plan-body';
import { cutChain, type Stretch } from './stretches';

/** Cones in degrees: at the root, there for a limb in one piece, which cannot fold, and farther out. */
const LIMBS: Readonly<
  Record<KnownLimbs['kind'], { roles: BodyRole[]; root: number; stiffRoot: number; outer: number }>
> = {
  leg: { roles: ['upper_leg', 'lower_leg', 'foot'], root: 45, stiffRoot: 70, outer: 30 },
  arm: { roles: ['upper_arm', 'lower_arm', 'hand'], root: 75, stiffRoot: 85, outer: 40 },
  wing: { roles: ['wing', 'wing', 'wing'], root: 65, stiffRoot: 65, outer: 35 },
  feeler: { roles: ['segment', 'segment', 'segment'], root: 40, stiffRoot: 40, outer: 40 },
};

/** A limb of this many bones, all about as long, is a tentacle. */
const TENTACLE_BONES = 6;

/** As a share of the limb's length. */
const SHORTEST_STRETCH = 0.12;

/** Passes over what only leads out to the limb: a second pivot at one spot, a shoulder blade or a hip bone. */
function limbChain(
  { figure, branches, bearings, middle }: Setting,
  start: FigureNode,
  kind: KnownLimbs['kind'],
): FigureNode[] {
  const chain = chainFrom(start, branches);
  const outOf = ({ position }: FigureNode): number => Math.abs(position.sub(middle).dot(bearings.left));
  // Every bone of a tentacle is short.
  const leastShare = Math.min(0.1, 0.6 / chain.length);
  const first = chain.findIndex((node, i) => {
    const next = chain.at(i + 1);
    if (next === undefined) return true;
    const share = next.position.distanceTo(node.position) / start.reach;
    const isGirdle =
      share < (kind === 'wing' ? 0.12 : 0.3) && (outOf(node) < 0.65 * outOf(next) || node.hint.parts[0] === 'clavicle');
    const hasLeadIn = i > 0 && node.position.distanceTo(start.position) > 0.05 * start.reach;
    return canPivot(figure, node) && share > leastShare && (hasLeadIn || !isGirdle);
  });
  return chain.slice(first);
}

/** A sword or a shield is named so, or is flat, or else is longer than the arm and lies across it. */
function findHeld(chain: readonly FigureNode[]): FigureNode | undefined {
  const last = chain[chain.length - 1];
  const named = best(
    last.children.filter(({ hint }) => isWorn(hint)),
    ({ bulk }) => bulk,
  );
  if (named !== null || chain.length === 1) return named ?? undefined;
  const arm = last.position.sub(chain[0].position);
  const isAcross = last.center.sub(last.position).angleTo(arm) > 50 * DEGREE;
  return isAcross && (isFlat(last) || last.reach > 1.3 * arm.length()) ? last : undefined;
}

function isTentacle(chain: readonly FigureNode[]): boolean {
  const gaps = chain.slice(1).map((node, i) => node.position.distanceTo(chain[i].position));
  return chain.length >= TENTACLE_BONES && Math.max(...gaps) < (1.5 * sum(gaps)) / gaps.length;
}

/** A knee or an elbow that shows no bend is given a person's, if the limb lies as a person's would. */
function usualHinge(
  { bearings: { left, up, forward } }: Setting,
  kind: KnownLimbs['kind'],
  upper: Stretch,
  lower: Stretch,
): PlannedJoint | null {
  if (kind === 'leg' && upper.direction.dot(up) < -0.7) return planHinge(upper.direction, lower.direction, left, 110);
  if (kind !== 'arm' || Math.abs(upper.direction.dot(forward)) > 0.7) return null;
  return planHinge(upper.direction, lower.direction, upper.direction.cross(forward), 130);
}

/** At most `most` bodies, and at most three. */
export function planLimb(
  setting: Setting,
  start: FigureNode,
  { kind, reason, doubt, starts }: KnownLimbs,
  most: number,
): PlannedBody[] {
  const { figure, bearings, middle } = setting;
  const { roles, root, stiffRoot, outer } = LIMBS[kind];
  const whole = limbChain(setting, start, kind);
  const held = kind === 'arm' ? findHeld(whole) : undefined;
  const chain = whole.filter((node) => node !== held);
  const limits = { most: Math.min(most, roles.length), shortest: SHORTEST_STRETCH * chain[0].reach };
  const stretches = cutChain(figure, chain, limits, held);
  const side = start.center.sub(middle).dot(bearings.left) > 0 ? 'left' : 'right';
  const isJointed = kind !== 'feeler' && !isTentacle(chain);

  const choose = (stretch: Stretch, i: number): Omit<Choices, 'role'> => {
    if (i === 0) {
      const joint = ballAbout(stretch, stretches.length === 1 ? stiffRoot : root, 20);
      return {
        joint,
        reason: `${starts.length > 1 ? 'one of a mirrored pair' : 'a branch to one side'}; ${reason}`,
        doubt,
      };
    }
    const hinge =
      isJointed && kind !== 'wing' ? findHinge(stretches[i - 1], stretch, figure.pose, setting.clipPoses()) : null;
    if (hinge !== null) {
      const minTwist = setting.curlsUp ? Math.max(hinge.joint.minTwist, hinge.modelled) : hinge.joint.minTwist;
      return { joint: { ...hinge.joint, minTwist }, reason: `a hinge, as ${hinge.evidence}` };
    }
    const usual = isJointed && i === 1 ? usualHinge(setting, kind, stretches[0], stretch) : null;
    if (usual === null)
      return { joint: ballAbout(stretch, isJointed ? outer : 45, 15), reason: 'farther along; bends any way' };
    return {
      joint: usual,
      reason: "a hinge, like a person's",
      doubt: 'is straight, and no clip shows which way it bends',
    };
  };
  return stretches.map((stretch, i) =>
    planBody(setting, stretch, { ...choose(stretch, i), role: roles[i], side, held }),
  );
}
