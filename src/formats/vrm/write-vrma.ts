/** A VRMA is a clip on a bare humanoid of its own: in metres, in a T-pose, facing +Z, with no bone turned. */

import { TRS_SIZE } from '../../base/math/matrix';
import { Vec3 } from '../../base/math/vec3';
import type { NamedKeyframes } from '../../model/keyframes';
import { Model } from '../../model/model';
import { PoseBuffer } from '../../model/pose-buffer';
import { type Bone, type BoneDefinition, Skeleton } from '../../model/skeleton';
import { timesToFollow } from '../../runtime/keys/curves';
import { keyPoses } from '../../runtime/keys/pose-keys';
import { keyPlayer } from '../../runtime/keys/sample-clip';
import type { ClipFormat } from '../clip-format';
import { checkOneClip } from '../clip-format';
import { writeClip } from '../gltf/write/clips';
import { writeSkeleton } from '../gltf/write/nodes';
import { BodyTransfer } from './body-transfer';
import { findHumanoid, type Humanoid } from './find-humanoid';
import { HumanoidRig } from './humanoid-rig';
import { isLimbEnd, ROLES, roleAbove } from './roles';

const EXTENSION = 'VRMC_vrm_animation';

/** How far a model that is centred on its origin must rise to stand on the ground, in its own units. */
function liftOf(rig: HumanoidRig): number {
  return rig.hipsHeight() - rig.rest.worldPosition(rig.bones.get('hips') as Bone).y;
}

/** From the bone above, in the model's units. A hand or a foot that the model lacks carries its limb on. */
function tPoseOffset(rig: HumanoidRig, role: string, roles: readonly string[]): Vec3 {
  const parent = roleAbove(role, roles) ?? '';
  const [bone, above = null] = [rig.bones.get(role), rig.bones.get(parent)];
  if (bone === undefined) return tPoseOffset(rig, parent, roles).scale(0.5);
  const from = above === null ? new Vec3(0, -liftOf(rig), 0) : rig.rest.worldPosition(above);
  return rig.facing.unrotate(rig.toTPose(above).rotate(rig.rest.worldPosition(bone).sub(from)));
}

/** Its hierarchy is the format's, whatever the model's is. */
function tPoseOf({ rig, metresPerUnit }: Humanoid): Model {
  // The format leaves the eyes to its gaze.
  const roles = ROLES.filter((role) => isLimbEnd(role) || (rig.bones.has(role) && !role.endsWith('Eye')));
  const definitions = roles.map((role): BoneDefinition => {
    const parent = roleAbove(role, roles);
    const translation = tPoseOffset(rig, role, roles).scale(metresPerUnit);
    return { name: role, humanoidRole: role, parent: parent === null ? null : roles.indexOf(parent), translation };
  });
  return new Model(new Skeleton(definitions), [], { format: 'VRMA', facing: 1 });
}

function encodeVrma(model: Model, clip: NamedKeyframes, humanoid: Humanoid): Uint8Array[] {
  const figure = tPoseOf(humanoid);
  const skeleton = figure.getSkeleton();
  const transfer = new BodyTransfer(humanoid.rig, new HumanoidRig(figure, undefined, 'humanoid'));
  const poseAt = keyPlayer(model, clip);
  const pose = new PoseBuffer(figure);
  const hipsHeight = skeleton.resolve('hips').index * TRS_SIZE + 1;
  // A take is on the ground at y = 0 already, so only the default pose is lifted.
  const lift = liftOf(humanoid.rig) * humanoid.metresPerUnit;
  const { channels } = keyPoses(figure.poseLayout, timesToFollow(clip.channels), (seconds) => {
    transfer.apply(poseAt(seconds), pose);
    pose.local[hipsHeight] -= lift;
    return pose;
  });

  const builder = writeSkeleton(skeleton, []);
  const humanBones = Object.fromEntries(skeleton.bones.map(({ name, sourceIndex }) => [name, { node: sourceIndex }]));
  builder.useExtension(EXTENSION);
  builder.json.extensions = { [EXTENSION]: { specVersion: '1.0', humanoid: { humanBones } } };
  writeClip(builder, figure, { name: clip.name, duration: clip.duration, channels });
  return builder.finish();
}

export const VRMA: ClipFormat = {
  endings: ['.vrma'],
  check(model, clipCount, options) {
    checkOneClip('.vrma', clipCount);
    findHumanoid(model, options);
  },
  encode: async (model, [clip], options) => encodeVrma(model, clip, findHumanoid(model, options)),
};
