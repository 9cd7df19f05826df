/** Finds the neck and head on a torso whose limbs are known. */
import { best } from '../../base/lists';
import type { Vec3 } from '../../base/math/vec3';
import { agreement } from './bone-names';
import { cloudOf, type Figure, type FigureNode, lineageOf, subtreeOf } from './figure';
import type { LimbPair } from './limbs';
import { spanAlong } from './spread';

export interface Torso {
  readonly figure: Figure;
  readonly legs: LimbPair;
  readonly arms: LimbPair;
  /** From where the legs and the spine part, up to where the arms do. */
  readonly trunk: readonly FigureNode[];
  readonly hips: Vec3;
  readonly shoulders: Vec3;
  readonly up: Vec3;
  readonly trustNames: boolean;
}

export interface Head {
  readonly neck: FigureNode | null;
  readonly head: FigureNode | null;
}

const LONGEST_NECK = 5;

function topOf(branch: FigureNode, { figure, up }: Torso): number {
  return spanAlong(cloudOf(figure, branch), up)[1];
}

/** The bones that run up the branch, short of those for the eyes, the jaw, the hair or the top of the head. */
function upwardChain(branch: FigureNode, torso: Torso): FigureNode[] {
  const { figure, up, hips, shoulders } = torso;
  const base = branch.position.dot(up);
  const ceiling = figure.hasFlesh
    ? base + 0.62 * (topOf(branch, torso) - base)
    : base + 0.36 * hips.distanceTo(shoulders);
  const chain = [branch];
  while (chain.length < LONGEST_NECK) {
    const last = chain[chain.length - 1];
    const rises = (child: FigureNode): boolean => {
      const step = child.position.sub(last.position);
      return child.position.dot(up) < ceiling && step.dot(up) >= 0.7 * step.reject(up).length();
    };
    const next = best(last.children.filter(rises), (child) => child.bulk);
    if (next === null) break;
    chain.push(next);
  }
  return chain;
}

/** The bone at which most of the branch's flesh stops; without a mesh, the last. */
function headOf(branch: FigureNode, torso: Torso): FigureNode {
  const chain = upwardChain(branch, torso);
  const named = torso.trustNames ? subtreeOf(branch).find(({ hint }) => agreement(hint, 'head') >= 1) : undefined;
  const kept = (node: FigureNode): number => node.bulk - (chain[chain.indexOf(node) + 1]?.bulk ?? 0);
  return named ?? (torso.figure.hasFlesh ? best(chain, kept) : null) ?? chain[chain.length - 1];
}

export function findHead(torso: Torso): Head {
  const { trunk, arms, legs, hips, shoulders, up, trustNames } = torso;
  const length = hips.distanceTo(shoulders);
  const taken = new Set([...arms.limbs, ...legs.limbs].flatMap((limb) => lineageOf(limb.start)));
  const branches = trunk.flatMap((node) => node.children).filter((child) => !taken.has(child));
  const candidates = branches.map((branch) => {
    const head = headOf(branch, torso);
    const offset = head.position.sub(shoulders).scale(1 / length);
    const offAxis = offset.reject(up).length();
    const isOnTop = offset.dot(up) > -0.25 && offAxis < 0.8 && topOf(branch, torso) > shoulders.dot(up) + 0.05 * length;
    const score = (branch.bulk + 0.02) * Math.exp(-4 * offAxis + (trustNames ? agreement(head.hint, 'head') : 0));
    return { branch, head, score: isOnTop ? score : -Infinity };
  });
  const found = best(candidates, ({ score }) => score);
  if (found === null) return { neck: null, head: null };
  const neck = lineageOf(found.head).findLast(
    (node) => !taken.has(node) && node.position.dot(up) > shoulders.dot(up) - 0.2 * length,
  );
  const hasNeck = neck !== undefined && neck.position.distanceTo(found.head.position) > 0.08 * length;
  return { neck: hasNeck ? neck : null, head: found.head };
}
