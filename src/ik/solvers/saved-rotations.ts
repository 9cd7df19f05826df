import { Quat } from '../../base/math/quat';
import type { BoneChain } from '../chain/bone-chain';

/** A copy of a chain's rotations, so that a solver can take a step back. */
export class SavedRotations {
  #values = new Float64Array(0);

  save({ links }: BoneChain): void {
    if (this.#values.length < 4 * links.length) this.#values = new Float64Array(4 * links.length);
    for (let i = 0; i < links.length; i++) links[i].rotation.writeTo(this.#values, 4 * i);
  }

  restore({ links }: BoneChain): void {
    for (let i = 0; i < links.length; i++) Quat.fromArray(this.#values, 4 * i, links[i].rotation);
  }
}
