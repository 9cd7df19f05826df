/** For a skeleton that is not a humanoid: a body for each long enough stretch of bones, on modest ball joints. */
import { best, sum } from '../../base/lists';
import { Quat } from '../../base/quat';
import { Vec3 } from '../../base/vec3';
import type { BodyPlan, PlannedBody } from './body-plan';
import { type Figure, type FigureNode, mainChain, meanOf, subtreeOf, tipOf } from './figure';
import { planBall } from './joint-plans';

const MOST_BODIES = 40;

/** As shares of the creature's size and bulk. */
const SHORTEST_BODY = 0.08;
const LEAST_BULK = 0.01;

const MASS_INDEX = 20;

const WARNING = 'No humanoid was found in the skeleton, so its joints are plain ball joints with no anatomical limits.';

/** Skips the empty bones that lead from the origin to the body. */
function findRoot({ nodes, hasFlesh }: Figure): FigureNode | null {
  let root = best(nodes, (node) => (node.parent === null ? node.bulk : -1));
  const isEmpty = (node: FigureNode): boolean => (hasFlesh ? node.points.length === 0 : !node.bone.isJoint);
  while (root !== null && root.children.length === 1 && isEmpty(root)) [root] = root.children;
  return root;
}

function chooseNodes(root: FigureNode, shortest: number): FigureNode[] {
  const owners = new Map([[root, root]]);
  for (const node of subtreeOf(root).slice(1)) {
    const owner = owners.get(node.parent ?? root) ?? root;
    const startsBranch = (node.parent?.children.length ?? 0) > 1 && node.reach > 2 * shortest;
    const isApart = startsBranch || node.position.distanceTo(owner.position) > shortest;
    owners.set(node, isApart && node.reach > 0.7 * shortest && node.bulk > LEAST_BULK ? node : owner);
  }
  const chosen = [...new Set(owners.values())];
  return chosen.length > MOST_BODIES ? chooseNodes(root, 1.3 * shortest) : chosen;
}

/** The nodes that belong to a body: those below it, up to the next bodies. */
function membersOf(node: FigureNode, chosen: readonly FigureNode[]): FigureNode[] {
  const members = [node];
  for (const member of members) members.push(...member.children.filter((child) => !chosen.includes(child)));
  return members;
}

function planBody(node: FigureNode, chosen: readonly FigureNode[]): PlannedBody {
  const chain = mainChain(node, true);
  const members = membersOf(node, chosen);
  const points = members.flatMap((member) => member.points);
  const end = chain.slice(1).find((link) => chosen.includes(link))?.position ?? tipOf(chain[chain.length - 1]);
  const direction = end
    .sub(node.position)
    .normalize(points.length > 0 ? meanOf(points).sub(node.position).normalize(Vec3.Y) : Vec3.Y);
  const handedOn = sum(
    members.flatMap((member) => member.children.filter((child) => chosen.includes(child)).map(({ bulk }) => bulk)),
  );
  return {
    node,
    bone: node.bone,
    role: 'segment',
    side: null,
    // The floor keeps a thin link between heavy bodies from stretching.
    massShare: Math.max(node.bulk - handedOn, 0.3 / chosen.length),
    form: 'lump',
    start: node.position,
    end,
    axes: Quat.fromZAndX(direction, Vec3.X),
    usualRadius: 0.025,
    joint: node === chosen[0] ? null : planBall(direction, direction, 40, 15),
  };
}

/** Null if the skeleton is too slight to hold a body. */
export function planCreature(figure: Figure): BodyPlan | null {
  const root = findRoot(figure);
  if (root === null || !(figure.size > 0)) return null;
  const chosen = chooseNodes(root, SHORTEST_BODY * figure.size);
  if (chosen.length < 2) return null;
  const bodies = chosen.map((node) => planBody(node, chosen));
  const total = sum(bodies.map((body) => body.massShare));
  return {
    figure,
    height: figure.size,
    massIndex: MASS_INDEX,
    bodies: bodies.map((body) => ({ ...body, massShare: body.massShare / total })),
    warnings: [WARNING],
  };
}
