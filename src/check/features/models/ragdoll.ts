/** What a ragdoll adds to a model's quantities and actions. */
import { flag, numberIn, optional, text } from '../../../base/json/json-type';
import type { Vec3 } from '../../../base/math/vec3';
import { quote } from '../../../base/text';
import { IMPULSE, LENGTH, SPEED } from '../../../base/units';
import type { GenericRigidBody } from '../../../physics/generic-rigid-body';
import type { FallStyle } from '../../../ragdoll/muscles/styles/styles';
import type { SkeletonRagdoll } from '../../../ragdoll/skeleton-ragdoll';
import { type Action, action, type Kind, type Members, thing } from '../../feature';
import { choiceOf, flagOf, numberOf, vectorOf } from '../../quantity';
import { FORCE, PLAIN } from '../../reading/dimensions';
import { refusal } from '../../reading/fault';
import { amount, converted, count, fields, point, read, seconds, shortOr, vector, yes } from '../../reading/shapes';
import type { Simulation } from '../../simulation';
import { BODY } from '../bodies';
import { contactMembers, energyMembers, greatest, isSlow, motionMembers, resting } from '../measures';
import { widestGap } from '../world';
import { Actor } from './actor';

/** The rest of what a body offers goes through the scenario's own world. */
const BODY_ELSEWHERE: Kind<GenericRigidBody> = { noun: 'body in a cluster', members: motionMembers };

/** The bodies of a ragdoll that has settled are out of the world, but still lie where it is shown. */
function partKind(ragdoll: SkeletonRagdoll, isClustered: boolean): Kind<GenericRigidBody> {
  const base = isClustered ? BODY_ELSEWHERE : BODY;
  return {
    ...base,
    members: (body, simulation) => ({
      ...base.members(body, simulation),
      limp: flagOf(() => ragdoll.isLimp(body)),
      strength: numberOf(PLAIN, () => ragdoll.muscles().strength(body)),
      pinStrength: numberOf(PLAIN, () => ragdoll.muscles().pinStrength(body)),
      drift: numberOf(LENGTH, () => ragdoll.animationTarget(body)?.position.distanceTo(body.position()) ?? Number.NaN),
    }),
    absence: (body) => (ragdoll.state() === 'settled' ? null : (BODY.absence?.(body) ?? null)),
  };
}

function clusterMembers({ instance, clusters }: Actor, simulation: Simulation): Members {
  return {
    sharesSceneWith(name) {
      const { subject } = simulation.thing(name);
      if (!(subject instanceof Actor) || subject.instance === instance || !clusters?.has(subject.instance))
        throw refusal(`${quote(name)} must be another model with a ragdoll`);
      return flagOf(() => clusters.sceneOf(instance) === clusters.sceneOf(subject.instance));
    },
  };
}

export function ragdollMembers(actor: Actor, simulation: Simulation): Members {
  const [ragdoll, isClustered] = [actor.ragdoll(), actor.clusters !== null];
  const bodies = (): readonly GenericRigidBody[] => ragdoll.bodies();
  const heights = (): number[] => bodies().map((body) => body.position().y);
  return {
    state: choiceOf(['alive', 'falling', 'settled'], () => ragdoll.state()),
    position: vectorOf(LENGTH, () => bodies()[0].position()),
    part: (name) => thing(partKind(ragdoll, isClustered), ragdoll.bodyOfPart(name)),
    speed: numberOf(SPEED, () => greatest(bodies().map((body) => body.linearVelocity().length()))),
    resting: resting(() => bodies().every(isSlow), simulation),
    lowest: numberOf(LENGTH, () => Math.min(...heights())),
    highest: numberOf(LENGTH, () => Math.max(...heights())),
    jointGap: numberOf(LENGTH, () => widestGap(ragdoll.joints())),
    ...energyMembers(bodies, simulation),
    ...(isClustered ? clusterMembers(actor, simulation) : contactMembers(bodies, simulation)),
  };
}

const part = optional(text);
const strength = numberIn(0, 1);
const BLOW = { impulse: optional(vector(IMPULSE), [0, 0, 0]), part, point: optional(point) };

function pointOf(ragdoll: SkeletonRagdoll, given: { part?: string; point?: Vec3 }): Vec3 {
  if (given.part && given.point) throw refusal('it cannot have both "part" and "point"');
  return given.point ?? (given.part === undefined ? ragdoll.bodies()[0] : ragdoll.bodyOfPart(given.part)).position();
}

/** `true` stands for an object with every key left out. */
function orTrue<Fields extends Parameters<typeof fields>[0]>(shapes: Fields) {
  const full = fields(shapes);
  return shortOr(
    converted(yes, () => read(full, {}, '')),
    full,
  );
}

export const RAGDOLL_ACTIONS: Readonly<Record<string, Action<Actor>>> = {
  start: action(
    orTrue({ ...BLOW, style: optional(text), seed: optional(count(0, 2 ** 32 - 1), 0) }),
    (actor, given) => {
      const ragdoll = actor.ragdoll();
      if (!ragdoll.start(given.impulse, pointOf(ragdoll, given)))
        throw refusal('it is limp already; give it "alive": true');
      return given.style === undefined || ragdoll.muscles().play(given.style as FallStyle, given.seed);
    },
  ),
  hit: action(fields({ ...BLOW, impulse: vector(IMPULSE) }), (actor, given) =>
    actor.ragdoll().impulse(given.impulse, pointOf(actor.ragdoll(), given)),
  ),
  loosen: action(orTrue({ part }), (actor, given) => actor.ragdoll().loosen(given.part)),
  recover: action(fields({ part: text, over: optional(seconds, 0) }), (actor, given) =>
    actor.ragdoll().recover(given.part, given.over),
  ),
  reset: action(orTrue({ over: optional(seconds, 0) }), (actor, { over }) => {
    const ragdoll = actor.ragdoll();
    const isAnyLimp = ragdoll.state() !== 'alive' || ragdoll.bodies().some((body) => ragdoll.isLimp(body));
    ragdoll.reset(over);
    return isAnyLimp;
  }),
  settle: action(yes, (actor) => actor.ragdoll().settle()),
  enabled: action(flag, (actor, isOn) => actor.ragdoll().setEnabled(isOn)),
  damping: action(fields({ linear: numberIn(0), angular: numberIn(0), part }), (actor, given) =>
    actor.ragdoll().setDamping(given.linear, given.angular, given.part),
  ),
  muscles: action(fields({ strength, part, over: optional(seconds, 0) }), (actor, given) =>
    actor.ragdoll().muscles().fadeTo(given.strength, given.over, given.part),
  ),
  pin: action(
    fields({
      part: text,
      strength: optional(strength),
      breakForce: optional(amount(FORCE, 0)),
      breakDistance: optional(amount(LENGTH, 0)),
    }),
    (actor, { part, ...options }) => actor.ragdoll().muscles().pin(part, options),
  ),
  unpin: action(orTrue({ part, over: optional(seconds, 0) }), (actor, given) =>
    actor.ragdoll().muscles().unpin(given.part, given.over),
  ),
};
