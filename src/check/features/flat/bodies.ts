import { described, flag, listOf, listUpTo, numberIn, optional, type Read, word } from '../../../base/json/json-type';
import { ANGLE, ANGULAR_SPEED, MASS } from '../../../base/units';
import type { Body2D } from '../../../gameplay/2d/body-2d';
import type { World2D } from '../../../gameplay/2d/world-2d';
import { action, type Kind } from '../../feature';
import { flagOf, numberOf } from '../../quantity';
import { PLAIN } from '../../reading/dimensions';
import { refusal } from '../../reading/fault';
import { amount, converted, count, fields, onlyKey, shortOr, yes } from '../../reading/shapes';
import type { Simulation } from '../../simulation';
import { BODY } from '../bodies';
import { bits, pair, pairOf, size } from './pixels';

export const MATERIAL = {
  density: optional(described('In kg/m².', numberIn(0))),
  friction: optional(numberIn(0)),
  restitution: optional(numberIn(0, 1)),
};

/** What a body starts with, and what the action `set` can change. */
const PROPERTIES = {
  ...MATERIAL,
  gravityScale: optional(numberIn()),
  tag: optional(count(-(2 ** 31), 2 ** 31 - 1)),
  fixedRotation: optional(flag),
  continuous: optional(flag),
  damping: optional(fields({ linear: optional(numberIn(0), 0), angular: optional(numberIn(0), 0) })),
  filter: optional(fields({ category: optional(bits, 1), mask: optional(bits, -1) })),
  position: optional(pair),
  angle: optional(amount(ANGLE)),
  velocity: optional(pair),
  angularVelocity: optional(amount(ANGULAR_SPEED)),
};

const SHAPES = {
  box: optional(described('Its whole width and height.', pair)),
  circle: optional(described('Its radius.', size)),
  capsule: optional(fields({ height: size, radius: size })),
  polygon: optional(listUpTo(pair, 8, 3)),
  chain: optional(fields({ points: listOf(pair), looped: optional(flag, false) })),
  sensor: optional(described('Its whole width and height.', pair)),
};

const CHANGES = fields(PROPERTIES);

export const BODY_DEFINITION = fields({
  type: optional(described('By default dynamic.', word(['dynamic', 'static', 'kinematic']))),
  ...SHAPES,
  boxes: optional(listUpTo(fields({ center: pair, size: pair, angle: optional(amount(ANGLE)) }), 255), []),
  circles: optional(listUpTo(fields({ center: pair, radius: size }), 255), []),
  ...PROPERTIES,
});

type Definition = Read<typeof BODY_DEFINITION>;

function setProperties(body: Body2D, given: Read<typeof CHANGES>): void {
  for (const key of ['density', 'friction', 'restitution', 'gravityScale', 'tag'] as const) {
    const value = given[key];
    if (value !== undefined) body[key](value);
  }
  if (given.fixedRotation !== undefined) body.fixedRotation(given.fixedRotation);
  if (given.continuous !== undefined) body.continuous(given.continuous);
  if (given.damping) body.damping(given.damping.linear, given.damping.angular);
  if (given.filter) body.filter(given.filter.category, given.filter.mask);
  if (given.position) body.setPosition(given.position);
  if (given.angle !== undefined) body.setAngle(given.angle);
  if (given.velocity) body.setVelocity(given.velocity);
  if (given.angularVelocity !== undefined) body.setAngularVelocity(given.angularVelocity);
}

function addBody(world: World2D, given: Definition): Body2D {
  const { type, box, circle, capsule, polygon, chain, sensor, position = [0, 0] } = given;
  const shape = onlyKey(given, Object.keys(SHAPES) as (keyof typeof SHAPES)[]);
  if ((chain || sensor) && (type ?? 'static') !== 'static') throw refusal(`a ${shape} is always static`);
  if (chain && given.position) throw refusal('the points of a chain are in the world, so it takes no "position"');
  if (chain) return world.addChain(chain.points, chain.looped);
  if (sensor) return world.addSensor(position, sensor[0], sensor[1]);
  if (box) return world.addBox(position, box[0], box[1], type);
  if (capsule) return world.addCapsule(position, capsule.height, capsule.radius, type);
  return polygon ? world.addPolygon(position, polygon, type) : world.addCircle(position, circle ?? 0, type);
}

export function makeBody(world: World2D, given: Definition): Body2D {
  const body = addBody(world, given);
  for (const { center, size, angle } of given.boxes) body.addBox(center, size[0], size[1], angle);
  for (const { center, radius } of given.circles) body.addCircle(center, radius);
  setProperties(body, given);
  return body;
}

/** A vector alone acts at the centre of mass. */
const push = shortOr(
  converted(pair, (value) => ({ value, point: undefined })),
  fields({ value: pair, point: optional(pair) }),
);

/** Those of the body beneath that have no unit. */
function borrowedMembers({ rigid }: Body2D, simulation: Simulation) {
  const { touching, contains, count, resting, awake } = BODY.members(rigid, simulation);
  return { touching, contains, ...(count && { count }), resting, awake };
}

export const FLAT_BODY: Kind<Body2D> = {
  noun: '2D body',
  members: (body, simulation) => ({
    position: pairOf(() => body.position()),
    velocity: pairOf(() => body.velocity()),
    speed: numberOf(PLAIN, () => Math.hypot(body.velocity().x, body.velocity().y)),
    angle: numberOf(ANGLE, () => body.angle()),
    angularVelocity: numberOf(ANGULAR_SPEED, () => body.angularVelocity()),
    mass: numberOf(MASS, () => body.mass()),
    onGround: flagOf(() => body.onGround()),
    ...borrowedMembers(body, simulation),
  }),
  actions: {
    set: action(CHANGES, setProperties),
    walk: action(numberIn(), (body, speed) => body.setVelocity([speed, body.velocity().y])),
    jump: action(size, (body, speed) => body.onGround() && body.setVelocity([body.velocity().x, -speed])),
    impulse: action(push, (body, { value, point }) => body.applyImpulse(value, point)),
    force: action(push, (body, { value, point }) => body.applyForce(value, point)),
    torque: action(numberIn(), (body, torque) => body.applyTorque(torque)),
    remove: action(yes, (body, _, { world }) => world.remove(body.rigid)),
  },
  absence: (body) => (body.valid() ? null : 'is not in the world'),
  solids: (body) => [body.rigid],
};
