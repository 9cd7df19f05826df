import { TumbleboneError } from '../../base/errors';
import type { AuthoredPhysics } from '../../model/authored-physics';
import type { ProfileRig } from '../profile-rig';
import type { Rig } from '../rig';
import type { Subject } from '../subject';

/** Beside a profile's rig, which has been laid out, it has only the secondary bodies. */
export function makeAuthoredRig(_subject: Subject, _physics: AuthoredPhysics, _profileRig: ProfileRig | null): Rig {
  throw new TumbleboneError('UNSUPPORTED_FILE', "The model's own bodies cannot be simulated");
}
