import type { SkeletonDynamics } from '../model/dynamics/skeleton-dynamics';
import type { SkeletonPose } from '../model/skeleton-pose';
import { applyBoneMorphs } from './dynamics/bone-morphs';
import { BoundDynamics } from './dynamics/bound-dynamics';
import type { DrivenBones } from './dynamics/deform-schedule';
import { IkChain } from './ik-chain';
import { IkContext } from './ik-context';
import type { ChainControl } from './ik-controls';
import { PoseLayer } from './modifiers/pose-layer';

export function hasDynamics({ ikChains, poseConstraints, springChains, boneMorphs }: SkeletonDynamics): boolean {
  return ikChains.length + poseConstraints.length + springChains.length + boneMorphs.length > 0;
}

/** Everything procedural on one instance, in the order in which it runs. */
export class IkRig {
  readonly context: IkContext;
  readonly layer: PoseLayer;
  #dynamics: BoundDynamics;
  #isBareSample = true;

  constructor(pose: SkeletonPose, facing: 1 | -1) {
    this.context = new IkContext(pose, facing);
    this.layer = new PoseLayer(this.context);
    this.#dynamics = new BoundDynamics(pose.skeleton.getDynamics(), this.context);
  }

  /** Null if there is no such chain. */
  controlOf(name: string): ChainControl | null {
    for (const { control } of this.#currentDynamics().allChains) if (control.name === name) return control;
    return this.layer.get(name) instanceof IkChain ? this.context.controls.of(name) : null;
  }

  /** Drops what lasts for one tick: transient targets, results and the corrections themselves. */
  beginTick(deltaSeconds: number): void {
    const { context } = this;
    context.advance(deltaSeconds);
    for (const control of context.controls.all) control.transient.isSet = control.isSolved = false;
    context.edits.undo();
    this.layer.advanceFades();
  }

  /** Modifiers come first, since one that turned the spine afterwards would pull the hands off their targets. */
  solve(withSprings = true): void {
    const dynamics = this.#currentDynamics();
    this.#isBareSample = false;
    this.context.beginEdits();
    try {
      applyBoneMorphs(this.context.edits, dynamics.definition.boneMorphs, 1);
      this.layer.run();
      dynamics.solve();
      if (withSprings) dynamics.swing();
    } finally {
      this.context.edits.finish();
    }
  }

  /** For when the pose is being set anew. */
  forgetEdits(): void {
    this.context.edits.forgetAll();
    this.#isBareSample = true;
  }

  /** A skeleton with a deform order is not in its pose until that has run: a sample alone leaves its legs straight. */
  catchUp(): void {
    if (this.#isBareSample && this.#currentDynamics().schedule !== null) this.solve(false);
  }

  /** Runs the steps of a deform order that come after physics, or that copy a driven bone. It may be called again. */
  followBones(driven: DrivenBones): void {
    const { schedule } = this.#currentDynamics();
    this.#isBareSample = false;
    if (!schedule?.hasFollowers(driven)) return;
    this.context.beginEdits();
    schedule.follow(driven);
    this.context.edits.finish();
  }

  /** All that goes on while physics drives some bones: `followBones`, and spring bones. */
  followPhysics(driven: DrivenBones): void {
    this.followBones(driven);
    const dynamics = this.#currentDynamics();
    if (dynamics.definition.springChains.length === 0) return;
    this.context.beginEdits();
    dynamics.swingBelow(driven);
    this.context.edits.finish();
  }

  resetSprings(): void {
    this.#dynamics.resetSprings();
  }

  #currentDynamics(): BoundDynamics {
    const definition = this.context.pose.skeleton.getDynamics();
    if (definition !== this.#dynamics.definition) this.#dynamics = new BoundDynamics(definition, this.context);
    return this.#dynamics;
  }
}
