import type { Actor, Script } from './actor';

const RIGID = 0.75;

/** Knocked out cold: the arms snap to the sides, the legs lock, and the figure goes over like a plank. */
export function* stiff(actor: Actor): Script {
  const { anatomy, up } = actor;
  const left = anatomy.left();
  for (const arm of anatomy.arms) {
    const outward = arm.side === 'right' ? -0.25 : 0.25;
    arm.untwist();
    arm.reach(
      left
        .scale(outward)
        .sub(up)
        .normalize()
        .scale(0.97 * arm.length),
    );
  }
  actor.tense({ trunk: RIGID, head: RIGID, legs: RIGID }, 0);
  actor.tense({ arms: 0.55 }, 0.15);
  yield* actor.untilLanded(2.5);
  yield* actor.during(0.3);
  yield* actor.goLimp(0.7);
}
