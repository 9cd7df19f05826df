import { Quat } from '../../../base/math/quat';
import { DEGREE } from '../../../base/units';
import type { Actor, Script } from './actor';

/** More than any one joint of a back allows, so that each bends as far as it can. */
const CURL = 35 * DEGREE;

/** Winded: the knees give way, the back and the head curl forward, the arms fold in, and it lies curled up. */
export function* crumple(actor: Actor): Script {
  const { anatomy, up } = actor;
  const left = anatomy.left().normalize(actor.headingOf(actor.velocity()).cross(up).scale(-1));
  const forward = left.cross(up);
  for (const { goal, parent } of anatomy.withRole('spine', 'chest', 'neck', 'head', 'segment', 'tail')) {
    if (parent === null) continue;
    Quat.fromAxisAngle(parent.body.rotation().unrotate(left), CURL).multiply(goal.rotation, goal.rotation);
  }
  for (const leg of anatomy.legs) {
    leg.reach(forward.scale(actor.random.between(0.1, 0.2)).addScaled(up, -0.5).scale(leg.length));
  }
  for (const arm of anatomy.arms) {
    const inward = left.scale(arm.side === 'right' ? 0.2 : -0.2);
    arm.untwist();
    arm.reach(inward.addScaled(forward, 0.4).addScaled(up, -0.3).scale(arm.length));
  }
  actor.tense({ trunk: 0.45, head: 0.4, arms: 0.45, legs: 0.4 }, 0.3);
  yield* actor.untilLanded(1.5);
  yield* actor.during(0.8);
  yield* actor.goLimp(0.8);
}
