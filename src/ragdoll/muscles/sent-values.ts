import type { Frame } from '../../base/math/frame';
import type { Quat } from '../../base/math/quat';

const now = new Float64Array(12);

/** What an engine was last told of a joint. Telling it again would wake the bodies, and a still pose would never sleep. */
export class SentValues {
  readonly #values = new Float64Array(now.length).fill(Number.NaN);

  forget(): void {
    this.#values[0] = Number.NaN;
  }

  /** Returns whether they differ from the last. */
  update({ position, rotation }: Frame, rest: Quat, strength: { readonly value: number }): boolean {
    now[0] = position.x;
    now[1] = position.y;
    now[2] = position.z;
    now[3] = strength.value;
    rotation.writeTo(now, 4);
    rest.writeTo(now, 8);
    for (let i = 0; i < now.length; i++) {
      if (Math.abs(now[i] - this.#values[i]) < 1e-7) continue;
      this.#values.set(now);
      return true;
    }
    return false;
  }
}
