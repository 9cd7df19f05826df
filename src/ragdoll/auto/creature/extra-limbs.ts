/** What a humanoid has beyond a person's parts. */
import type { Model } from '../../../model/model';
import type { BodyPlan, PlannedBody } from '../body-plan';
import type { Bearings } from '../facing';
import { cloudOf, type FigureNode, lineageOf, subtreeOf } from '../figure';
import type { Humanoid } from '../humanoid';
import { spreadOf } from '../spread';
import { type LimbSet, splitBranches } from './anatomy';
import { type Branches, chainFrom, findBranches } from './branches';
import { isFlat, type KnownLimbs, kindByName } from './limb-kind';
import { planTail } from './plan-backbone';
import type { Setting } from './plan-body';
import { planLimb } from './plan-limbs';

/** As shares of the height. A name is believed of something half as long. */
const SHORTEST_TAIL = 0.25;
const SHORTEST_WING = 0.3;

/** As a share of the height. A second chain this near an arm is that arm's own. */
const SAME_PLACE = 0.05;

/** The branches of the trunk that hold none of these nodes. */
function spareBranches({ trunk }: Humanoid, taken: readonly FigureNode[], branches: Branches): Branches {
  const used = new Set(taken.flatMap(lineageOf));
  const hosts = new Set([...trunk, ...taken.flatMap((node) => lineageOf(node).slice(1))]);
  return (node) => (hosts.has(node) ? branches(node).filter((child) => !used.has(child)) : branches(node));
}

/** The names of the bones that the file's own springs or rigid bodies move. */
function selfMovingBones(model: Model): Set<string | undefined> {
  const sprung = model
    .getSkeleton()
    .getDynamics()
    .springChains.flatMap(({ joints }) => joints);
  const simulated = model.getPhysics()?.bodies.filter(({ mode }) => mode !== 'kinematic') ?? [];
  return new Set([...sprung.map(({ bone }) => bone), ...simulated.map(({ bone }) => bone?.name)]);
}

/** Without a name to go by, only what stands well out behind is taken, since a cape or a skirt is much alike. */
export function planExtraLimbs(model: Model, humanoid: Humanoid, bearings: Bearings, plan: BodyPlan): PlannedBody[] {
  const { figure, trunk, hips, shoulders } = humanoid;
  const { left, up, forward } = bearings;
  const branches = spareBranches(
    humanoid,
    plan.bodies.map(({ node }) => node),
    findBranches(figure),
  );
  const setting: Setting = { figure, branches, bearings, middle: hips, curlsUp: false, clipPoses: () => [] };
  const swinging = selfMovingBones(model);
  const isStill = (start: FigureNode): boolean => !subtreeOf(start).some(({ bone }) => swinging.has(bone.name));
  const behind = ({ center }: FigureNode): number => hips.sub(center).dot(forward) / plan.height;
  const isLow = ({ position }: FigureNode): boolean => position.distanceTo(hips) < position.distanceTo(shoulders);

  const isTail = (start: FigureNode): boolean => {
    if (subtreeOf(start).some(({ hint }) => hint.parts[0] === 'tail'))
      return start.reach > 0.5 * SHORTEST_TAIL * plan.height;
    if (!isLow(start) || start.reach < SHORTEST_TAIL * plan.height || behind(start) < 0.15) return false;
    const { length, width } = spreadOf(cloudOf(figure, start));
    return chainFrom(start, branches).length > 1 && length > 2 * width;
  };
  const isWing = (start: FigureNode): boolean => {
    if (kindByName(start) === 'wing') return start.reach > 0.5 * SHORTEST_WING * plan.height;
    const outward = Math.abs(start.center.sub(shoulders).dot(left)) / plan.height;
    return !isLow(start) && start.reach > SHORTEST_WING * plan.height && behind(start) > 0.06 && outward > 0.18;
  };
  // Sleeves and scarves are thinner or flatter than the arms, and armour is shorter.
  const [arm] = humanoid.arms.limbs;
  const isArm = (start: FigureNode): boolean =>
    start.reach > 0.7 * arm.upper.reach &&
    start.bulk > 0.5 * arm.upper.bulk &&
    start.position.sub(hips).dot(up) > 0.25 * hips.distanceTo(shoulders) &&
    Math.abs(start.center.sub(shoulders).dot(left)) > 0.6 * Math.abs(arm.upper.position.sub(shoulders).dot(left)) &&
    humanoid.arms.limbs.every(({ upper }) => start.center.distanceTo(upper.center) > SAME_PLACE * plan.height) &&
    chainFrom(start, branches).length > 1 &&
    !isFlat(start);
  const identify = ({ starts }: LimbSet): Pick<KnownLimbs, 'kind' | 'reason'> | null => {
    if (!starts.every(isStill)) return null;
    if (starts.every(isWing)) return { kind: 'wing', reason: 'spreads from the back' };
    return starts.length > 1 && starts.every(isArm)
      ? { kind: 'arm', reason: 'as long and as stout as the arms' }
      : null;
  };

  // Wings and tails are often gathered under a bone of their own.
  const context = { figure, branches, mirror: { across: left, middle: hips } };
  const hosts = trunk.flatMap((node) => [node, ...splitBranches(node, context).rest.filter((child) => !isTail(child))]);
  return hosts.flatMap((host) => {
    const { limbs, rest } = splitBranches(host, context);
    const spare = limbs.filter((set) => identify(set) === null).flatMap(({ starts }) => starts);
    const tails = [...(trunk.includes(host) ? rest : []), ...spare.filter(({ hint }) => hint.parts[0] === 'tail')];
    return [
      ...limbs.flatMap((set) => {
        const known = identify(set);
        return known === null ? [] : set.starts.flatMap((start) => planLimb(setting, start, { ...set, ...known }, 3));
      }),
      ...tails
        .filter((start) => isTail(start) && isStill(start))
        .flatMap((start) => planTail(setting, chainFrom(start, branches), 'tail', 'a slender chain behind the hips')),
    ];
  });
}
