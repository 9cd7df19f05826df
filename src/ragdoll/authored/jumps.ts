/** Tells a cut or a teleport, which would whip hair about, from a quick movement. */
import { Frame } from '../../base/math/frame';
import { Vec3 } from '../../base/math/vec3';
import type { Assembly } from './assembly';
import { readFrameOf } from './frames';
import { NO_ANCHOR } from './plan';

/** Within one frame, in tuned units per second: 12 m/s and 40 m/s at the usual scale. */
const MAX_TRUNK_SPEED_CHANGE = 144;
const MAX_LIMB_SPEED_CHANGE = 480;
/** In radians per second. */
const MAX_SPIN = 40;
/** In radians. */
const MAX_TURN = 2.5;

const now = new Frame();
const velocity = new Vec3();

/** Whether any kinematic body is farther from its target than it could go in that time. */
export function hasJumped(assembly: Assembly, targets: readonly Frame[], seconds: number): boolean {
  const { bodies, plan } = assembly;
  for (let i = 0; i < bodies.length; i++) {
    if (assembly.isDynamic(i)) continue;
    const { position, rotation } = readFrameOf(bodies[i], now);
    const isTrunk = i === plan.mainAnchor;
    const turn = Math.min(MAX_SPIN * seconds, MAX_TURN);
    if (isTrunk && Math.abs(rotation.dot(targets[i].rotation)) < Math.cos(turn / 2)) return true;

    const reach = (isTrunk ? MAX_TRUNK_SPEED_CHANGE : MAX_LIMB_SPEED_CHANGE) * plan.tunedUnit * seconds;
    if (position.distanceTo(targets[i].position) <= reach) continue;
    const { x, y, z } = bodies[i].linearVelocity(velocity);
    position.set(position.x + x * seconds, position.y + y * seconds, position.z + z * seconds);
    if (position.distanceTo(targets[i].position) > reach) return true;
  }
  return false;
}

/** Moves all the guides, and all that hangs from them, as one piece with the main anchor to its target. */
export function carryAlong(assembly: Assembly, targets: readonly Frame[]): void {
  const { bodies, plan } = assembly;
  if (plan.mainAnchor === NO_ANCHOR) return;
  const from = bodies[plan.mainAnchor].frame();
  for (const [i, { anchor }] of plan.bodies.entries()) {
    if (anchor !== NO_ANCHOR) assembly.place(i, targets[plan.mainAnchor].compose(from.relate(bodies[i].frame())));
  }
}
