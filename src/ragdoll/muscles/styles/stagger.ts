import { copy } from '../../../base/math/in-place-vectors';
import { Quat } from '../../../base/math/quat';
import type { Vec3 } from '../../../base/math/vec3';
import { DEGREE } from '../../../base/units';
import type { Actor, Script } from './actor';
import { crumple } from './crumple';
import type { Limb } from './limb';

/** In beats. */
const STEP_TIMES = [0.26, 0.34] as const;
/** In m/s, for a person. A harder blow than legs can catch up with sends the figure down at once. */
const SPEEDS = [0.7, 3.5] as const;
/** As shares of the leg's length: how high a foot is lifted, and how low the hips have sunk by the end. */
const LIFT = 0.16;
const SINK = 0.14;
/** Of the pelvis into its path, by the end. */
const LEAN = 14 * DEGREE;
/** As a share of the height. Held back farther than this, by a wall say, the figure stops trying. */
const LEASH = 0.2;

/** Points are measured from where the pelvis began. */
interface Foot {
  readonly leg: Limb;
  /** Where it would stand if the pelvis had not moved. */
  readonly home: Vec3;
  /** Which steps are its own: the even or the odd. */
  readonly turn: number;
  planted: Vec3;
}

/** Neighbours along a side and across the body take turns, and the foot that is farthest behind goes first. */
function feetOf({ anatomy: { legs }, pelvis, up }: Actor, heading: Vec3): Foot[] {
  const origin = pelvis.body.position();
  const places = legs.map((leg) => leg.upper.body.positionFrom(origin).add(leg.tip()));
  const floor = Math.min(...places.map((place) => place.dot(up)));
  const turns = legs.map(
    (leg) => legs.filter(({ side }) => side === leg.side).indexOf(leg) + Number(leg.side === 'right'),
  );
  const progress = places.map((place) => place.dot(heading));
  const first = turns[progress.indexOf(Math.min(...progress))];
  return legs.map((leg, i) => {
    const stance = legs.length > 2 ? places[i] : leg.upper.body.positionFrom(origin);
    return { leg, home: stance.reject(up).addScaled(up, floor), turn: (turns[i] + first) % 2, planted: places[i] };
  });
}

/** The legs step by muscle alone. A weak pin on the pelvis stands in for a sense of balance. */
function* takeSteps(actor: Actor): Script {
  const { anatomy, pelvis, up, pace, random } = actor;
  const start = pelvis.body.frame();
  const heading = actor.headingOf(actor.velocity());
  const speed = Math.max(SPEEDS[0] * pace, actor.velocity().dot(heading));
  const feet = feetOf(actor, heading);
  const stature = Math.max(0, ...feet.map(({ home }) => -home.dot(up)));
  const groundBelow = (): number | null => actor.heightOver(pelvis.body.position(), stature + LEASH * actor.height);
  if (stature === 0 || speed > SPEEDS[1] * pace || groundBelow() === null) return;

  const count = Math.floor(random.between(3, 5));
  const beats = random.between(...STEP_TIMES);
  const legLength = Math.min(stature, ...anatomy.legs.map(({ length }) => length));
  // It slows to half its speed, and no stride is longer than the legs.
  const distance = Math.min(speed * pace * beats, legLength) * count;
  const pathAt = (share: number): Vec3 => heading.scale(distance * (share - (share * share) / 4));

  pelvis.pinStrength.fadeTo(0.55);
  actor.tense({ legs: 0.75 }, 0);
  for (let step = 0; step < count; step++) {
    const isLost = pelvis.body.position().distanceTo(pelvis.place.position) > LEASH * actor.height;
    if (isLost || groundBelow() === null) break;
    const swinging = feet.filter(({ turn }) => turn === step % 2);
    // The last step falls short, which is why the figure goes down.
    const landing = pathAt((step + (step === count - 1 ? 0.3 : 1.4)) / count);
    yield* actor.during(beats, (share) => {
      const whole = (step + share) / count;
      const hips = pathAt(whole).addScaled(up, -SINK * legLength * Math.sqrt(whole));
      copy(start.position.add(hips), pelvis.place.position);
      Quat.fromAxisAngle(up.cross(heading), LEAN * whole).multiply(start.rotation, pelvis.place.rotation);
      for (const foot of feet) {
        const eased = swinging.includes(foot) ? share * share * (3 - 2 * share) : 0;
        const lift = LIFT * legLength * Math.sin(Math.PI * eased);
        const point = foot.planted.lerp(foot.home.add(landing), eased).addScaled(up, lift);
        foot.leg.reach(point.sub(foot.leg.upper.body.positionFrom(start.position)));
      }
    });
    for (const foot of swinging) foot.planted = foot.home.add(landing);
  }
  pelvis.pinStrength.fadeTo(0);
}

/** Reeling: a few steps after the blow with loose arms, and then the legs go. With no footing it only sags. */
export function* stagger(actor: Actor): Script {
  if (!actor.anatomy.hasLimbs()) return yield* crumple(actor);
  actor.tense({ trunk: 0.42, head: 0.33, arms: 0.15, legs: 0.4 }, 0);
  yield* takeSteps(actor);
  actor.tense({ legs: 0.3 }, 0.15);
  yield* actor.during(0.3);
  yield* actor.goLimp(0.6);
}
