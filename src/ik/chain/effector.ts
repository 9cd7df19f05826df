import { copy, subtract } from '../../base/math/in-place-vectors';
import { Vec3 } from '../../base/math/vec3';
import type { BoneChain } from './bone-chain';
import type { ChainJoint } from './chain-joint';

const tip = new Vec3();

/** The point of a chain that should touch the target. */
export class Effector {
  /** @internal The distance to the target, as last measured. */
  gap = 0;

  /** @internal */
  constructor(
    /** On the effector bone's own axes. */
    readonly offset: Readonly<Vec3>,
  ) {}

  /** In model space, with the chain's turns so far. */
  position(chain: BoneChain, out = new Vec3()): Vec3 {
    return chain.toModel(chain.end, copy(this.offset, out));
  }

  /** @internal The vector to it from a joint's pivot, in that joint's parent's space. */
  arm(chain: BoneChain, joint: ChainJoint, out: Vec3): Vec3 {
    return chain.descendantToArm(joint, chain.end, copy(this.offset, out));
  }

  /** @internal */
  measure(chain: BoneChain, target: Vec3): this {
    const { x, y, z } = subtract(this.position(chain, tip), target, tip);
    this.gap = Math.sqrt(x * x + y * y + z * z);
    return this;
  }
}
