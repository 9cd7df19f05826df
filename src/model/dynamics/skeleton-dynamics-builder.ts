import {
  checkBoolean,
  checkFunction,
  checkInstance,
  checkInteger,
  checkList,
  checkNumber,
  invalidArgument,
} from '../../base/checks';
import { checkKeys } from '../../base/choices';
import { TumbleboneError } from '../../base/errors';
import { Quat, type QuatLike, readQuat } from '../../base/math/quat';
import { readVec3, Vec3, type Vec3Like } from '../../base/math/vec3';
import { quote } from '../../base/text';
import { type BoneReference, isBelow } from '../bone-reference';
import { type Bone, Skeleton } from '../skeleton';
import { checkClosures } from './check-closures';
import { DiamondConstraint, IkChainDefinition, type IkChainOptions } from './ik-chain-definition';
import type { BoneMorph, DeformOrder, PoseConstraint, SkeletonDynamics } from './skeleton-dynamics';
import { SpringChain, type SpringChainOptions } from './spring-chain';

export interface InheritanceOptions {
  readonly source: BoneReference;
  /** May be negative; 1 by default. */
  readonly weight?: number;
  /** False by default. */
  readonly translation?: boolean;
  /** True by default. */
  readonly rotation?: boolean;
  /** Takes the source's movement in model space, not from its parent. False by default. */
  readonly inModelSpace?: boolean;
}

export interface BoneMorphOptions extends Pick<BoneMorph, 'morph' | 'addedWeight'> {
  readonly bone: BoneReference;
  readonly translation?: Vec3Like;
  readonly rotation?: QuatLike;
}

const INHERITANCE_KEYS = ['source', 'weight', 'translation', 'rotation', 'inModelSpace'] as const;
const BONE_MORPH_KEYS = ['morph', 'addedWeight', 'bone', 'translation', 'rotation'] as const;

function sourcesFirst(constraints: ReadonlyMap<Bone, PoseConstraint>): PoseConstraint[] {
  const ordered = new Set<PoseConstraint>();
  for (const start of constraints.values()) {
    const path = new Set<PoseConstraint>();
    let next: PoseConstraint | undefined = start;
    while (next !== undefined && !ordered.has(next)) {
      if (path.has(next)) {
        throw new TumbleboneError('INVALID_ARGUMENT', `bone ${quote(next.bone.name)} inherits from itself`);
      }
      path.add(next);
      next = next.inheritance === null ? undefined : constraints.get(next.inheritance.source);
    }
    for (const constraint of [...path].reverse()) ordered.add(constraint);
  }
  return [...ordered];
}

/** A chain or a closure replaces one of the same name, and an inheritance or a fixed axis one on the same bone. */
export class SkeletonDynamicsBuilder {
  readonly #skeleton: Skeleton;
  readonly #ikChains: Map<string, IkChainDefinition>;
  readonly #closures: Map<string, DiamondConstraint>;
  readonly #poseConstraints: Map<Bone, PoseConstraint>;
  #springChains: SpringChain[];
  #boneMorphs: BoneMorph[];
  #deformOrder: DeformOrder | null;

  /** @internal */
  constructor(skeleton: Skeleton) {
    this.#skeleton = checkInstance(skeleton, 'skeleton', Skeleton);
    const { ikChains, closures, poseConstraints, springChains, boneMorphs, deformOrder } = skeleton.getDynamics();
    this.#ikChains = new Map(ikChains.map((chain) => [chain.name, chain]));
    this.#closures = new Map(closures.map((closure) => [closure.name, closure]));
    this.#poseConstraints = new Map(poseConstraints.map((constraint) => [constraint.bone, constraint]));
    this.#springChains = [...springChains];
    this.#boneMorphs = [...boneMorphs];
    this.#deformOrder = deformOrder;
  }

  /** Takes an `IkChain`, or the options of one. */
  ikChain(options: IkChainOptions): this {
    const chain = options instanceof IkChainDefinition ? options : new IkChainDefinition(options);
    const links = chain.links.map(({ bone }) => bone);
    this.#checkDescent(chain.effector === links.at(-1) ? links : [...links, chain.effector], chain.name);
    if (chain.controller !== null) this.#skeleton.resolve(chain.controller);
    this.#ikChains.set(chain.name, chain);
    return this;
  }

  closure(closure: DiamondConstraint): this {
    this.#closures.set(checkInstance<DiamondConstraint>(closure, 'closure', DiamondConstraint).name, closure);
    return this;
  }

  inheritance(bone: BoneReference, options: InheritanceOptions): this {
    const {
      source,
      weight = 1,
      translation = false,
      rotation = true,
      inModelSpace = false,
    } = checkKeys(options, 'options', INHERITANCE_KEYS);
    const inheritance = Object.freeze({
      source: this.#skeleton.resolve(source),
      weight: checkNumber(weight, 'weight'),
      translation: checkBoolean(translation, 'translation'),
      rotation: checkBoolean(rotation, 'rotation'),
      inModelSpace: checkBoolean(inModelSpace, 'inModelSpace'),
    });
    if (!translation && !rotation) throw invalidArgument('rotation', 'true when translation is false', rotation);
    return this.#constrain(bone, { inheritance });
  }

  fixedAxis(bone: BoneReference, axis: Vec3Like, keepsAngle = false): this {
    const given = readVec3(axis, 'axis');
    if (given.dot(given) < 1e-8) throw invalidArgument('axis', 'a direction', axis);
    return this.#constrain(bone, { fixedAxis: given.normalize(), keepsAngle: checkBoolean(keepsAngle, 'keepsAngle') });
  }

  springChain(options: SpringChainOptions): this {
    const chain = new SpringChain(options);
    this.#checkDescent(
      chain.joints.map(({ bone }) => bone),
      chain.name,
    );
    if (chain.center !== null) this.#skeleton.resolve(chain.center);
    for (const { bone } of chain.colliders) this.#skeleton.resolve(bone);
    this.#springChains.push(chain);
    return this;
  }

  boneMorph(options: BoneMorphOptions): this {
    const {
      morph,
      addedWeight,
      bone,
      translation = Vec3.ZERO,
      rotation = Quat.IDENTITY,
    } = checkKeys(options, 'options', BONE_MORPH_KEYS);
    this.#boneMorphs.push({
      morph: checkInteger(morph, 'morph', 0, Number.MAX_SAFE_INTEGER),
      addedWeight: addedWeight === undefined ? undefined : checkFunction(addedWeight, 'addedWeight'),
      bone: this.#skeleton.resolve(bone),
      translation: readVec3(translation, 'translation'),
      rotation: readQuat(rotation, 'rotation'),
    });
    return this;
  }

  /** Has constraints and chains run in turn, as MMD does. A bone then inherits only what its source has by its turn. */
  deformOrder(beforePhysics: readonly BoneReference[], afterPhysics: readonly BoneReference[] = []): this {
    const resolve = (bones: readonly BoneReference[], name: string): readonly Bone[] =>
      Object.freeze(checkList(bones, name).map((bone) => this.#skeleton.resolve(bone)));
    const order = {
      beforePhysics: resolve(beforePhysics, 'beforePhysics'),
      afterPhysics: resolve(afterPhysics, 'afterPhysics'),
    };
    const all = [...order.beforePhysics, ...order.afterPhysics];
    if (new Set(all).size < all.length) throw invalidArgument('the deform order', 'of distinct bones', all);
    this.#deformOrder = Object.freeze(order);
    return this;
  }

  /** Drops everything, what the skeleton already had included. */
  clear(): this {
    for (const table of [this.#ikChains, this.#closures, this.#poseConstraints]) table.clear();
    this.#springChains = [];
    this.#boneMorphs = [];
    this.#deformOrder = null;
    return this;
  }

  /** Give the result to `skeleton.setDynamics`. */
  build(): SkeletonDynamics {
    const skeleton = this.#skeleton;
    const closures = [...this.#closures.values()];
    checkClosures(closures, this.#ikChains, skeleton);
    const rootOf = (chain: SpringChain): number => skeleton.resolve(chain.joints[0].bone).index;
    return Object.freeze({
      skeleton,
      ikChains: Object.freeze([...this.#ikChains.values()]),
      closures: Object.freeze(closures),
      poseConstraints: Object.freeze(
        this.#deformOrder === null ? sourcesFirst(this.#poseConstraints) : [...this.#poseConstraints.values()],
      ),
      springChains: Object.freeze(this.#springChains.toSorted((a, b) => rootOf(a) - rootOf(b))),
      boneMorphs: Object.freeze([...this.#boneMorphs]),
      deformOrder: this.#deformOrder,
    });
  }

  #constrain(reference: BoneReference, change: Partial<PoseConstraint>): this {
    const bone = this.#skeleton.resolve(reference);
    const earlier = this.#poseConstraints.get(bone) ?? { bone, inheritance: null, fixedAxis: null, keepsAngle: false };
    this.#poseConstraints.set(bone, Object.freeze({ ...earlier, ...change }));
    return this;
  }

  #checkDescent(names: readonly string[], chain: string): void {
    const bones = names.map((name) => this.#skeleton.resolve(name));
    const stray = bones.findIndex((bone, i) => i > 0 && !isBelow(bone, bones[i - 1]));
    if (stray < 0) return;
    const fault = `${quote(names[stray])} is not below ${quote(names[stray - 1])}`;
    throw new TumbleboneError('INVALID_ARGUMENT', `In chain ${quote(chain)}, ${fault}; list its bones from the root`);
  }
}
