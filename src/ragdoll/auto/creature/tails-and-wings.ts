/** What a humanoid has beyond a person's parts. */
import type { Model } from '../../../model/model';
import type { BodyPlan, PlannedBody } from '../body-plan';
import type { Bearings } from '../facing';
import { cloudOf, type FigureNode, lineageOf, subtreeOf } from '../figure';
import type { Humanoid } from '../humanoid';
import { spreadOf } from '../spread';
import { splitBranches } from './anatomy';
import { type Branches, chainFrom, findBranches } from './branches';
import { kindByName } from './limb-kind';
import { planTail } from './plan-backbone';
import type { Setting } from './plan-body';
import { planLimb } from './plan-limbs';

/** As shares of the height. A name is believed of something half as long. */
const SHORTEST_TAIL = 0.25;
const SHORTEST_WING = 0.3;

/** The branches of the trunk that hold none of these nodes. */
function spareBranches({ trunk }: Humanoid, taken: readonly FigureNode[], branches: Branches): Branches {
  const used = new Set(taken.flatMap(lineageOf));
  const hosts = new Set([...trunk, ...taken.flatMap((node) => lineageOf(node).slice(1))]);
  return (node) => (hosts.has(node) ? branches(node).filter((child) => !used.has(child)) : branches(node));
}

/** Without a name to go by, only what stands well out behind is taken, since a cape or a skirt is much alike. */
export function planTailsAndWings(model: Model, humanoid: Humanoid, bearings: Bearings, plan: BodyPlan): PlannedBody[] {
  const { figure, trunk, hips, shoulders } = humanoid;
  const { left, forward } = bearings;
  const branches = spareBranches(
    humanoid,
    plan.bodies.map(({ node }) => node),
    findBranches(figure),
  );
  const setting: Setting = { figure, branches, bearings, middle: hips, curlsUp: false, clipPoses: () => [] };
  const sprung = new Set(
    model
      .getSkeleton()
      .getDynamics()
      .springChains.flatMap(({ joints }) => joints.map(({ bone }) => bone)),
  );
  const isStill = (start: FigureNode): boolean => !subtreeOf(start).some(({ bone }) => sprung.has(bone.name));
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

  // Wings and tails are often gathered under a bone of their own.
  const context = { figure, branches, mirror: { across: left, middle: hips } };
  const hosts = trunk.flatMap((node) => [node, ...splitBranches(node, context).rest.filter((child) => !isTail(child))]);
  return hosts.flatMap((host) => {
    const { limbs, rest } = splitBranches(host, context);
    const wings = limbs.filter(({ starts }) => starts.every((start) => isWing(start) && isStill(start)));
    const spare = limbs.filter((set) => !wings.includes(set)).flatMap(({ starts }) => starts);
    const tails = [...(trunk.includes(host) ? rest : []), ...spare.filter(({ hint }) => hint.parts[0] === 'tail')];
    return [
      ...wings.flatMap((set) =>
        set.starts.flatMap((start) =>
          planLimb(setting, start, { ...set, kind: 'wing', reason: 'spreads from the back' }, 3),
        ),
      ),
      ...tails
        .filter((start) => isTail(start) && isStill(start))
        .flatMap((start) => planTail(setting, chainFrom(start, branches), 'tail', 'a slender chain behind the hips')),
    ];
  });
}
