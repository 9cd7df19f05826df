import { between, turnAbout } from '../../../base/math/in-place-rotations';
import { Quat } from '../../../base/math/quat';
import { clamp } from '../../../base/math/scalar';
import { Vec3 } from '../../../base/math/vec3';
import type { Side } from '../../profile/profile';
import type { JointMuscle } from '../joint-muscle';
import type { Segment } from '../segment';

/** The child's rotation within its parent when the joint is in the middle of its cone, or a hinge is bent so far. */
function rotationAt({ seat, joint }: JointMuscle, bend: number): Quat {
  const turned = seat.rotation.multiply(Quat.fromAxisAngle(Vec3.Z, bend));
  return turned.multiply(joint.definition.localFrameB.rotation.invert());
}

/** An arm or a leg. Its tip is the wrist or the ankle, or where those would be. */
export class Limb {
  /** With the limb straight. */
  readonly length: number;
  /** The upper bone's rotation within its parent, from which it swings the shortest way to wherever it is to reach. */
  neutral: Quat;

  /** The tip is within the lower segment, which is null if the limb is of one piece. */
  constructor(
    readonly upper: Segment,
    readonly lower: Segment | null,
    private readonly tipWithin: Vec3,
    readonly side: Side | null,
  ) {
    this.length = (lower?.goal.position.length() ?? 0) + tipWithin.length();
    this.neutral = upper.goal.rotation.normalize();
  }

  /** Reaching then leaves the upper bone untwisted, however it was turned at first. */
  untwist(): void {
    if (this.upper.muscle?.joint.definition.type === 'ball') this.neutral = rotationAt(this.upper.muscle, 0);
  }

  root(): Vec3 {
    return this.upper.body.position();
  }

  /** From the root. */
  tip(): Vec3 {
    const { body } = this.lower ?? this.upper;
    return body.positionFrom(this.root()).add(body.rotation().rotate(this.tipWithin));
  }

  /** Sets the goals that put the tip there, measured from the root, if the limb's parent is turned that way. */
  reach(offset: Vec3, parentRotation = this.upper.parent?.body.rotation() ?? Quat.IDENTITY): void {
    const { upper, lower, neutral } = this;
    if (lower !== null) this.#bend(lower, offset.length());
    const tip = neutral.rotate(lower?.goal.toWorld(this.tipWithin) ?? this.tipWithin);
    between(tip, parentRotation.unrotate(offset), upper.goal.rotation).multiply(neutral, upper.goal.rotation);
  }

  /** By the law of cosines in the hinge's plane. A knee that is not a hinge keeps its bend. */
  #bend({ muscle, goal }: Segment, distance: number): void {
    if (muscle?.joint.definition.type !== 'hinge') return;
    const { localFrameB, tuning } = muscle.joint.definition;
    const [root, tip] = [muscle.seat.toLocal(Vec3.ZERO), localFrameB.toLocal(this.tipWithin)];
    const radii = Math.hypot(root.x, root.y) * Math.hypot(tip.x, tip.y);
    if (!(radii > 0)) return;
    const cosine = (root.dot(root) + tip.dot(tip) - 2 * root.z * tip.z - distance * distance) / (2 * radii);
    const straight = turnAbout(Vec3.Z, tip, root.scale(-1), new Vec3()).z;
    const { lower, upper } = tuning.limit;
    const way = lower + upper < 2 * straight ? -1 : 1;
    rotationAt(muscle, clamp(straight + way * Math.acos(clamp(-cosine, -1, 1)), lower, upper)).normalize(goal.rotation);
  }
}
