import { checkBoolean, checkNumber } from '../../base/checks';
import { fromRotationVector } from '../../base/math/in-place-rotations';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import { DEGREE } from '../../base/units';
import { isBelow } from '../../model/bone-reference';
import type { Bone } from '../../model/skeleton';
import type { ModifierPose, PoseModifier } from './modifier-pose';
import { onRestAxes } from './rest-axes';

interface HeadLookSettings {
  readonly maxYaw: number;
  readonly maxPitch: number;
  readonly yawSign: number;
  readonly pitchSign: number;
}

interface LookBone {
  readonly bone: Bone;
  /** The model's axes of yaw and pitch, in the space of the bone's parent. */
  readonly up: Vec3;
  readonly side: Vec3;
  /** How many of the other bones carry this one. */
  readonly depth: number;
}

const DEFAULTS: HeadLookSettings = { maxYaw: 85 * DEGREE, maxPitch: 90 * DEGREE, yawSign: 1, pitchSign: 1 };

const turn = new Quat();
const rotation = new Quat();
const vector = new Vec3();
/** One bone's share. */
const look = { yaw: 0, pitch: 0 };

function yawBy({ x, y, z }: Vec3): void {
  fromRotationVector(vector.set(x * look.yaw, y * look.yaw, z * look.yaw), turn).multiply(rotation, rotation);
}

function pitchBy({ x, y, z }: Vec3, shares: number): void {
  const angle = shares * look.pitch;
  fromRotationVector(vector.set(x * angle, y * angle, z * angle), turn).multiply(rotation, rotation);
}

/** Shares the entity's head yaw and pitch equally among some bones. Its methods return a changed copy. */
export class HeadLook implements PoseModifier {
  /** @internal */
  constructor(
    private readonly bones: readonly string[],
    private readonly settings = DEFAULTS,
  ) {}

  /** How far the whole look may turn either way, in radians: 85° and 90° by default. */
  limits(yaw: number, pitch: number): HeadLook {
    return this.#with({
      maxYaw: checkNumber(yaw, 'yaw', 0, Math.PI),
      maxPitch: checkNumber(pitch, 'pitch', 0, Math.PI),
    });
  }

  invertYaw(inverted = true): HeadLook {
    return this.#with({ yawSign: checkBoolean(inverted, 'inverted') ? -1 : 1 });
  }

  invertPitch(inverted = true): HeadLook {
    return this.#with({ pitchSign: checkBoolean(inverted, 'inverted') ? -1 : 1 });
  }

  apply(pose: ModifierPose): void {
    const lookBones = pose.state(this.#bind, this);
    const { maxYaw, maxPitch, yawSign, pitchSign } = this.settings;
    const { headYaw, headPitch } = pose.context.placement;
    look.yaw = (yawSign * Math.min(Math.max(headYaw, -maxYaw), maxYaw)) / lookBones.length;
    look.pitch = (pitchSign * Math.min(Math.max(headPitch, -maxPitch), maxPitch)) / lookBones.length;
    for (const { bone, up, side, depth } of lookBones) {
      // The pitch of the bones that carry this one is taken out before it yaws, or the head would end up rolled.
      pose.rotation(bone, rotation);
      pitchBy(side, depth + 1);
      yawBy(up);
      pitchBy(side, -depth);
      pose.writeRotation(bone, rotation);
    }
  }

  readonly #bind = ({ skeleton, context }: ModifierPose): LookBone[] => {
    const bones = this.bones.flatMap((name) => skeleton.bone(name) ?? []);
    return bones.map((bone) => ({
      bone,
      up: onRestAxes(skeleton, bone.parent, new Vec3(0, 1, 0), 'axis'),
      side: onRestAxes(skeleton, bone.parent, new Vec3(-context.facing, 0, 0), 'axis'),
      depth: bones.filter((other) => isBelow(bone, other)).length,
    }));
  };

  #with(change: Partial<HeadLookSettings>): HeadLook {
    return new HeadLook(this.bones, { ...this.settings, ...change });
  }
}
