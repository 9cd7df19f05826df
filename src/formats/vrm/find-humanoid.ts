import { TumbleboneError } from '../../base/errors';
import type { Model } from '../../model/model';
import { autoProfile } from '../../ragdoll/auto/auto-profile';
import type { RagdollProfile } from '../../ragdoll/profile/profile';
import type { SaveOptions } from '../clip-format';
import { type HumanoidMap, HumanoidRig } from './humanoid-rig';
import { isLimbEnd, REQUIRED_ROLES, ROLES } from './roles';

export interface Humanoid {
  readonly rig: HumanoidRig;
  readonly metresPerUnit: number;
}

/** Rigging takes far longer than writing a clip. */
const automaticProfiles = new WeakMap<Model, RagdollProfile>();

function automaticProfile(model: Model): RagdollProfile {
  const profile = automaticProfiles.get(model) ?? autoProfile(model);
  automaticProfiles.set(model, profile);
  return profile;
}

/** A profile's "left upper_arm" is VRM's "leftUpperArm". */
function mapOf({ bodies }: RagdollProfile): HumanoidMap {
  const roles = bodies.map(({ role, side, bone }) => {
    const words = role === 'pelvis' ? 'hips' : side === null ? role : `${side}_${role}`;
    return [words.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()), bone];
  });
  const map = Object.fromEntries(roles.filter(([role]) => ROLES.includes(role)).reverse());
  const { chest, ...others } = map;
  // VRM needs a spine before it can have a chest.
  return 'spine' in map || chest === undefined ? map : { ...others, spine: chest };
}

/** By the caller's map, else the file's, else the roles of the ragdoll's bodies. */
export function findHumanoid(model: Model, { humanoid, profile }: SaveOptions): Humanoid {
  const hasOwnMap = model.getSkeleton().humanoidBones().size > 0;
  const map = humanoid ?? (hasOwnMap ? undefined : mapOf(profile ?? automaticProfile(model)));
  const rig = new HumanoidRig(model, map, 'humanoid');
  const missing = REQUIRED_ROLES.filter((role) => !rig.bones.has(role) && !isLimbEnd(role));
  if (missing.length > 0) {
    const problem = `A .vrma needs a whole humanoid, and no bone was found for ${missing.join(', ')}`;
    throw new TumbleboneError('NO_SKELETON', `${problem}. Write a .glb, or name the bones in options.humanoid`);
  }
  return { rig, metresPerUnit: hasOwnMap ? 1 : (profile ?? automaticProfile(model)).metresPerUnit };
}
