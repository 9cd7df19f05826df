import { invalidArgument } from '../../base/checks';
import { warningAbout } from '../../base/warnings';
import { replaceTracks } from '../../formats/mmd/motion/replace-tracks';
import { motionOfClip } from '../../formats/mmd/motion/samplers';
import type { VmdMotion } from '../../formats/mmd/motion/vmd';
import { VmdRecorder } from '../../formats/mmd/motion/vmd-recorder';
import type { Model } from '../../model/model';
import type { Bone, Skeleton } from '../../model/skeleton';
import { requireClip } from '../../runtime/keys/sample-clip';
import { ClipSimulation, type MotionBakeOptions } from './clip-simulation';

export interface BakedMotion {
  /** For `encodeVmd` or `vmdChunks`. */
  readonly motion: VmdMotion;
  /** The bones that have a key in every frame, with their physics switched off. */
  readonly bones: readonly Bone[];
  /** The bones that should have, but whose names a VMD cannot hold. They are left to the player's physics. */
  readonly unnameable: readonly Bone[];
  readonly warnings: readonly string[];
}

interface Takeover {
  readonly bones: readonly Bone[];
  /** Of the IK chains to switch off. */
  readonly controllers: readonly Bone[];
}

/**
 * IK runs before physics, but after keys. A chain that reaches among the simulated bones, as a necktie's often does,
 * would act on the baked ones. So it is baked as well, which may bring in another.
 */
function takeOver(skeleton: Skeleton, simulated: readonly Bone[]): Takeover {
  const bones = new Set(simulated);
  const controllers = new Set<Bone>();
  const moved = new Set<Bone | null>(simulated);
  for (const bone of skeleton.bones) if (moved.has(bone.parent)) moved.add(bone);
  const chains = skeleton.getDynamics().ikChains.flatMap(({ controller, effector, links }) => {
    if (controller === null) return [];
    const ends = [controller, effector].map((name) => skeleton.resolve(name));
    return {
      controller: ends[0],
      isMoved: ends.some((end) => moved.has(end)),
      links: links.map(({ bone }) => skeleton.resolve(bone)),
    };
  });
  for (let count = -1; count < controllers.size; ) {
    count = controllers.size;
    for (const { controller, isMoved, links } of chains) {
      if (!isMoved && !controllers.has(controller) && !links.some((link) => bones.has(link))) continue;
      controllers.add(controller);
      for (const link of links) bones.add(link);
    }
  }
  return { bones: [...bones], controllers: [...controllers] };
}

/**
 * Plays a clip that came from a VMD or a VPD with the model's own bodies, and gives that motion with keys for the bones
 * that they move. All its other keys stay as they are.
 */
export function bakeMotion(model: Model, clip: string, options: MotionBakeOptions = {}): BakedMotion {
  const source = motionOfClip(requireClip(model, clip));
  if (source === null) throw invalidArgument('clip', 'one that was read from a VMD or a VPD', clip);
  const simulation = new ClipSimulation(model, clip, options);
  try {
    const { bones, controllers } = takeOver(model.getSkeleton(), simulation.simulatedBones());
    const frameCount = simulation.times.length;
    const recorder = new VmdRecorder(model, bones, frameCount);
    for (let frame = 0; frame < frameCount; frame++) recorder.record(frame, simulation.nextFrame());

    const { unnameable } = recorder;
    const warnings = warningAbout(
      "These bones' names do not survive 15 bytes of Shift-JIS, so they are left to the player's physics",
      unnameable.map(({ name }) => name),
    );
    if (bones.length === 0) warnings.push('The model has no bones that physics moves, so no keys are added');
    const motion = replaceTracks(model, source, recorder.tracks(true), controllers, (text) => warnings.push(text));
    return { motion, bones: bones.filter((bone) => !unnameable.includes(bone)), unnameable, warnings };
  } finally {
    simulation.close();
  }
}
