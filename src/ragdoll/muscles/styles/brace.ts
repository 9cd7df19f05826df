import type { Vec3 } from '../../../base/math/vec3';
import type { Actor, Script } from './actor';
import { crumple } from './crumple';

/** As shares of an arm's length. Bent elbows give under the landing, and hands set wide keep the trunk from rolling off. */
const REACH = 0.93;
const SPREAD = 0.25;

/** What is left of each leg's length as the knees bend to lower the fall. */
const CROUCH = [0.72, 0.92] as const;

/** In beats: how long a change in the chest's course takes to show in the arms. */
const REACTION = 0.1;

/** Still conscious: the arms go out toward the ground where the chest is heading, take the landing, and give way. */
export function* brace(actor: Actor): Script {
  const { anatomy, up, pace } = actor;
  if (!anatomy.hasLimbs()) return yield* crumple(actor);
  const { chest } = anatomy;
  // What has no arms catches itself on its legs.
  const hasArms = anatomy.arms.length > 0;
  const [arms, legs] = hasArms ? [anatomy.arms, anatomy.legs] : [anatomy.legs, []];
  let course: Vec3 = actor.headingOf(chest.body.linearVelocity()).scale(pace);
  const reachOut = (): void => {
    course = course.lerp(chest.body.linearVelocity(), Math.min(1, actor.stepBeats / REACTION));
    const toGround = course.normalize().addScaled(up, -0.6).normalize();
    const left = anatomy.left().reject(toGround);
    for (const arm of arms) {
      const direction = toGround.addScaled(left, arm.side === 'right' ? -SPREAD : SPREAD).normalize();
      arm.reach(direction.scale(REACH * arm.length));
    }
  };

  for (const arm of anatomy.arms) arm.untwist();
  for (const leg of legs) leg.reach(leg.tip().scale(actor.random.between(...CROUCH)));
  actor.tense({ trunk: 0.5, head: 0.6, legs: 0.4 }, 0);
  actor.tense(hasArms ? { arms: 0.7 } : { legs: 0.6 }, 0.2);
  yield* actor.untilLanded(2, reachOut);
  yield* actor.during(0.2);
  yield* actor.goLimp(0.9);
}
