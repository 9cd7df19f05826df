import { checkBoolean } from '../base/checks';
import type { Vec3Like } from '../base/math/vec3';
import { type ChainControl, ExternalTarget, type IkSolveResult } from '../ik/ik-controls';
import { hasDynamics, IkRig } from '../ik/ik-rig';
import type { Model } from '../model/model';
import type { Bone, LocalTransform } from '../model/skeleton';
import { SkeletonPose } from '../model/skeleton-pose';

/** Takes the targets of chains that do not exist, so that they are checked all the same. */
const DISCARDED_TARGET = new ExternalTarget();

/**
 * The IK side of an instance's pose. A chain is one of the skeleton's dynamics, or an `IkChain` in the pose layer,
 * under its id. The setters return false if there is no such chain.
 */
export class IkSkeleton extends SkeletonPose {
  readonly #facing: 1 | -1;
  /** Made when first needed, since most instances have no IK. */
  #rig: IkRig | null = null;

  /** @internal */
  constructor(model: Model) {
    super(model);
    this.#facing = model.getData()?.facing ?? -1;
  }

  /** A lasting target in world space. `weight` moves it there from the chain's own target; it is not a strength. */
  setIkTarget(chain: string, worldTarget: Vec3Like, weight = 1): boolean {
    const control = this.#control(chain);
    (control?.persistent ?? DISCARDED_TARGET).set(worldTarget, weight);
    return control !== null;
  }

  /** Returns whether the chain had one. */
  clearIkTarget(chain: string): boolean {
    const target = this.#rig?.context.controls.find(chain)?.persistent;
    if (!target?.isSet) return false;
    target.isSet = false;
    return true;
  }

  clearIkTargets(): void {
    for (const { persistent } of this.#controls()) persistent.isSet = false;
  }

  /** A target for this tick only, which beats a lasting one. Set it from a module that runs before IK. */
  setFrameIkTarget(chain: string, worldTarget: Vec3Like, weight = 1): boolean {
    const control = this.#control(chain);
    (control?.transient ?? DISCARDED_TARGET).set(worldTarget, weight);
    return control !== null;
  }

  clearFrameIkTargets(): void {
    for (const { transient } of this.#controls()) transient.isSet = false;
  }

  /** A switch in the animation beats this one for as long as it plays. */
  setIkEnabled(chain: string, enabled: boolean): boolean {
    checkBoolean(enabled, 'enabled');
    const control = this.#control(chain);
    if (control !== null) control.enabled = enabled;
    return control !== null;
  }

  isIkEnabled(chain: string): boolean {
    const control = this.#control(chain);
    return control !== null && this.ikRig().context.controls.isEnabled(control);
  }

  /** Undoes `setIkEnabled`. Returns whether there was anything to undo. */
  clearIkEnabled(chain: string): boolean {
    const control = this.#rig?.context.controls.find(chain);
    if (!control || control.enabled === null) return false;
    control.enabled = null;
    return true;
  }

  resetIkEnabled(): void {
    for (const control of this.#controls()) control.enabled = null;
  }

  /** How the chains and closures fared in the last tick. Those that were switched off or had no target are absent. */
  ikSolveResults(): Map<string, IkSolveResult> {
    return this.#rig?.context.controls.results() ?? new Map();
  }

  /** Snaps the skeleton's spring bones to the pose in the next tick, as after a teleport. */
  resetSprings(): void {
    this.#rig?.resetSprings();
  }

  override reset(): void {
    super.reset();
    this.#rig?.forgetEdits();
  }

  override setLocal(bone: Bone | string, transform: LocalTransform): void {
    super.setLocal(bone, transform);
    this.#rig?.context.edits.forget(this.skeleton.resolve(bone));
  }

  /** @internal */
  ikRig(): IkRig {
    this.#rig ??= new IkRig(this, this.#facing);
    return this.#rig;
  }

  /** @internal Null while there is nothing procedural to do. */
  activeIkRig(): IkRig | null {
    return this.#rig ?? (hasDynamics(this.skeleton.getDynamics()) ? this.ikRig() : null);
  }

  #control(chain: string): ChainControl | null {
    return this.activeIkRig()?.controlOf(chain) ?? null;
  }

  #controls(): readonly ChainControl[] {
    return this.#rig?.context.controls.all ?? [];
  }
}
