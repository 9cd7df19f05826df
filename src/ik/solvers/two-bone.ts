import { copyRotation, normalOf, turnAbout } from '../../base/math/in-place-rotations';
import { add, copy, cross, negate, normalize, readPoint, subtract } from '../../base/math/in-place-vectors';
import { Quat } from '../../base/math/quat';
import { readDirection, Vec3, type Vec3Like } from '../../base/math/vec3';
import type { BoneChain } from '../chain/bone-chain';
import type { ChainConstraints } from '../chain/chain-constraints';
import type { ChainJoint } from '../chain/chain-joint';
import { Effector } from '../chain/effector';
import { BendHint } from './bend-hint';
import type { IkSolver } from './solver';

/** In model units. A limb is never quite straightened or folded, so that it keeps a plane to bend in. */
const MARGIN = 1e-4;
/** One round is exact, unless the upper bone is scaled unevenly or a hint has tilted the first round's axis. */
const MAX_ROUNDS = 24;

/** From the root to the middle joint and from there to the tip, in the space of the lower bone's parent. */
const [upperArm, lowerArm] = [new Vec3(), new Vec3()];
const axis = new Vec3();
const from = new Vec3();
const to = new Vec3();
const turn = new Vec3();
const unbent = new Quat();
const preferred = new Quat();
const pivotTarget = new Vec3();
const tipRotation = new Quat();
const TIP_PIVOT = new Effector(new Vec3());
const plan = { reach: 0, angle: 0, miss: 0 };

function measureArms(chain: BoneChain, effector: Effector, lower: ChainJoint): void {
  negate(chain.baseToArm(lower, copy(chain.links[0].translation, upperArm)));
  effector.arm(chain, lower, lowerArm);
}

/** Finds how far the tip should be from the root, and the angle about `axis` from straight that puts it there. */
function planBend(chain: BoneChain, lower: ChainJoint, target: Vec3): boolean {
  const upperAlong = upperArm.x * axis.x + upperArm.y * axis.y + upperArm.z * axis.z;
  const lowerAlong = lowerArm.x * axis.x + lowerArm.y * axis.y + lowerArm.z * axis.z;
  const a = Math.sqrt(upperArm.x ** 2 + upperArm.y ** 2 + upperArm.z ** 2 - upperAlong ** 2);
  const b = Math.sqrt(lowerArm.x ** 2 + lowerArm.y ** 2 + lowerArm.z ** 2 - lowerAlong ** 2);
  if (!(a * b > 1e-12 * (a * a + b * b))) return false;

  const { x, y, z } = add(chain.toArm(lower, copy(target, to)), upperArm, to);
  const distance = Math.sqrt(x * x + y * y + z * z);
  subtract(chain.joint(0, from), target, from);
  const margin = Math.min((MARGIN * distance) / Math.sqrt(from.x ** 2 + from.y ** 2 + from.z ** 2) || 0, a / 2, b / 2);
  const along = upperAlong + lowerAlong;
  const inPlane = Math.sqrt(Math.max(distance * distance - along * along, 0));
  const span = Math.min(Math.max(inPlane, Math.abs(a - b) + margin), a + b - margin);
  plan.reach = Math.sqrt(span * span + along * along);
  plan.angle = Math.acos(Math.min(Math.max((span * span - a * a - b * b) / (2 * a * b), -1), 1));
  return true;
}

/** Bends to the planned angle on one side of straight, and measures how far the limits left the reach from the plan. */
function bendToSide(chain: BoneChain, effector: Effector, lower: ChainJoint, side: 1 | -1): void {
  const { x, y, z } = turnAbout(axis, upperArm, lowerArm, turn);
  const wanted = side * plan.angle - (x * axis.x + y * axis.y + z * axis.z);
  const angle = wanted - 2 * Math.PI * Math.round(wanted / (2 * Math.PI));
  lower.turn(turn.set(axis.x * angle, axis.y * angle, axis.z * angle));
  add(upperArm, effector.arm(chain, lower, to), to);
  plan.miss = Math.abs(Math.sqrt(to.x * to.x + to.y * to.y + to.z * to.z) / plan.reach - 1);
}

function aimRoot(chain: BoneChain, effector: Effector, target: Vec3): void {
  const upper = chain.links[0];
  upper.align(effector.arm(chain, upper, from), chain.toArm(upper, copy(target, to)));
}

function rotationInBase(joint: ChainJoint, out: Quat): Quat {
  copyRotation(joint.rotation, out);
  for (let above = joint.parent; above !== null; above = above.parent) above.rotation.multiply(out, out);
  return out;
}

/** Exact, for legs and arms. It turns the chain's first two bones; any others only carry the effector. */
export class TwoBoneSolver implements IkSolver {
  readonly method = 'two-bone';

  /** @internal */
  constructor(
    private readonly polePoint: Readonly<Vec3> | null = null,
    private readonly keepsTip = false,
    private readonly hint: BendHint | null = null,
  ) {}

  /** A solver that also turns the middle joint toward a point in model space. */
  pole(point: Vec3Like): TwoBoneSolver {
    return new TwoBoneSolver(readPoint(point, 'pole', new Vec3()), this.keepsTip, this.hint);
  }

  /** A solver that turns the chain's third bone back to its animated rotation in model space, so a foot stays level. */
  keepTipRotation(): TwoBoneSolver {
    return new TwoBoneSolver(this.polePoint, true, this.hint);
  }

  /**
   * A solver that bends a nearly straight limb with its middle joint toward a direction, given in model space in the
   * default pose. That is the model's front if it is left out, as for a knee.
   */
  bendToward(direction?: Vec3Like): TwoBoneSolver {
    const hint = new BendHint(direction === undefined ? null : readDirection(direction, 'direction'));
    return new TwoBoneSolver(this.polePoint, this.keepsTip, hint);
  }

  solve(chain: BoneChain, effector: Effector, target: Vec3, constraints: ChainConstraints): void {
    constraints.applyAll();
    const { end } = chain;
    if (!(this.keepsTip && end.isLink && chain.links.length > 2)) {
      this.#reach(chain, effector, target);
      return;
    }
    add(subtract(target, effector.position(chain, from), to), TIP_PIVOT.position(chain, from), pivotTarget);
    rotationInBase(end, tipRotation);
    this.#reach(chain, TIP_PIVOT, pivotTarget);
    rotationInBase(end.parent as ChainJoint, unbent)
      .invert(unbent)
      .multiply(tipRotation, end.rotation);
    end.constrain();
  }

  #reach(chain: BoneChain, effector: Effector, target: Vec3): void {
    effector.measure(chain, target);
    for (let round = 0; round < MAX_ROUNDS && effector.gap > 1e-9; round++) {
      const { gap } = effector;
      if (chain.links.length > 1) this.#bend(chain, effector, target, round === 0 ? this.hint : null);
      aimRoot(chain, effector, target);
      if (Math.abs(effector.measure(chain, target).gap - gap) < 1e-9) break;
    }
    if (this.polePoint !== null && chain.links.length > 1) this.#twist(chain, effector, target, this.polePoint);
  }

  #bend(chain: BoneChain, effector: Effector, target: Vec3, hint: BendHint | null): void {
    const lower = chain.links[1];
    measureArms(chain, effector, lower);
    if (lower.hinge !== null || !hint?.findAxis(chain, upperArm, lowerArm, axis)) this.#findAxis(chain, lower);
    if (!planBend(chain, lower, target)) return;
    copyRotation(lower.rotation, unbent);
    bendToSide(chain, effector, lower, 1);
    const { miss } = plan;
    if (miss < 1e-9 || lower.limits.length === 0) return;
    copyRotation(lower.rotation, preferred);
    copyRotation(unbent, lower.rotation);
    bendToSide(chain, effector, lower, -1);
    if (plan.miss > miss - 1e-9) copyRotation(preferred, lower.rotation);
  }

  /** Points `axis` so that a positive angle bends the limb further; a straight one, toward the pole or the front. */
  #findAxis(chain: BoneChain, lower: ChainJoint): void {
    if (lower.hinge === null) normalOf(upperArm, lowerArm, axis);
    else lower.hinge(lower, axis);
    const { x, y, z } = turnAbout(axis, upperArm, lowerArm, turn);
    let side = x * axis.x + y * axis.y + z * axis.z;
    if (Math.abs(side) < 1e-4) {
      if (this.polePoint === null) chain.joint(1, to).z += chain.pose.context.facing;
      else copy(this.polePoint, to);
      normalize(chain.toArm(lower, to));
      normalize(cross(upperArm, axis, from));
      side = from.x * to.x + from.y * to.y + from.z * to.z - 1e-6;
    }
    if (side < 0) negate(axis);
  }

  #twist(chain: BoneChain, effector: Effector, target: Vec3, pole: Vec3): void {
    const upper = chain.links[0];
    if (!normalize(effector.arm(chain, upper, axis))) return;
    upper.turn(turnAbout(axis, upper.rotation.rotate(upper.segment, from), chain.toArm(upper, copy(pole, to)), turn));
    if (upper.limits.length > 0) aimRoot(chain, effector, target);
  }
}
