import {
  described,
  flag,
  type JsonType,
  listOf,
  numberIn,
  optional,
  type Read,
  text,
  word,
} from '../../base/json/json-type';
import { Vec3 } from '../../base/math/vec3';
import { ANGLE, ANGULAR_SPEED, IMPULSE, LENGTH, MASS, SPEED, TORQUE } from '../../base/units';
import { GenericRigidBody } from '../../physics/generic-rigid-body';
import { checkConvex } from '../../physics/shapes/body-shape';
import { action, type Feature, type Kind, type Members, namedThings, thing } from '../feature';
import { checkPresent } from '../paths';
import { flagOf, numberOf, Unavailable, vectorOf } from '../quantity';
import { ANGULAR_IMPULSE, DENSITY, FORCE, PLAIN } from '../reading/dimensions';
import { refusal } from '../reading/fault';
import {
  amount,
  converted,
  count,
  fields,
  layer,
  point,
  rotation,
  seconds,
  shortOr,
  vector,
  yes,
} from '../reading/shapes';
import type { Simulation } from '../simulation';
import { EventLog } from './event-log';
import { GEOMETRY, shapesOf } from './geometry';
import { contactMembers, energyMembers, isSlow, motionMembers, presentBodies, resting } from './measures';

const axes = converted(
  listOf(word(['x', 'y', 'z'])),
  (given) => [given.includes('x'), given.includes('y'), given.includes('z')] as const,
);

/** What a body starts with, and what the action `set` can change. */
const PROPERTIES = {
  mass: optional(amount(MASS, 0)),
  density: optional(described('By default that of water.', amount(DENSITY, 0))),
  friction: optional(described('By default 0, so that it slides.', numberIn(0))),
  restitution: optional(numberIn(0, 1)),
  rollingResistance: optional(numberIn(0)),
  gravityScale: optional(numberIn()),
  damping: optional(fields({ linear: optional(numberIn(0), 0), angular: optional(numberIn(0), 0) })),
  lockPosition: optional(axes),
  lockRotation: optional(axes),
  continuous: optional(flag),
  sensor: optional(flag),
  tag: optional(count(-(2 ** 31), 2 ** 31 - 1)),
  layer: optional(layer),
  ignoresLayers: optional(listOf(layer)),
  position: optional(point),
  rotation: optional(rotation),
  velocity: optional(vector(SPEED)),
  angularVelocity: optional(vector(ANGULAR_SPEED)),
};

const CHANGES = fields(PROPERTIES);

const DEFINITION = fields({
  type: optional(described('By default dynamic, or static for a sensor.', word(['dynamic', 'static', 'kinematic']))),
  ...GEOMETRY,
  ...PROPERTIES,
  passesThrough: optional(described('Bodies named above this one.', listOf(text)), []),
  later: optional(described('It stays out of the world until an "add" action.', flag), false),
});

function setProperties(body: GenericRigidBody, given: Read<typeof CHANGES>): void {
  if (given.mass !== undefined && given.density !== undefined)
    throw refusal('it cannot have both "mass" and "density"');
  for (const key of [
    'mass',
    'density',
    'friction',
    'restitution',
    'rollingResistance',
    'gravityScale',
    'tag',
    'layer',
  ] as const) {
    const value = given[key];
    if (value !== undefined) body[key](value);
  }
  for (const key of ['continuous', 'sensor'] as const) {
    const value = given[key];
    if (value !== undefined) body[key](value);
  }
  if (given.damping) body.damping(given.damping.linear, given.damping.angular);
  if (given.lockPosition) body.lockPosition(...given.lockPosition);
  if (given.lockRotation) body.lockRotation(...given.lockRotation);
  if (given.ignoresLayers) body.filter(body.layer(), given.ignoresLayers);
  if (given.position || given.rotation) body.teleport(given.position ?? body.position(), given.rotation);
  if (given.velocity) body.setLinearVelocity(given.velocity);
  if (given.angularVelocity) body.setAngularVelocity(given.angularVelocity);
}

async function makeBody(given: Read<typeof DEFINITION>, simulation: Simulation): Promise<GenericRigidBody> {
  const shapes = await shapesOf(given, simulation);
  const isFixed = given.mass === 0 || (given.sensor && given.mass === undefined && given.density === undefined);
  const type = given.type ?? (isFixed ? 'static' : 'dynamic');
  const body =
    type === 'kinematic'
      ? GenericRigidBody.kinematic(shapes.map((shape) => checkConvex(shape, "a kinematic body's shape")))
      : GenericRigidBody.compound(shapes, type === 'static' ? 0 : undefined);
  setProperties(body, type === 'static' && given.mass === 0 ? { ...given, mass: undefined } : given);
  if (!given.later) simulation.world.add(body);
  for (const name of given.passesThrough) simulation.world.excludePair(body, simulation.body(name));
  return body;
}

function sensorMembers(sensor: GenericRigidBody, simulation: Simulation): Members {
  const log = simulation.shared(EventLog);
  const visitors = (): Set<GenericRigidBody> => {
    if (simulation.world.tick() === 0) throw new Unavailable('a sensor has not looked before the first step');
    return log.visitorsOf(sensor);
  };
  return {
    contains(name) {
      if (!sensor.sensor()) throw refusal('only a body with "sensor": true contains anything');
      if (simulation.solids(name)().includes(sensor)) throw refusal('a sensor does not see itself');
      const bodies = presentBodies(name, simulation);
      const isUnseen = (body: GenericRigidBody): boolean =>
        body.sensor() || (sensor.type() === 'static' && body.type() === 'static');
      return flagOf(() => {
        const wanted = bodies();
        if (wanted.length > 0 && wanted.every(isUnseen))
          throw new Unavailable('a sensor sees no other sensor, and a static one nothing static; use an overlap');
        return wanted.some((body) => visitors().has(body));
      });
    },
    ...(sensor.sensor() && { count: numberOf(PLAIN, () => visitors().size) }),
  };
}

/** A vector alone acts at the centre of mass. */
function push(of: JsonType<Vec3>): JsonType<{ value: Vec3; point: Vec3 | undefined }> {
  return shortOr(
    converted(of, (value) => ({ value, point: undefined })),
    fields({ value: of, point: optional(described('In world space.', point)) }),
  );
}

function drag(body: GenericRigidBody, target: Vec3, seconds: number, grip: Vec3 | undefined, { world }: Simulation) {
  const current = grip ? undefined : world.drags().find((each) => each.body() === body);
  return (current ?? world.createDrag(body, grip ?? body.position()))?.updateTarget(target, seconds) ?? false;
}

export const BODY: Kind<GenericRigidBody> = {
  noun: 'body',
  members: (body, simulation) => ({
    ...motionMembers(body),
    up: vectorOf(PLAIN, () => body.rotation().rotate(Vec3.Y)),
    tilt: numberOf(ANGLE, () => body.rotation().rotate(Vec3.Y).angleTo(Vec3.Y)),
    distanceTo(name) {
      const [other, owner] = [simulation.body(name), simulation.thing(name)];
      if (other === body) throw refusal('nothing is at a distance from itself');
      return numberOf(LENGTH, () => {
        checkPresent(name, owner);
        return body.position().distanceTo(other.position());
      });
    },
    mass: numberOf(MASS, () => body.mass()),
    resting: resting(() => isSlow(body), simulation),
    awake: flagOf(() => simulation.world.awake(body)),
    ...energyMembers(() => [body], simulation),
    ...contactMembers(() => [body], simulation),
    ...sensorMembers(body, simulation),
  }),
  actions: {
    impulse: action(push(vector(IMPULSE)), (body, { value, point }, { world }) =>
      world.applyImpulse(body, value, point),
    ),
    force: action(push(vector(FORCE)), (body, { value, point }, { world }) => world.applyForce(body, value, point)),
    angularImpulse: action(vector(ANGULAR_IMPULSE), (body, value, { world }) => world.applyAngularImpulse(body, value)),
    torque: action(vector(TORQUE), (body, value, { world }) => world.applyTorque(body, value)),
    set: action(CHANGES, setProperties),
    moveTo: action(fields({ position: point, rotation: optional(rotation), over: seconds }), (body, goal) =>
      body.moveTo(goal.position, goal.rotation ?? null, goal.over),
    ),
    drag: action(fields({ to: point, over: seconds, grip: optional(point) }), (body, given, simulation) =>
      drag(body, given.to, given.over, given.grip, simulation),
    ),
    release: action(
      yes,
      (body, _, { world }) => world.drags().filter((each) => each.body() === body && each.end()).length > 0,
    ),
    awake: action(flag, (body, isAwake, { world }) => world.setAwake(body, isAwake)),
    remove: action(yes, (body, _, { world }) => world.remove(body)),
    add: action(yes, (body, _, { world }) => world.add(body)),
  },
  absence: (body) => (body.id() === null ? 'is not in the world' : null),
  solids: (body) => [body],
};

export const bodies: Feature = {
  ...namedThings('bodies', 'Rigid bodies, by name.', DEFINITION, async (given, simulation) =>
    thing(BODY, await makeBody(given, simulation)),
  ),
  kinds: [BODY],
  adopt: (object) => (object instanceof GenericRigidBody ? thing(BODY, object) : null),
};
