import { invertMatrix, MATRIX_SIZE, ROTATION, TRS_SIZE } from '../../base/matrix';
import { Vec3 } from '../../base/vec3';
import type { IkChainDefinition } from '../../model/ik-chain-definition';
import type { Bone } from '../../model/skeleton';
import { SkeletonPose } from '../../model/skeleton-pose';
import type { ChainControl } from '../ik-controls';
import { type IkTarget, resolveTarget } from '../ik-targets';
import { add, copy, holdAtLength, mix, subtract, transformPoint, transformVector } from '../math/vectors';
import { ModelSpace } from '../model-space';
import type { ModifierPose } from '../modifier-pose';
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

const [base, point] = [new Vec3(), new Vec3()];

/** From the chain's base to its tip in the default pose, on the controller's axes. */
function restDirection({ links, end, pose }: BoneChain, offset: Vec3, controller: Bone): Vec3 {
  const rest = new SkeletonPose(pose.skeleton);
  const inverse = new Float64Array(MATRIX_SIZE);
  invertMatrix(rest.world, controller.index * MATRIX_SIZE, inverse, 0);
  const tip = transformPoint(rest.world, end.bone.index * MATRIX_SIZE, copy(offset, new Vec3()));
  return transformVector(inverse, 0, tip.sub(rest.worldPosition(links[0].bone)));
}

/** An IK chain on one instance. */
export class BoundChain {
  readonly effector: Effector;
  /** In model space, as `prepare` found it. */
  readonly target = new Vec3();
  readonly #animatedTip = new Vec3();
  readonly #constraints: ChainConstraints;
  readonly #direction: Vec3 | null;

  private constructor(
    private readonly source: SolvableChain,
    readonly bones: BoneChain,
    private readonly controller: Bone | null,
    readonly control: ChainControl,
  ) {
    const { effectorOffset, constraints, links, maxRotationStep, targetMode } = source.definition;
    this.effector = new Effector(effectorOffset);
    this.#constraints = new ChainConstraints(bones, constraints, links);
    this.#direction =
      targetMode === 'DIRECTION' && controller ? restDirection(bones, effectorOffset, controller) : null;
    for (const link of bones.links) link.maxStep = maxRotationStep;
  }

  /** Null if the skeleton lacks one of the chain's bones, or has them in another order. */
  static bind(source: SolvableChain, pose: ModifierPose): BoundChain | null {
    const { links, effector, controller } = source.definition;
    const names = links.map(({ bone }) => bone);
    const bones = BoneChain.reaching(pose, names, effector);
    const controllerBone = controller === null ? null : pose.skeleton.bone(controller);
    if (bones === null || (controller !== null && controllerBone === null)) return null;
    return new BoundChain(source, bones, controllerBone, pose.stage.controls.of(pose.id));
  }

  /** Returns false if it is switched off or has no target, and so has left the pose alone. */
  run(): boolean {
    if (!(this.bones.pose.stage.controls.isEnabled(this.control) && this.prepare())) return false;
    this.solve(this.target);
    this.commit();
    return true;
  }

  /** Loads the pose and finds the target. Returns false if there is none, and then the animated tip stands in. */
  prepare(): boolean {
    const { bones } = this;
    bones.reset();
    const isAimed = this.#findTarget();
    if (!isAimed) copy(this.#animatedTip, this.target);
    if (this.source.definition.replaceAuthoredRotation)
      for (const link of bones.links) link.load(bones.pose.skeleton.restPose);
    this.#constraints.measureSegments(this.effector.offset);
    return isAimed;
  }

  solve(target: Vec3): void {
    this.source.solver.solve(this.bones, this.effector, target, this.#constraints);
  }

  /** Writes the solution to the pose, and reports how near it came. */
  commit(): void {
    const { control } = this;
    const { tolerance, replaceAuthoredRotation } = this.source.definition;
    if (replaceAuthoredRotation) this.#discardAuthoredPlacement();
    this.bones.apply();
    control.residual = this.effector.measure(this.bones, this.target).gap;
    // The two-bone solver stops exactly the default tolerance short of a full stretch.
    control.satisfied = control.residual <= tolerance * (1 + 1e-6);
    control.isSolved = true;
  }

  #findTarget(): boolean {
    const hasOwn = this.#findOwnTarget();
    const external = this.control.activeTarget();
    if (external === null) return hasOwn;
    ModelSpace.DEFAULT.enter(this.bones.pose.stage.placement, copy(external.point, point));
    mix(hasOwn ? this.target : this.#animatedTip, point, external, this.target);
    return true;
  }

  #findOwnTarget(): boolean {
    const { bones, controller, target } = this;
    const { pose } = bones;
    const tip = this.effector.position(bones, this.#animatedTip);
    if (this.source.target !== null) return resolveTarget(this.source.target, pose, tip, target);
    if (controller === null) return false;
    if (this.#direction === null || this.control.activeTarget() !== null) pose.position(controller, target);
    else {
      transformVector(pose.stage.pose.world, pose.stage.edits.place(controller), copy(this.#direction, target));
      holdAtLength(add(target, bones.joint(0, base), target), base, subtract(tip, base, point));
    }
    return true;
  }

  /** Takes the links' translations and scales back to the default pose; their rotations follow in `apply`. */
  #discardAuthoredPlacement(): void {
    const { pose, links } = this.bones;
    const { local } = pose.stage.pose;
    for (const { bone } of links) {
      if (!pose.canWrite(bone)) continue;
      const at = pose.stage.edits.edit(bone);
      for (let i = at; i < at + TRS_SIZE; i++) {
        const isRotation = i >= at + ROTATION && i < at + ROTATION + 4;
        if (!isRotation) local[i] += (pose.skeleton.restPose[i] - local[i]) * pose.weight;
      }
    }
  }
}
