import { TumbleboneError } from '../../../base/errors';
import { Vec3 } from '../../../base/math/vec3';
import { uniqueName } from '../../../base/text';
import { warningAbout } from '../../../base/warnings';
import {
  type IkChainOptions,
  type IkLinkOptions,
  MAX_IK_ITERATIONS,
} from '../../../model/dynamics/ik-chain-definition';
import { RotationLimit } from '../../../model/dynamics/link-limits';
import { SkeletonDynamics } from '../../../model/dynamics/skeleton-dynamics';
import type { SkeletonDynamicsBuilder } from '../../../model/dynamics/skeleton-dynamics-builder';
import type { Bone, Skeleton } from '../../../model/skeleton';
import type { MmdDocument, MmdIkChain, MmdIkLink } from '../document';
import { type MmdSpace, mirrorAngles, mirrorDirection, mirrorRotation } from '../space';
import { addedWeights } from './morph-weights';

/** In MMD's units. */
const IK_TOLERANCE = 1e-4;
/** The cost of a frame grows with both. */
const [MAX_CHAINS, MAX_LINKS] = [1024, 256];

/** The bounds may stand either way round. */
function limitOf({ limit }: MmdIkLink): RotationLimit | null {
  if (limit === null) return null;
  const { lower, upper } = mirrorAngles(limit);
  const pick = (choose: (a: number, b: number) => number): Vec3 =>
    new Vec3(choose(lower.x, upper.x), choose(lower.y, upper.y), choose(lower.z, upper.z));
  return new RotationLimit(pick(Math.min), pick(Math.max));
}

/** It keeps the links that can move the effector. */
function chainOf(chain: MmdIkChain, skeleton: Skeleton, space: MmdSpace): Omit<IkChainOptions, 'name'> {
  const effector = skeleton.boneAtSource(chain.effector);
  const limits = new Map(chain.links.map((link) => [link.bone, limitOf(link)]));
  const links: IkLinkOptions[] = [];
  for (let bone = effector?.parent; bone && links.length < limits.size; bone = bone.parent) {
    if (limits.has(bone.sourceIndex)) links.unshift({ bone, rotationLimit: limits.get(bone.sourceIndex) });
  }
  return {
    method: 'mmd',
    controller: skeleton.boneAtSource(chain.controller),
    effector,
    links,
    iterations: Math.min(chain.iterations, MAX_IK_ITERATIONS),
    maxRotationStep: Math.abs(chain.step),
    tolerance: IK_TOLERANCE * space.unit,
  };
}

/** Returns the names of those that have lost links. */
function addChains(
  builder: SkeletonDynamicsBuilder,
  { ikChains }: MmdDocument,
  skeleton: Skeleton,
  space: MmdSpace,
): string[] {
  if (ikChains.length > MAX_CHAINS || ikChains.some(({ links }) => links.length > MAX_LINKS)) {
    throw new TumbleboneError(
      'LIMIT_EXCEEDED',
      `it has more than the limit of ${MAX_CHAINS} IK chains, or of ${MAX_LINKS} links in one`,
    );
  }
  const names = new Set<string>();
  const shortened: string[] = [];
  for (const [index, chain] of ikChains.entries()) {
    const controller = skeleton.boneAtSource(chain.controller);
    if (controller === undefined || chain.iterations <= 0) continue;
    const name = uniqueName(controller.name, index, names);
    names.add(name);
    const options = chainOf(chain, skeleton, space);
    if (options.links.length > 0) builder.ikChain({ name, ...options });
    if (options.links.length < chain.links.length) shortened.push(name);
  }
  return shortened;
}

function addConstraints(builder: SkeletonDynamicsBuilder, { bones }: MmdDocument, skeleton: Skeleton): void {
  for (const [index, { append, fixedAxis }] of bones.entries()) {
    const bone = skeleton.boneAtSource(index);
    const source = skeleton.boneAtSource(append?.source ?? -1);
    if (append && source) {
      const { ratio: weight, rotation, translation, isLocal: inModelSpace } = append;
      builder.inheritance(bone, { source, weight, rotation, translation, inModelSpace });
    }
    if (fixedAxis && fixedAxis.length() > 0) builder.fixedAxis(bone, mirrorDirection(fixedAxis).normalize(), true);
  }
}

function addBoneMorphs(
  builder: SkeletonDynamicsBuilder,
  { morphs }: MmdDocument,
  skeleton: Skeleton,
  space: MmdSpace,
): void {
  const addedWeightOf = addedWeights(morphs);
  for (const [morph, definition] of morphs.entries()) {
    for (const { bone: index, translation, rotation } of definition.kind === 'bone' ? definition.offsets : []) {
      const bone = skeleton.boneAtSource(index);
      const movement = { translation: space.point(translation), rotation: mirrorRotation(rotation) };
      if (bone) builder.boneMorph({ morph, addedWeight: addedWeightOf(morph), bone, ...movement });
    }
  }
}

export function buildDynamics(
  document: MmdDocument,
  skeleton: Skeleton,
  space: MmdSpace,
  warnings: string[],
): SkeletonDynamics {
  const builder = SkeletonDynamics.builder(skeleton);
  const byLayer = [...document.bones.entries()].sort(([, a], [, b]) => a.layer - b.layer);
  const stage = (isAfter: boolean): Bone[] =>
    byLayer.flatMap(([index, { isAfterPhysics }]) => (isAfterPhysics === isAfter ? skeleton.boneAtSource(index) : []));
  builder.deformOrder(stage(false), stage(true));
  addConstraints(builder, document, skeleton);
  addBoneMorphs(builder, document, skeleton, space);
  const shortened = addChains(builder, document, skeleton, space);
  warnings.push(...warningAbout('IK links that are not above their effector are left out of these chains', shortened));
  return builder.build();
}
