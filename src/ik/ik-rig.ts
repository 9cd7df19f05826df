import type { Bone } from '../model/skeleton';
import type { SkeletonDynamics } from '../model/skeleton-dynamics';
import type { SkeletonPose } from '../model/skeleton-pose';
import { BoundDynamics } from './bound-dynamics';
import { IkChain } from './ik-chain';
import type { ChainControl } from './ik-controls';
import { PoseLayer } from './pose-layer';
import { Stage } from './stage';

export function hasDynamics({ ikChains, poseConstraints, springChains }: SkeletonDynamics): boolean {
  return ikChains.length + poseConstraints.length + springChains.length > 0;
}

/** Everything procedural on one instance, in the order in which it runs. */
export class IkRig {
  readonly stage: Stage;
  readonly layer: PoseLayer;
  #dynamics: BoundDynamics;

  constructor(pose: SkeletonPose, facing: 1 | -1) {
    this.stage = new Stage(pose, facing);
    this.layer = new PoseLayer(this.stage);
    this.#dynamics = new BoundDynamics(pose.skeleton.getDynamics(), this.stage);
  }

  /** Null if there is no such chain. */
  controlOf(name: string): ChainControl | null {
    for (const { control } of this.#currentDynamics().allChains) if (control.name === name) return control;
    return this.layer.get(name) instanceof IkChain ? this.stage.controls.of(name) : null;
  }

  /** Drops what lasts for one tick: transient targets, results and the corrections themselves. */
  beginTick(deltaSeconds: number): void {
    const { stage } = this;
    stage.advance(deltaSeconds);
    for (const control of stage.controls.all) control.transient.isSet = control.isSolved = false;
    stage.edits.undo();
    this.layer.advanceFades();
  }

  /** Modifiers come first, since one that turned the spine afterwards would pull the hands off their targets. */
  solve(withSprings = true): void {
    const dynamics = this.#currentDynamics();
    this.stage.beginEdits();
    try {
      this.layer.run();
      dynamics.solve();
      if (withSprings) dynamics.swing();
    } finally {
      this.stage.edits.finish();
    }
  }

  /** Of all that is procedural, only spring bones go on while physics drives some bones. */
  followPhysics(driven: readonly { readonly bone: Bone }[]): void {
    const dynamics = this.#currentDynamics();
    if (dynamics.definition.springChains.length === 0) return;
    this.stage.beginEdits();
    dynamics.swingBelow(driven);
    this.stage.edits.finish();
  }

  resetSprings(): void {
    this.#dynamics.resetSprings();
  }

  #currentDynamics(): BoundDynamics {
    const definition = this.stage.pose.skeleton.getDynamics();
    if (definition !== this.#dynamics.definition) this.#dynamics = new BoundDynamics(definition, this.stage);
    return this.#dynamics;
  }
}
