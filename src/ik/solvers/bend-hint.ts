import { copy, cross, mix, normalize } from '../../base/math/in-place-vectors';
import { Vec3 } from '../../base/math/vec3';
import { DEGREE } from '../../base/units';
import type { Bone } from '../../model/skeleton';
import type { BoneChain } from '../chain/bone-chain';
import { onRestAxes } from '../modifiers/rest-axes';

/** Sines of bends. Pivots are off by a few degrees in most rigs, so a slight bend says nothing of its plane. */
const SLIGHT_BEND = Math.sin(8 * DEGREE);
const CLEAR_BEND = Math.sin(20 * DEGREE);

const upper = new Vec3();
const lower = new Vec3();
const hinted = new Vec3();
const animated = { weight: 0 };

/** The way that the middle joint of a nearly straight limb should go. */
export class BendHint {
  readonly #byBone = new WeakMap<Bone, Vec3>();

  /** In model space, in the default pose. Null is the model's front. */
  constructor(private readonly direction: Vec3 | null) {}

  /**
   * Finds an axis about which a positive angle bends the limb that way, or returns false if it is clearly bent already.
   * The hint gives way to the animation's plane by degrees, so that a knee does not jump in a stride.
   */
  findAxis(chain: BoneChain, upperArm: Vec3, lowerArm: Vec3, out: Vec3): boolean {
    if (!(normalize(copy(upperArm, upper)) && normalize(copy(lowerArm, lower)))) return false;
    const { x, y, z } = cross(upper, lower, out);
    const bend = Math.sqrt(x * x + y * y + z * z);
    const isNearlyStraight = bend < CLEAR_BEND && upper.x * lower.x + upper.y * lower.y + upper.z * lower.z > 0;
    if (!(isNearlyStraight && normalize(cross(this.#onUpperBone(chain), upper, hinted)))) return false;
    animated.weight = Math.max(0, (bend - SLIGHT_BEND) / (CLEAR_BEND - SLIGHT_BEND));
    normalize(out);
    return normalize(mix(hinted, out, animated, out));
  }

  /** So that it turns with the limb, whichever way a clip faces the body. */
  #onUpperBone({ links, pose }: BoneChain): Vec3 {
    const { bone } = links[1];
    const known = this.#byBone.get(bone);
    if (known !== undefined) return known;
    const found = onRestAxes(
      pose.skeleton,
      bone.parent,
      this.direction ?? new Vec3(0, 0, pose.context.facing),
      'direction',
    );
    this.#byBone.set(bone, found);
    return found;
  }
}
