import type { IkRig } from '../ik/ik-rig';
import type { SkeletonDynamics } from '../model/dynamics/skeleton-dynamics';

/** Remembers all that a rig's result depends on besides the pose. */
export class IkInputs {
  readonly #previous: number[] = [];
  #dynamics: SkeletonDynamics | null = null;
  #count = 0;
  #hasChanged = false;

  /** Whether any of it differs from the last call. A modifier may read anything, so each tick is a change to it. */
  haveChanged({ context, layer }: IkRig): boolean {
    const dynamics = context.pose.skeleton.getDynamics();
    this.#hasChanged = dynamics !== this.#dynamics;
    this.#dynamics = dynamics;
    this.#count = 0;

    this.#compare(layer.isEmpty() ? -1 : context.tick);
    const { position, rotation, scale } = context.placement.read(context.entity);
    this.#compare(position.x, position.y, position.z, scale);
    this.#compare(rotation.x, rotation.y, rotation.z, rotation.w);
    const { morphWeights } = context.pose;
    for (const { morph, addedWeight } of dynamics.boneMorphs) {
      this.#compare(morphWeights[morph] + (addedWeight?.(morphWeights) ?? 0));
    }
    for (const control of context.controls.all) {
      const target = control.activeTarget();
      this.#compare(Number(context.controls.isEnabled(control)), target?.weight ?? -1);
      if (target !== null) this.#compare(target.point.x, target.point.y, target.point.z);
    }
    return this.#hasChanged;
  }

  #compare(...values: number[]): void {
    for (const value of values) {
      this.#hasChanged ||= this.#previous[this.#count] !== value;
      this.#previous[this.#count++] = value;
    }
  }
}
