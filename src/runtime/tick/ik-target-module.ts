import { checkBoolean, checkName } from '../../base/checks';
import { copy } from '../../base/math/in-place-vectors';
import { Vec3, type Vec3Like } from '../../base/math/vec3';
import { ExternalTarget } from '../../ik/ik-controls';
import type { ModelInstance } from '../model-instance';
import type { TickModule } from './tick-pipeline';

/** Gives one chain a transient target in world space in every tick. Add it with `addPreIk`. */
export class IkTargetModule implements TickModule {
  readonly #target = new ExternalTarget();
  #isEnabled = true;

  constructor(
    readonly chain: string,
    worldTarget: Vec3Like,
    weight = 1,
  ) {
    checkName(chain, 'chain');
    this.#target.set(worldTarget, weight);
  }

  target(out = new Vec3()): Vec3 {
    return copy(this.#target.point, out);
  }

  weight(): number {
    return this.#target.weight;
  }

  /** The weight stays as it is when left out. */
  setTarget(worldTarget: Vec3Like, weight = this.#target.weight): void {
    this.#target.set(worldTarget, weight);
  }

  isEnabled(): boolean {
    return this.#isEnabled;
  }

  setEnabled(enabled: boolean): void {
    this.#isEnabled = checkBoolean(enabled, 'enabled');
  }

  tick(instance: ModelInstance): void {
    if (this.#isEnabled) instance.getSkeleton().setFrameIkTarget(this.chain, this.#target.point, this.#target.weight);
  }
}
