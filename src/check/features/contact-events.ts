/** What the world's contact events have told of two sets of bodies since the run began. */
import { SPEED } from '../../base/units';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { RigidBodyWorld } from '../../physics/rigid-body-world';
import type { ContactEvent } from '../../physics/world/events';
import type { Members } from '../feature';
import { numberOf, type Quantity } from '../quantity';
import { PLAIN } from '../reading/dimensions';

export interface Pairing {
  /** As they are now. */
  sides(): readonly [readonly GenericRigidBody[], readonly GenericRigidBody[]];
  /** Throws if they can make no contacts. */
  check(): void;
}

function eventsBetween(pairing: Pairing, type: ContactEvent['type'], world: RigidBodyWorld): ContactEvent[] {
  const events = world.contactEvents().filter((event) => event.type === type);
  if (events.length === 0) return events;
  const [own, others] = pairing.sides();
  return events.filter(({ bodyA, bodyB, collider }) => {
    const second = bodyB ?? collider?.body;
    return (
      second !== undefined &&
      ((own.includes(bodyA) && others.includes(second)) || (own.includes(second) && others.includes(bodyA)))
    );
  });
}

export function contactEventMembers(pairingWith: (name: string) => Pairing, world: RigidBodyWorld): Members {
  const tally =
    (type: ContactEvent['type'], dimension = PLAIN, add = (total: number, _: ContactEvent) => total + 1) =>
    (name: string): Quantity => {
      const pairing = pairingWith(name);
      let total = 0;
      world.setContactEventsEnabled(true);
      return {
        ...numberOf(dimension, () => {
          pairing.check();
          return total;
        }),
        update() {
          total = eventsBetween(pairing, type, world).reduce(add, total);
        },
      };
    };
  return {
    contactsBegun: tally('begin'),
    contactsEnded: tally('end'),
    impacts: tally('hit'),
    impactSpeed: tally('hit', SPEED, (fastest, { speed }) => Math.max(fastest, speed)),
  };
}
