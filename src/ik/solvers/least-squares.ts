/**
 * Damped least squares: the smallest turns of all links together that close the gap, to first order. The damping
 * grows with the gap (Sugihara, 2011), which keeps it steady when the target is out of reach.
 */

import { toRotationVector } from '../../base/math/in-place-rotations';
import { copy, cross, normalize, reject, subtract } from '../../base/math/in-place-vectors';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import type { BoneChain } from '../chain/bone-chain';
import type { ChainJoint } from '../chain/chain-joint';
import type { Effector } from '../chain/effector';
import { SavedRotations } from './saved-rotations';

/** A way in which a link can turn, in its parent's space, and how that moves the effector, in base space. */
interface DegreeOfFreedom {
  readonly axis: Vec3;
  readonly motion: Vec3;
}

const FREEDOMS_PER_LINK = 3;
/** A step that a limit cuts short is planned again without that freedom, at most this often. */
const REPLANS = 3;
const FIRST_DAMPING = 0.1;
/** A step that closes less than this share of the gap counts as a failure, and a few of those end the search. */
const MIN_GAIN = 0.005;
const HOPELESS_DAMPING = 10;

const freedoms: DegreeOfFreedom[] = [];
const before = new SavedRotations();
const best = new SavedRotations();
const step = { damping: 0 };
const error = new Vec3();
const pull = new Vec3();
const arm = new Vec3();
const turn = new Vec3();
const achieved = new Vec3();
const rowX = new Vec3();
const rowY = new Vec3();
const rowZ = new Vec3();
const rotation = new Quat();

function freeEveryAxis({ links }: BoneChain): void {
  while (freedoms.length < FREEDOMS_PER_LINK * links.length) freedoms.push({ axis: new Vec3(), motion: new Vec3() });
  for (let i = 0; i < FREEDOMS_PER_LINK * links.length; i++) {
    const which = i % FREEDOMS_PER_LINK;
    const link = links[(i - which) / FREEDOMS_PER_LINK];
    const { axis } = freedoms[i];
    if (link.hinge === null) axis.set(which === 0 ? 1 : 0, which === 1 ? 1 : 0, which === 2 ? 1 : 0);
    else if (which === 0) link.hinge(link, axis);
    else axis.set(0, 0, 0);
  }
}

function findMotions(chain: BoneChain, effector: Effector): void {
  for (let i = 0; i < chain.links.length; i++) {
    const link = chain.links[i];
    effector.arm(chain, link, arm);
    for (let k = FREEDOMS_PER_LINK * i; k < FREEDOMS_PER_LINK * (i + 1); k++) {
      const motion = cross(freedoms[k].axis, arm, freedoms[k].motion);
      for (let above = link.parent; above !== null; above = above.parent) above.vectorToParent(motion);
    }
  }
}

/** Solves (J Jᵀ + λ I) pull = error by Cramer's rule. Returns false if no link can move the effector. */
function findPull(count: number): boolean {
  rowX.set(0, 0, 0);
  rowY.set(0, 0, 0);
  rowZ.set(0, 0, 0);
  for (let k = 0; k < count; k++) {
    const { x, y, z } = freedoms[k].motion;
    rowX.set(rowX.x + x * x, rowX.y + x * y, rowX.z + x * z);
    rowY.set(rowX.y, rowY.y + y * y, rowY.z + y * z);
    rowZ.set(rowX.z, rowY.z, rowZ.z + z * z);
  }
  const size = rowX.x + rowY.y + rowZ.z;
  const lambda = step.damping * Math.sqrt(size * (error.x * error.x + error.y * error.y + error.z * error.z));
  rowX.x += lambda;
  rowY.y += lambda;
  rowZ.z += lambda;
  const { x, y, z } = error;
  cross(rowY, rowZ, arm);
  const determinant = rowX.x * arm.x + rowX.y * arm.y + rowX.z * arm.z;
  pull.x = (x * arm.x + y * arm.y + z * arm.z) / determinant;
  cross(rowZ, rowX, arm);
  pull.y = (x * arm.x + y * arm.y + z * arm.z) / determinant;
  cross(rowX, rowY, arm);
  pull.z = (x * arm.x + y * arm.y + z * arm.z) / determinant;
  return Number.isFinite(pull.x + pull.y + pull.z);
}

function findTurn(first: number): void {
  turn.set(0, 0, 0);
  for (let k = first; k < first + FREEDOMS_PER_LINK; k++) {
    const { axis, motion } = freedoms[k];
    const angle = motion.x * pull.x + motion.y * pull.y + motion.z * pull.z;
    turn.set(turn.x + axis.x * angle, turn.y + axis.y * angle, turn.z + axis.z * angle);
  }
}

/** Returns whether a limit stopped much of the turn, in which case that freedom is taken away. */
function turnLink(link: ChainJoint, first: number): boolean {
  findTurn(first);
  link.rotation.invert(rotation);
  link.turn(turn);
  return link.limits.length > 0 && dropBlockedFreedom(link, first);
}

function dropBlockedFreedom(link: ChainJoint, first: number): boolean {
  const wanted = turn.x * turn.x + turn.y * turn.y + turn.z * turn.z;
  if (wanted < 1e-24 || wanted > link.maxStep * link.maxStep) return false;
  toRotationVector(link.rotation.multiply(rotation, rotation), achieved);
  const blocked = subtract(turn, achieved, achieved);
  if (blocked.x * blocked.x + blocked.y * blocked.y + blocked.z * blocked.z < 0.01 * wanted) return false;
  normalize(blocked);
  for (let k = first; k < first + FREEDOMS_PER_LINK; k++) reject(freedoms[k].axis, blocked);
  return true;
}

/** Leaves the chain in the best pose that it found, which may be the one that it started in. */
function takeStep(chain: BoneChain, effector: Effector, target: Vec3): void {
  const { links } = chain;
  freeEveryAxis(chain);
  subtract(chain.modelToBase(copy(target, error)), chain.toBase(chain.end, copy(effector.offset, arm)), error);
  const { gap } = effector;
  let bestGap = gap;
  before.save(chain);
  best.save(chain);
  for (let plan = 0, isBlocked = true; isBlocked && plan <= REPLANS; plan++) {
    findMotions(chain, effector);
    if (!findPull(FREEDOMS_PER_LINK * links.length)) break;
    isBlocked = false;
    for (let i = 0; i < links.length; i++) if (turnLink(links[i], FREEDOMS_PER_LINK * i)) isBlocked = true;
    if (effector.measure(chain, target).gap < bestGap) {
      bestGap = effector.gap;
      best.save(chain);
    }
    before.restore(chain);
  }
  best.restore(chain);
  effector.gap = bestGap;
}

/** Takes up to `steps`, none of which widens the gap. `effector.gap` must be up to date, and is left so. */
export function refine(
  chain: BoneChain,
  effector: Effector,
  target: Vec3,
  steps: number,
  { enough }: { readonly enough: number },
): void {
  step.damping = FIRST_DAMPING;
  for (let i = 0; i < steps && effector.gap > enough && step.damping < HOPELESS_DAMPING; i++) {
    const { gap } = effector;
    takeStep(chain, effector, target);
    step.damping *= effector.gap < gap * (1 - MIN_GAIN) ? 0.5 : 8;
  }
}
