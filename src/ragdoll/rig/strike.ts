import type { Vec3 } from '../../base/math/vec3';
import type { RigidBodyWorld } from '../../physics/rigid-body-world';
import { snapPlace } from '../placement';
import type { ProfileRig } from './profile-rig';

/** In m/s. A rifle round's whole impulse would send a hand off at a hundred, and tear it from its wrist for a frame. */
export const MAX_SPEED_GAINED = 12;

/**
 * Gives an impulse to the body nearest a point. What is too much for a light body goes on through its joint to its
 * parent, so the ragdoll gains exactly that momentum. Returns false if the body is not limp.
 */
export function strike(world: RigidBodyWorld, rig: ProfileRig, impulse: Vec3, point: Vec3): boolean {
  let index = rig.bodies.indexOf(rig.parts.nearest(point).body);
  if (!rig.isLimp[index]) return false;
  let left = 1;
  let at = snapPlace(point);
  while (left > 0 && rig.isLimp[index]) {
    const body = rig.bodies[index];
    const share = index === 0 ? left : Math.min(left, (MAX_SPEED_GAINED * body.mass()) / impulse.length());
    world.applyImpulse(body, impulse.scale(share), at);
    left -= share;
    at = body.position();
    index = rig.parts.parents[index];
  }
  return true;
}
