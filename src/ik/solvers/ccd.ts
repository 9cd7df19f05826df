import { Vec3 } from '../../base/vec3';
import type { BoneChain } from '../chain/bone-chain';
import type { ChainJoint } from '../chain/chain-joint';
import type { Effector } from '../chain/effector';
import { copy, subtract } from '../math/vectors';
import { IterativeSolver } from './iterative-solver';

/** As shares of the gap: a sweep that gains less than the first has all but stuck, and less than the second, stopped. */
const SLOW = 1e-3;
const STILL = 1e-12;

/** The target in base space. */
const goal = new Vec3();
const [tip, arm] = [new Vec3(), new Vec3()];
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
    // `ChainJoint.lower`, written out so that the point stays in registers.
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
 * `align` and `lift` in one, for a link that nothing holds back: its arm ends up along the target's, so it need not be
 * rotated again. Returns false, and changes nothing, if an arm has no length or they are opposed.
 */
function alignFreely({ translation, rotation: q, scale, point: to }: ChainJoint): boolean {
  let x = tip.x * scale.x;
  let y = tip.y * scale.y;
  let z = tip.z * scale.z;
  const armSquared = x * x + y * y + z * z;
  const toSquared = to.x * to.x + to.y * to.y + to.z * to.z;
  // The division does not depend on the link below, so the processor need not wait for it.
  const stretch = Math.sqrt(armSquared * (1 / toSquared));
  const tx = 2 * (q.y * z - q.z * y);
  const ty = 2 * (q.z * x - q.x * z);
  const tz = 2 * (q.x * y - q.y * x);
  x += q.y * tz - q.z * ty + q.w * tx;
  y += q.z * tx - q.x * tz + q.w * ty;
  z += q.x * ty - q.y * tx + q.w * tz;

  const w = stretch * toSquared + x * to.x + y * to.y + z * to.z;
  if (!(w > 1e-9 * (armSquared + toSquared) && w < Infinity)) return false;
  const ax = y * to.z - z * to.y;
  const ay = z * to.x - x * to.z;
  const az = x * to.y - y * to.x;
  const qx = w * q.x + ax * q.w + ay * q.z - az * q.y;
  const qy = w * q.y + ay * q.w + az * q.x - ax * q.z;
  const qz = w * q.z + az * q.w + ax * q.y - ay * q.x;
  const qw = w * q.w - ax * q.x - ay * q.y - az * q.z;
  const unit = 1 / Math.sqrt(qx * qx + qy * qy + qz * qz + qw * qw);
  q.set(qx * unit, qy * unit, qz * unit, qw * unit);
  tip.set(translation.x + to.x * stretch, translation.y + to.y * stretch, translation.z + to.z * stretch);
  return true;
}

/**
 * Turns each link, tip first, to point the effector at the target. A link's turn does not move the spaces above it, so
 * the target is carried down once and the effector up once, and a sweep is linear in the chain's length.
 */
function sweep(chain: BoneChain, effector: Effector, target: Vec3): void {
  const { links } = chain;
  const last = links[links.length - 1];
  carryTargetDown(chain, last);
  copy(lastTip, tip);
  for (let joint: ChainJoint | null = last; joint !== null; joint = joint.parent) {
    if (joint.isLink) {
      if (joint.limits.length === 0 && joint.maxStep >= Math.PI && alignFreely(joint)) continue;
      joint.align(joint.liftVector(copy(tip, arm)), joint.point);
    }
    joint.lift(tip);
  }
  const { x, y, z } = subtract(chain.baseToModel(tip), target, tip);
  effector.gap = Math.sqrt(x * x + y * y + z * z);
}

/** Cyclic coordinate descent. */
export class CcdSolver extends IterativeSolver {
  readonly method = 'ccd';

  protected iterate(chain: BoneChain, effector: Effector, target: Vec3, iterations: number): boolean {
    chain.modelToBase(copy(target, goal));
    copy(effector.offset, lastTip);
    for (let joint = chain.end; !joint.isLink; joint = joint.parent as ChainJoint) joint.lift(lastTip);
    let gain = Infinity;
    for (let i = 0; i < iterations && Math.abs(gain) > STILL * effector.gap; i++) {
      const before = effector.gap;
      sweep(chain, effector, target);
      if (effector.gap <= this.tolerance) return false;
      if (i > 0) gain = before - effector.gap;
    }
    return gain < SLOW * effector.gap;
  }
}
