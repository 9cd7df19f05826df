import type { Frame } from '../../base/math/frame';
import type { Bone } from '../../model/skeleton';
import type { BodyRole } from '../profile/profile';

/** A body of a written profile, before it has a shape. */
export interface Part {
  readonly bone: Bone;
  readonly role: BodyRole;
  readonly parent: Part | null;
  /** In the skeleton's order. */
  readonly children: readonly Part[];
  /** Its bone's, in the default pose, in metres. */
  readonly frame: Frame;
}
