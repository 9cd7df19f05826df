import { EVENT_SIZE } from '../../../binding/addon';
import { TumbleboneError } from '../../base/errors';
import { Vec3 } from '../../base/math/vec3';
import { type BodyOrCollider, type StaticCollider, unlessCollider } from '../bodies/static-collider';
import type { GenericRigidBody } from '../generic-rigid-body';
import type { PhysicsJoint } from '../joints/physics-joint';
import { listBuffer } from '../list-buffer';
import type { NativeWorld } from './native-world';
import type { WorldContents } from './world-contents';

/** Of two bodies, however many of their shapes touch. At an end, either may have been removed. */
export interface ContactEvent {
  /** A hit is an impact faster than the world's hit speed. */
  readonly type: 'begin' | 'end' | 'hit';
  /** The world's tick after the fixed step in which it happened. */
  readonly tick: number;
  readonly bodyA: GenericRigidBody;
  /** Null when body A met a collider. */
  readonly bodyB: GenericRigidBody | null;
  readonly collider: StaticCollider | null;
  /** Where the two closed fastest. This, the normal and the speed are zero at an end. */
  readonly point: Vec3;
  /** From A to B. */
  readonly normal: Vec3;
  readonly speed: number;
}

/** The body or the collider is the visitor. At a leave, it or the sensor may have been removed. */
export interface SensorEvent extends BodyOrCollider {
  readonly type: 'enter' | 'leave';
  readonly tick: number;
  readonly sensor: GenericRigidBody;
}

export interface JointBreakEvent {
  readonly tick: number;
  /** It has left the world, and can be added again. */
  readonly joint: PhysicsJoint;
}

/** In the order of tbEventType. */
const TYPES = ['begin', 'end', 'hit', 'enter', 'leave', 'break'] as const;
const NONE: readonly never[] = Object.freeze([]);

/** Gathers the events of all the fixed steps of one call. */
export class WorldEvents {
  #lists: { contacts: ContactEvent[]; sensors: SensorEvent[]; breaks: JointBreakEvent[] } | null = null;

  constructor(
    private readonly native: NativeWorld,
    private readonly contents: WorldContents,
  ) {}

  contacts(): readonly ContactEvent[] {
    if (this.native.settings.enableContactEvents) return this.#lists?.contacts ?? NONE;
    const advice = 'Create the world with { contactEvents: true }, or call setContactEventsEnabled(true).';
    throw new TumbleboneError('INVALID_STATE', `Contact events are off. ${advice}`);
  }

  sensors(): readonly SensorEvent[] {
    return this.#lists?.sensors ?? NONE;
  }

  breaks(): readonly JointBreakEvent[] {
    return this.#lists?.breaks ?? NONE;
  }

  /** Lists that callers hold stay as they are. */
  clear(): void {
    this.#lists = null;
  }

  /** Takes the last fixed step's. */
  collect(): void {
    const addon = this.native.open();
    const count = listBuffer.fill(EVENT_SIZE, (out) => addon.readEvents(out));
    for (let i = 0; i < count; i++) this.#add(listBuffer.numbers, i * EVENT_SIZE);
  }

  #add(numbers: Float64Array, at: number): void {
    this.#lists ??= { contacts: [], sensors: [], breaks: [] };
    const { tick } = this.native;
    const type = TYPES[numbers[at]];
    if (type === 'break') {
      const joint = this.contents.joints.byId(numbers[at + 3]) as PhysicsJoint;
      this.contents.forgetJoint(joint);
      this.#lists.breaks.push({ tick, joint });
      return;
    }
    const a = this.#bodyWithId(numbers[at + 1]);
    const b = this.#bodyWithId(numbers[at + 2]);
    // Only a forged snapshot can name a body that never was.
    if (a === undefined || b === undefined) return;
    if (type === 'enter' || type === 'leave') {
      this.#lists.sensors.push({ type, tick, sensor: a, body: unlessCollider(b), collider: b.collider });
      return;
    }
    const [bodyA, other] = a.collider === null ? [a, b] : [b, a];
    const normal = Vec3.fromArray(numbers, at + 7);
    const point = Vec3.fromArray(numbers, at + 4);
    this.#lists.contacts.push({
      type,
      tick,
      bodyA,
      bodyB: unlessCollider(other),
      collider: other.collider,
      point: type === 'end' ? point : this.native.origin.shiftToWorld(point),
      normal: bodyA === a ? normal : Vec3.ZERO.sub(normal),
      speed: numbers[at + 10],
    });
  }

  #bodyWithId(id: number): GenericRigidBody | undefined {
    return this.contents.bodies.byId(id) ?? this.contents.removedBodies.get(id);
  }
}
