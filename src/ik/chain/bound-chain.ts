import {
  add,
  copy,
  holdAtLength,
  mix,
  subtract,
  transformPoint,
  transformVector,
} from '../../base/math/in-place-vectors';
import { invertMatrix, MATRIX_SIZE, ROTATION, TRS_SIZE } from '../../base/math/matrix';
import { Vec3 } from '../../base/math/vec3';
import type { IkChainDefinition } from '../../model/dynamics/ik-chain-definition';
import type { Bone, Skeleton } from '../../model/skeleton';
import { SkeletonPose } from '../../model/skeleton-pose';
import type { ChainControl } from '../ik-controls';
import { type IkTarget, resolveTarget } from '../ik-targets';
import { ModelSpace } from '../model-space';
import type { ModifierPose } from '../modifiers/modifier-pose';
import { IterativeSolver } from '../solvers/iterative-solver';
import type { IkSolver } from '../solvers/solver';
import { BoneChain } from './bone-chain';
import { ChainConstraints } from './chain-constraints';
import { Effector } from './effector';

/** A definition with the code that solves it. */
export interface SolvableChain {
  readonly definition: IkChainDefinition;
  readonly solver: IkSolver;
  readonly target: IkTarget | null;
}

const base = new Vec3();
const tip = new Vec3();
const point = new Vec3();

/** From the chain's base to its tip in the default pose, on the controller's axes. */
function restDirection({ links, end, pose }: BoneChain, offset: Vec3, controller: Bone): Vec3 {
  const rest = new SkeletonPose(pose.skeleton);
  const inverse = new Float64Array(MATRIX_SIZE);
  invertMatrix(rest.world, controller.index * MATRIX_SIZE, inverse, 0);
  const tip = transformPoint(rest.world, end.bone.index * MATRIX_SIZE, copy(offset, new Vec3()));
  return transformVector(inverse, 0, tip.sub(rest.worldPosition(links[0].bone)));
}

/** What a solve works in. Nothing in it outlasts one, so a skeleton's instances share it, and it stays in the cache. */
interface Workspace {
  readonly bones: BoneChain;
  readonly effector: Effector;
  readonly constraints: ChainConstraints;
  readonly controller: Bone | null;
  /** In DIRECTION mode, the default pose's direction on the controller's axes. */
  readonly direction: Vec3 | null;
  /** In model space. */
  readonly target: Vec3;
}

const workspaces = new WeakMap<IkChainDefinition, WeakMap<Skeleton, Workspace>>();

function makeWorkspace(definition: IkChainDefinition, pose: ModifierPose): Workspace | null {
  const { links, effectorOffset, targetMode } = definition;
  const names = links.map(({ bone }) => bone);
  const bones = BoneChain.reaching(pose, names, definition.effector);
  const controller = definition.controller === null ? null : pose.skeleton.bone(definition.controller);
  if (bones === null || (definition.controller !== null && controller === null)) return null;
  for (const link of bones.links) link.maxStep = definition.maxRotationStep;
  return {
    bones,
    effector: new Effector(effectorOffset),
    constraints: new ChainConstraints(bones, definition.constraints, links),
    controller,
    direction: targetMode === 'DIRECTION' && controller ? restDirection(bones, effectorOffset, controller) : null,
    target: new Vec3(),
  };
}

/** An IK chain on one instance. */
export class BoundChain {
  readonly bones: BoneChain;
  readonly effector: Effector;
  /** In model space, as `prepare` found it. */
  readonly target: Vec3;
  readonly control: ChainControl;

  private constructor(
    private readonly source: SolvableChain,
    private readonly workspace: Workspace,
    readonly pose: ModifierPose,
  ) {
    this.bones = workspace.bones;
    this.effector = workspace.effector;
    this.target = workspace.target;
    this.control = pose.context.controls.of(pose.id);
  }

  /** Null if the skeleton lacks one of the chain's bones, or has them in another order. */
  static bind(source: SolvableChain, pose: ModifierPose): BoundChain | null {
    const { definition } = source;
    const bySkeleton = workspaces.get(definition) ?? new WeakMap<Skeleton, Workspace>();
    const workspace = bySkeleton.get(pose.skeleton) ?? makeWorkspace(definition, pose);
    if (workspace === null) return null;
    workspaces.set(definition, bySkeleton.set(pose.skeleton, workspace));
    return new BoundChain(source, workspace, pose);
  }

  /** Returns false if it is switched off or has no target, and so has left the pose alone. */
  run(): boolean {
    if (!(this.pose.context.controls.isEnabled(this.control) && this.prepare())) return false;
    this.solve(this.target);
    // These solvers leave the gap measured.
    if (!(this.source.solver instanceof IterativeSolver)) this.effector.measure(this.bones, this.target);
    this.commit();
    return true;
  }

  /** Loads the pose and finds the target. Returns false if there is none, and then the animated tip stands in. */
  prepare(): boolean {
    const { bones } = this;
    const isAimed = this.#findTarget();
    bones.pose = this.pose;
    bones.reset();
    if (this.source.definition.replaceAuthoredRotation) {
      for (const link of bones.links) link.load(bones.pose.skeleton.restPose);
    }
    this.workspace.constraints.measureSegments(this.effector.offset);
    return isAimed;
  }

  solve(target: Vec3): void {
    this.source.solver.solve(this.bones, this.effector, target, this.workspace.constraints);
  }

  /** Writes the solution to the pose, and reports the gap that the effector last measured. */
  commit(): void {
    const { control } = this;
    const { tolerance, replaceAuthoredRotation } = this.source.definition;
    if (replaceAuthoredRotation) this.#discardAuthoredPlacement();
    this.bones.apply();
    control.residual = this.effector.gap;
    // The two-bone solver stops exactly the default tolerance short of a full stretch.
    control.satisfied = control.residual <= tolerance * (1 + 1e-6);
    control.isSolved = true;
  }

  #findTarget(): boolean {
    const external = this.control.activeTarget();
    if (external?.weight === 1) {
      ModelSpace.DEFAULT.enter(this.pose.context.placement, copy(external.point, this.target));
      return true;
    }
    const hasOwn = this.#findOwnTarget();
    if (!hasOwn) this.#findAnimatedTip(this.target);
    if (external === null) return hasOwn;
    ModelSpace.DEFAULT.enter(this.pose.context.placement, copy(external.point, point));
    mix(this.target, point, external, this.target);
    return true;
  }

  #findAnimatedTip(out: Vec3): Vec3 {
    return this.pose.pointOnBone(this.bones.end.bone, this.effector.offset, out);
  }

  #findOwnTarget(): boolean {
    const { pose, target } = this;
    const { controller, direction } = this.workspace;
    if (this.source.target !== null) return resolveTarget(this.source.target, pose, this.#findAnimatedTip(tip), target);
    if (controller === null) return false;
    if (direction === null || this.control.activeTarget() !== null) pose.position(controller, target);
    else {
      pose.position(this.bones.links[0].bone, base);
      transformVector(pose.context.pose.world, pose.context.edits.ensureWorld(controller), copy(direction, target));
      holdAtLength(add(target, base, target), base, subtract(this.#findAnimatedTip(tip), base, point));
    }
    return true;
  }

  /** Takes the links' translations and scales back to the default pose; their rotations follow in `apply`. */
  #discardAuthoredPlacement(): void {
    const { pose, links } = this.bones;
    const { local } = pose.context.pose;
    for (const { bone } of links) {
      if (!pose.canWrite(bone)) continue;
      const at = pose.context.edits.edit(bone);
      for (let i = at; i < at + TRS_SIZE; i++) {
        const isRotation = i >= at + ROTATION && i < at + ROTATION + 4;
        if (!isRotation) local[i] += (pose.skeleton.restPose[i] - local[i]) * pose.weight;
      }
    }
  }
}
