/**
 * Authors steady a panel by welding to it a weight that collides with nothing. Some lie metres away, where Bullet's
 * weld gives, but a firm one whips the weight about until the joints fly apart.
 */
import { Frame } from '../../base/math/frame';
import type { AuthoredAxes, AuthoredBody, AuthoredPhysics } from '../../model/dynamics/authored-physics';

/** In tuned units. */
const MAX_ARM_LENGTH = 12;

export function collidesWithNothing({ ignoredGroups }: AuthoredBody): boolean {
  return ignoredGroups === 0xffff;
}

function isLocked({ lower, upper }: AuthoredAxes): boolean {
  return lower.distanceTo(upper) === 0;
}

/** Each body's frame. A counterweight's is moved along its arm until it is near enough to its weld. */
export function shortenCounterweightArms({ bodies, joints, tunedUnit }: AuthoredPhysics): Frame[] {
  const frames = bodies.map(({ frame }) => frame);
  for (const { bodyA, bodyB, frame: weld, linear, angular } of joints) {
    if (!isLocked(linear) || !isLocked(angular)) continue;
    for (const body of [bodyA, bodyB]) {
      const { position, rotation } = frames[body];
      const share = (MAX_ARM_LENGTH * tunedUnit) / position.distanceTo(weld.position);
      if (share >= 1 || bodies[body].mode === 'kinematic' || !collidesWithNothing(bodies[body])) continue;
      frames[body] = new Frame(weld.position.lerp(position, share), rotation);
    }
  }
  return frames;
}
