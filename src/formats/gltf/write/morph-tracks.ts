import { getOrAdd } from '../../../base/lists';
import type { Curve, MorphChannel } from '../../../model/keyframes';
import type { MorphTarget } from '../../../model/meshes/morph-target';
import type { Model } from '../../../model/model';
import { timesToFollow } from '../../../runtime/keys/curves';
import { keyPlayer } from '../../../runtime/keys/sample-clip';

/** A node that shows a mesh with morph targets. glTF keys all of its weights together. */
export interface MorphedNode {
  readonly node: number;
  readonly targets: readonly Pick<MorphTarget, 'morph' | 'addedWeight'>[];
}

/** For a model that came from glTF, where each morph is one node's, or else a VRM expression. */
export function morphedNodesOf(model: Model): MorphedNode[] {
  const shown = model.getMeshes().flatMap((mesh) => mesh.morphTargets ?? []);
  const targets = new Map(shown.map((target) => [target.morph, target]));
  const byBone = new Map<number, MorphedNode['targets'][number][]>();
  for (const { index: morph, bone } of model.getMorphs()) {
    if (bone !== null) getOrAdd(byBone, bone, () => []).push(targets.get(morph) ?? { morph });
  }
  return Array.from(byBone, ([bone, own]) => ({ node: model.getSkeleton().bones[bone].sourceIndex, targets: own }));
}

function covers({ firstMorph, count }: MorphChannel, morph: number): boolean {
  return morph >= firstMorph && morph < firstMorph + count;
}

function isExactlyFor({ firstMorph, count }: MorphChannel, { targets }: MorphedNode): boolean {
  return count === targets.length && targets.every(({ morph }, i) => morph === firstMorph + i);
}

/** With what expressions and group morphs add, for which glTF has no place. Null if the weights keep their defaults. */
function shownWeights(model: Model, morphChannels: readonly MorphChannel[], { targets }: MorphedNode): Curve | null {
  const times = timesToFollow(morphChannels);
  const values = new Float32Array(times.length * targets.length);
  const poseAt = keyPlayer(model, { duration: 0, channels: [], morphChannels });
  for (const [key, seconds] of times.entries()) {
    const { morphWeights } = poseAt(seconds);
    const row = targets.map(({ morph, addedWeight }) => morphWeights[morph] + (addedWeight?.(morphWeights) ?? 0));
    values.set(row, key * targets.length);
  }
  const defaults = targets.map(({ morph }) => Math.fround(model.getMorphs()[morph].defaultWeight));
  const isIdle = values.every((weight, i) => weight === defaults[i % defaults.length]);
  return isIdle ? null : { interpolation: 'LINEAR', times, values };
}

/** The weights of each node that the channels change. A channel that is exactly one node's is written as it is. */
export function morphTracks(
  model: Model,
  channels: readonly MorphChannel[],
  nodes: readonly MorphedNode[],
): { node: number; curve: Curve }[] {
  if (channels.length === 0) return [];
  const loose = channels.filter((channel) => !nodes.some((morphed) => isExactlyFor(channel, morphed)));
  return nodes.flatMap((morphed) => {
    const { node, targets } = morphed;
    const mayAdd = targets.some(({ addedWeight }) => addedWeight !== undefined) ? loose : [];
    const own = channels.filter((one) => mayAdd.includes(one) || targets.some(({ morph }) => covers(one, morph)));
    if (own.length === 0) return [];
    const curve = own.length === 1 && isExactlyFor(own[0], morphed) ? own[0] : shownWeights(model, own, morphed);
    return curve === null ? [] : { node, curve };
  });
}
