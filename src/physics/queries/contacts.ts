import { CONTACT_SIZE } from '../../../binding/addon';
import { checkInstance } from '../../base/checks';
import { Vec3 } from '../../base/math/vec3';
import { type StaticCollider, unlessCollider } from '../bodies/static-collider';
import { GenericRigidBody } from '../generic-rigid-body';
import { listBuffer } from '../list-buffer';
import type { Origin } from '../origin';
import type { WorldCore } from '../world/world-core';

/** A point at which a body touched another in the last fixed step, or nearly did. */
export class BodyContact {
  readonly body: GenericRigidBody;
  /** Null for a collider. */
  readonly other: GenericRigidBody | null;
  readonly collider: StaticCollider | null;
  readonly point: Vec3;
  /** From the other to the body. */
  readonly normal: Vec3;
  /** Negative in an overlap. */
  readonly separation: number;
  /** Of the last substep. */
  readonly normalImpulse: number;
  /** Of the whole step. */
  readonly totalNormalImpulse: number;
  /** Before the step; negative when closing. */
  readonly normalVelocity: number;
  readonly #isTouching: boolean;

  /** @internal */
  constructor(body: GenericRigidBody, other: GenericRigidBody, origin: Origin, numbers: Float64Array, at: number) {
    this.body = body;
    this.other = unlessCollider(other);
    this.collider = other.collider;
    this.point = origin.shiftToWorld(Vec3.fromArray(numbers, at + 1));
    this.normal = Vec3.fromArray(numbers, at + 4);
    this.separation = numbers[at + 7];
    this.normalImpulse = numbers[at + 8];
    this.totalNormalImpulse = numbers[at + 9];
    this.normalVelocity = numbers[at + 10];
    this.#isTouching = numbers[at + 11] === 1;
  }

  /** Whether the gap is under 5 mm, or the point pushed. */
  touching(): boolean {
    return this.#isTouching;
  }
}

export function listContacts({ native, contents }: WorldCore, body: GenericRigidBody): BodyContact[] {
  const addon = native.open();
  const link = contents.linkOf(checkInstance(body, 'body', GenericRigidBody));
  const length = link === null ? 0 : listBuffer.fill(CONTACT_SIZE, (out) => addon.readContacts(link.id, out));
  const { numbers } = listBuffer;
  return Array.from(
    { length },
    (_, i) =>
      new BodyContact(body, contents.bodyWithId(numbers[i * CONTACT_SIZE]), native.origin, numbers, i * CONTACT_SIZE),
  );
}
