/** Quantities of any set of bodies, for the things that are made of them. */
import { sum } from '../../base/lists';
import { Vec3 } from '../../base/math/vec3';
import { ANGULAR_SPEED, type Dimension, IMPULSE, LENGTH, SPEED } from '../../base/units';
import { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { BodyContact } from '../../physics/queries/contacts';
import type { RigidBodyWorld } from '../../physics/rigid-body-world';
import type { Members, Solid } from '../feature';
import { checkPresent } from '../paths';
import { Absent, flagOf, numberOf, type Quantity, rotationOf, Unavailable, vectorOf } from '../quantity';
import { ENERGY, FORCE } from '../reading/dimensions';
import { refusal } from '../reading/fault';
import type { Simulation } from '../simulation';
import { contactEventMembers, type Pairing } from './contact-events';

/** What the engines put to sleep, by a ragdoll's thresholds. */
const REST = { speed: 0.05, angularSpeed: 0.25, seconds: 0.5 };

type Bodies = () => readonly GenericRigidBody[];

export function bodyOf(solid: Solid): GenericRigidBody {
  return solid instanceof GenericRigidBody ? solid : solid.body;
}

/** Zero if there are none, and NaN if any is. */
export function greatest(values: readonly number[]): number {
  return values.reduce((most, value) => Math.max(most, value), 0);
}

function haveLeft(bodies: readonly GenericRigidBody[]): boolean {
  return bodies.length > 0 && bodies.every((body) => body.id() === null);
}

/** A ragdoll that settles leaves the world, but is still shown as deep and as high as it last was. Zero would pass any bound. */
function lastInWorld(bodies: Bodies, dimension: Dimension, read: () => number): Quantity {
  let last: number | undefined;
  return {
    ...numberOf(dimension, () => {
      if (!haveLeft(bodies())) return read();
      if (last === undefined) throw new Absent('its bodies have left the world');
      return last;
    }),
    update() {
      if (!haveLeft(bodies())) last = read();
    },
  };
}

/** Zero unless it is dynamic and in a world. */
function energiesOf(body: GenericRigidBody, gravity: Vec3): { kinetic: number; potential: number } {
  if (body.link === null || body.type() !== 'dynamic') return { kinetic: 0, potential: 0 };
  const massData = body.link.massData();
  const [xx, yy, zz, xy, xz, yz] = massData.subarray(3);
  const { x, y, z } = body.rotation().unrotate(body.angularVelocity());
  const turning = xx * x * x + yy * y * y + zz * z * z + 2 * (xy * x * y + xz * x * z + yz * y * z);
  return {
    kinetic: (body.mass() * body.linearVelocity().length() ** 2 + turning) / 2,
    potential: -body.mass() * body.gravityScale() * gravity.dot(body.toWorldPoint(Vec3.fromArray(massData))),
  };
}

/** What has not yet been seen to move counts as resting, so that `by` waits for it to move and stop. */
export function resting(isStill: () => boolean, simulation: Simulation): Quantity {
  let lastMoved = isStill() ? -Infinity : simulation.tick;
  return {
    ...flagOf(() => simulation.tick - lastMoved >= REST.seconds * simulation.hertz()),
    update() {
      if (!isStill()) lastMoved = simulation.tick;
    },
  };
}

export function isSlow(body: GenericRigidBody): boolean {
  return body.linearVelocity().length() < REST.speed && body.angularVelocity().length() < REST.angularSpeed;
}

export function energyMembers(bodies: Bodies, { world }: Simulation): Members {
  const energies = () => bodies().map((body) => energiesOf(body, world.gravity()));
  return {
    kineticEnergy: numberOf(ENERGY, () => sum(energies().map(({ kinetic }) => kinetic))),
    potentialEnergy: lastInWorld(bodies, ENERGY, () => sum(energies().map(({ potential }) => potential))),
    energy: lastInWorld(bodies, ENERGY, () => sum(energies().map(({ kinetic, potential }) => kinetic + potential))),
    momentum: vectorOf(IMPULSE, () =>
      bodies().reduce((total, body) => total.addScaled(body.linearVelocity(), body.mass()), new Vec3()),
    ),
  };
}

export function motionMembers(body: GenericRigidBody): Members {
  return {
    position: vectorOf(LENGTH, () => body.position()),
    rotation: rotationOf(() => body.rotation()),
    velocity: vectorOf(SPEED, () => body.linearVelocity()),
    speed: numberOf(SPEED, () => body.linearVelocity().length()),
    angularVelocity: vectorOf(ANGULAR_SPEED, () => body.angularVelocity()),
    angularSpeed: numberOf(ANGULAR_SPEED, () => body.angularVelocity().length()),
  };
}

function contactsOf(bodies: readonly GenericRigidBody[], world: RigidBodyWorld): BodyContact[] {
  if (world.tick() === 0) throw new Unavailable('there are no contacts before the first step');
  return bodies.flatMap((body) => world.contacts(body));
}

export function deepestPenetration(bodies: readonly GenericRigidBody[], world: RigidBodyWorld): number {
  return greatest(contactsOf(bodies, world).map(({ separation }) => -separation));
}

/** The bodies of what a path names. Reading them throws once that has left the world. */
export function presentBodies(path: string, simulation: Simulation): Bodies {
  const [other, solids] = [simulation.thing(path), simulation.solids(path)];
  return () => {
    checkPresent(path, other);
    const bodies = solids().map(bodyOf);
    if (haveLeft(bodies)) throw new Absent(`the bodies of ${path} have left the world`);
    return bodies;
  };
}

/** `never` would pass on a pair that cannot make a contact. */
function checkCanTouch(own: readonly GenericRigidBody[], others: readonly GenericRigidBody[]): void {
  if (own.length === 0 || others.length === 0) return;
  if ([own, others].some((side) => side.every((body) => body.sensor())))
    throw refusal('a sensor touches nothing; ask SENSOR.contains(NAME)');
  if (own.length === 1 && others.length === 1 && own[0] === others[0]) throw refusal('nothing touches itself');
}

export function contactMembers(bodies: Bodies, simulation: Simulation): Members {
  const { world } = simulation;
  const pairingWith = (name: string): Pairing => {
    const [other, solids] = [simulation.thing(name), simulation.solids(name)];
    const sides = () => [bodies(), solids().map(bodyOf)] as const;
    checkCanTouch(...sides());
    const check = (): void => {
      checkPresent(name, other);
      const [own, others] = sides();
      if (![...own, ...others].some((body) => body.type() === 'dynamic'))
        throw new Unavailable(
          `neither it nor ${name} is dynamic, so they make no contacts; use a sensor or an overlap`,
        );
    };
    return { sides, check };
  };
  const between = (name: string): (() => BodyContact[]) => {
    const [{ check }, others] = [pairingWith(name), presentBodies(name, simulation)];
    return () => {
      check();
      const [own, wanted] = [bodies(), others()];
      if (haveLeft(own)) throw new Absent('its bodies have left the world');
      return contactsOf(own, world).filter(({ other, collider }) =>
        wanted.includes(bodyOf((other ?? collider) as Solid)),
      );
    };
  };
  return {
    touching(name) {
      const contacts = between(name);
      return flagOf(() => contacts().some((contact) => contact.touching()));
    },
    contactForce(name) {
      const contacts = between(name);
      return numberOf(FORCE, () => sum(contacts().map((each) => each.totalNormalImpulse)) * simulation.hertz());
    },
    penetration: lastInWorld(bodies, LENGTH, () => deepestPenetration(bodies(), world)),
    ...contactEventMembers(pairingWith, world),
  };
}
