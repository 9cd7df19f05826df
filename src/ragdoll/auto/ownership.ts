/** Decides which body moves each bone. */
import { best } from '../../base/lists';
import type { Bone } from '../../model/skeleton';
import { distanceToSegment } from '../shape-geometry';
import type { BodyPlan, PlannedBody } from './body-plan';
import { type FigureNode, lineageOf, meanOf } from './figure';

export interface Ownership {
  /** Has no entry for bones that stay where they are, such as a root on the ground or an IK target. */
  readonly owners: ReadonlyMap<Bone, PlannedBody>;
  /** The owned bones that the skeleton would not carry along with their owner. */
  readonly followers: readonly Bone[];
}

function nearestBody({ points, position }: FigureNode, bodies: readonly PlannedBody[]): PlannedBody {
  const middle = points.length > 0 ? meanOf(points) : position;
  return best(bodies, ({ start, end }) => -distanceToSegment(middle, start, end)) ?? bodies[0];
}

export function findOwnership({ figure, bodies }: BodyPlan): Ownership {
  const driven = new Map(bodies.map((body) => [body.bone, body]));
  const intended = new Map([...driven, ...bodies.map((body) => [body.node.bone, body] as const)]);
  // A root often holds stray weights from anywhere on the skin.
  const abovePelvis = new Set(lineageOf(bodies[0].bone));
  for (const node of figure.nodes) {
    const isWeighted = figure.flesh.weighted.has(node.bone);
    const inherited = node.parent === null ? undefined : intended.get(node.parent.bone);
    const guessed = (): PlannedBody => (abovePelvis.has(node.bone) ? bodies[0] : nearestBody(node, bodies));
    const owner = intended.get(node.bone) ?? inherited ?? (isWeighted ? guessed() : undefined);
    if (owner !== undefined) intended.set(node.bone, owner);
  }

  const owners = new Map<Bone, PlannedBody>();
  const followers: Bone[] = [];
  for (const bone of figure.pose.skeleton.bones) {
    const carrier = driven.get(bone) ?? (bone.parent === null ? undefined : owners.get(bone.parent));
    const owner = driven.get(bone) ?? (figure.flesh.weighted.has(bone) ? intended.get(bone) : undefined) ?? carrier;
    if (owner !== undefined) owners.set(bone, owner);
    if (owner !== carrier) followers.push(bone);
  }
  return { owners, followers };
}
