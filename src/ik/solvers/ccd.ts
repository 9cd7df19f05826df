import { copy, subtract } from '../../base/math/in-place-vectors';
import { Vec3 } from '../../base/math/vec3';
import type { BoneChain } from '../chain/bone-chain';
import type { ChainJoint } from '../chain/chain-joint';
import type { Effector } from '../chain/effector';
import { IterativeSolver } from './iterative-solver';

/** As shares of the gap: a sweep that gains less than the first has all but stuck, and less than the second, stopped. */
const SLOW = 1e-3;
const STILL = 1e-12;

/** The target in base space. */
const goal = new Vec3();
const tip = new Vec3();
/** The effector in the last link's own space, where no turn moves it. */
const lastTip = new Vec3();

/** Leaves in each joint's `point` the vector from its pivot to the target, in its parent's space. */
function carryTargetDown({ joints }: BoneChain, last: ChainJoint): void {
  let { x, y, z } = goal;
  for (let i = 0; ; i++) {
    const { translation, rotation: q, scale, point } = joints[i];
    point.x = x -= translation.x;
    point.y = y -= translation.y;
    point.z = z -= translation.z;
    if (joints[i] === last) return;
    // `ChainJoint.pointFromParent`, written out so that the point stays in registers.
    const tx = 2 * (q.y * z - q.z * y);
    const ty = 2 * (q.z * x - q.x * z);
    const tz = 2 * (q.x * y - q.y * x);
    x += q.y * tz - q.z * ty - q.w * tx;
    y += q.z * tx - q.x * tz - q.w * ty;
    z += q.x * ty - q.y * tx - q.w * tz;
    if (scale.x !== 1) x = scale.x === 0 ? 0 : x / scale.x;
    if (scale.y !== 1) y = scale.y === 0 ? 0 : y / scale.y;
    if (scale.z !== 1) z = scale.z === 0 ? 0 : z / scale.z;
  }
}

/**
 * Turns each link, tip first, to point the effector at the target, and leaves the effector in `tip`, in base space. A
 * link's turn does not move the spaces above it, so a sweep is linear in the chain's length. This is `align` and
 * `pointToParent` written out: a free link's arm ends up along the target's, so it need not be rotated again.
 */
function carryEffectorUp(last: ChainJoint): void {
  let { x, y, z } = lastTip;
  for (let joint: ChainJoint | null = last; joint !== null; joint = joint.parent) {
    const { translation, rotation: q, scale, point: to } = joint;
    const sx = x * scale.x;
    const sy = y * scale.y;
    const sz = z * scale.z;
    const armSquared = sx * sx + sy * sy + sz * sz;
    const toSquared = to.x * to.x + to.y * to.y + to.z * to.z;
    const stretch = Math.sqrt(armSquared * (1 / toSquared));
    const tx = 2 * (q.y * sz - q.z * sy);
    const ty = 2 * (q.z * sx - q.x * sz);
    const tz = 2 * (q.x * sy - q.y * sx);
    const armX = sx + q.y * tz - q.z * ty + q.w * tx;
    const armY = sy + q.z * tx - q.x * tz + q.w * ty;
    const armZ = sz + q.x * ty - q.y * tx + q.w * tz;
    const w = stretch * toSquared + armX * to.x + armY * to.y + armZ * to.z;

    const isFree = joint.isLink && joint.limits.length === 0 && joint.maxStep >= Math.PI;
    // Arms that are opposed, or have no length, also need the general way.
    if (!(isFree && w > 1e-9 * (armSquared + toSquared) && w < Infinity)) {
      if (joint.isLink) joint.align(tip.set(armX, armY, armZ), to);
      ({ x, y, z } = joint.pointToParent(tip.set(x, y, z)));
      continue;
    }
    const ax = armY * to.z - armZ * to.y;
    const ay = armZ * to.x - armX * to.z;
    const az = armX * to.y - armY * to.x;
    const qx = w * q.x + ax * q.w + ay * q.z - az * q.y;
    const qy = w * q.y + ay * q.w + az * q.x - ax * q.z;
    const qz = w * q.z + az * q.w + ax * q.y - ay * q.x;
    const qw = w * q.w - ax * q.x - ay * q.y - az * q.z;
    const unit = 1 / Math.sqrt(qx * qx + qy * qy + qz * qz + qw * qw);
    x = translation.x + to.x * stretch;
    y = translation.y + to.y * stretch;
    z = translation.z + to.z * stretch;
    q.set(qx * unit, qy * unit, qz * unit, qw * unit);
  }
  tip.set(x, y, z);
}

function sweep(chain: BoneChain, effector: Effector, target: Vec3): void {
  const last = chain.links[chain.links.length - 1];
  carryTargetDown(chain, last);
  carryEffectorUp(last);
  const { x, y, z } = subtract(chain.baseToModel(tip), target, tip);
  effector.gap = Math.sqrt(x * x + y * y + z * z);
}

/** Cyclic coordinate descent. */
export class CcdSolver extends IterativeSolver {
  readonly method = 'ccd';

  protected iterate(chain: BoneChain, effector: Effector, target: Vec3, iterations: number): boolean {
    chain.modelToBase(copy(target, goal));
    copy(effector.offset, lastTip);
    for (let joint = chain.end; !joint.isLink; joint = joint.parent as ChainJoint) joint.pointToParent(lastTip);
    let gain = Infinity;
    for (let i = 0; i < iterations && Math.abs(gain) > STILL * effector.gap; i++) {
      const before = effector.gap;
      sweep(chain, effector, target);
      if (effector.gap <= this.enough) return false;
      if (i > 0) gain = before - effector.gap;
    }
    return gain < SLOW * effector.gap;
  }
}
