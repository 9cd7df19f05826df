import { TumbleboneError } from '../../base/errors';
import { readVec3, Vec3, type Vec3Like } from '../../base/math/vec3';
import { makeAuthoredRig } from '../authored/authored-rig';
import type { LifeParts } from '../life-cycle';
import { checkProfile } from '../profile/check-profile';
import type { RagdollProfile } from '../profile/profile';
import type { CheckedOptions } from '../ragdoll-options';
import type { Subject } from '../subject';
import { ProfileRig } from './profile-rig';

function makeProfileRig(subject: Subject, profile: RagdollProfile, { alive, offset }: CheckedOptions): ProfileRig {
  checkProfile(profile, subject.pose.skeleton);
  const rig = new ProfileRig(subject, profile);
  const initial = alive ? undefined : profile.settings?.initialState;
  const inWorld = (vector: Vec3Like = Vec3.ZERO): Vec3 =>
    subject.placement.rotation.rotate(readVec3(vector, 'initialState'));
  rig.layOut(
    rig.bodies.map(() => !alive),
    alive ? Vec3.ZERO : offset.add(inWorld(initial?.offset)),
  );
  if (initial === undefined) return rig;
  const [root] = rig.bodies;
  root.setLinearVelocity(root.linearVelocity().add(inWorld(initial.rootLinearVelocity)));
  root.setAngularVelocity(root.angularVelocity().add(inWorld(initial.rootAngularVelocity)));
  return rig;
}

/** The profile's rig and then the model's own, as far as each is wanted. They are laid on the pose, and in no world. */
export function makeRigs(subject: Subject, profile: RagdollProfile | null, options: CheckedOptions): LifeParts {
  const physics = subject.model.getPhysics();
  if (profile === null && physics === null) {
    const advice = 'Pass one, such as autoProfile(model) or what loadProfile gives';
    throw new TumbleboneError(
      'INVALID_PROFILE',
      `The model has no bodies of its own, so it needs a profile. ${advice}`,
    );
  }
  subject.readPlacement();
  const profileRig = profile === null ? null : makeProfileRig(subject, profile, options);
  const hasAuthored = physics !== null && (profile === null || profile.includeSecondaryBodies === true);
  const authoredRig = hasAuthored ? makeAuthoredRig(subject, physics, profileRig) : null;
  return { subject, profileRig, rigs: [profileRig, authoredRig].filter((rig) => rig !== null) };
}
