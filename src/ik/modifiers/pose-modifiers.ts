import { checkNumber } from '../../base/checks';
import { readPoint, subtract } from '../../base/math/in-place-vectors';
import { clamp } from '../../base/math/scalar';
import { Vec3, type Vec3Like } from '../../base/math/vec3';
import { type BoneReference, boneName, chainNames } from '../../model/bone-reference';
import { AngleSpring } from './angle-spring';
import { HeadLook } from './head-look';
import type { PoseModifier } from './modifier-pose';

const angles = new Vec3();
const rest = new Vec3();

function sway(reference: BoneReference, amplitude: Vec3Like, periodSeconds: number, phase = 0): PoseModifier {
  const name = boneName(reference, 'bone');
  const { x, y, z } = readPoint(amplitude, 'amplitude', new Vec3());
  checkNumber(periodSeconds, 'periodSeconds', 1e-6);
  checkNumber(phase, 'phase');
  return {
    apply(pose) {
      const bone = pose.skeleton.bone(name);
      const wave = Math.sin(2 * Math.PI * ((pose.seconds / periodSeconds + phase) % 1));
      if (bone !== null) pose.addAngles(bone, angles.set(x * wave, y * wave, z * wave));
    },
  };
}

function followRotation(source: BoneReference, target: BoneReference, factor = 1): PoseModifier {
  const sourceName = boneName(source, 'source');
  const targetName = boneName(target, 'target');
  checkNumber(factor, 'factor');
  return {
    apply(pose) {
      const leader = pose.skeleton.bone(sourceName);
      const follower = pose.skeleton.bone(targetName);
      if (leader === null || follower === null) return;
      const { x, y, z } = subtract(pose.angles(leader, angles), pose.restAngles(leader, rest), angles);
      pose.addAngles(follower, angles.set(x * factor, y * factor, z * factor));
    },
  };
}

function spring(bone: BoneReference, stiffness = 0.35, damping = 0.45): PoseModifier {
  const share = (value: number, name: string): number => clamp(checkNumber(value, name), 0, 1);
  return new AngleSpring(boneName(bone, 'bone'), share(stiffness, 'stiffness'), share(damping, 'damping'));
}

/** The stock modifiers. Each passes over a bone that the model lacks. */
export const PoseModifiers = {
  /** Shares the entity's head yaw and pitch equally among the bones. */
  headLook: (...bones: BoneReference[]): HeadLook => new HeadLook(chainNames(bones, 'bones')),
  /** Adds a sine wave to the bone's Euler angles. The amplitude is in radians, and the phase in periods. */
  sway,
  /** Adds `factor` times the source's Euler offset from its default pose to the target. */
  followRotation,
  /** Makes a bone's rotation trail its animation. The constants are shares for each 1/20 s, clamped to 0..1. */
  spring,
};
