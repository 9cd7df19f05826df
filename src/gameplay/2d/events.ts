import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { ContactEvent, SensorEvent } from '../../physics/world/events';
import { Body2D } from './body-2d';
import { DEFAULT_FILTER } from './categories';
import { flatDirection } from './pixels';
import { type Vec2, vec2 } from './vec2';
import type { WorldState2D } from './world-state';

/** Of two bodies, however many of their shapes touch. At an end, either may have been removed. */
export interface ContactEvent2D {
  readonly type: 'begin' | 'end';
  /** The world's tick after the fixed step in which it happened. */
  readonly tick: number;
  readonly bodyA: Body2D;
  readonly bodyB: Body2D;
  /** This, the normal and the speed are zero at an end. */
  readonly point: Vec2;
  /** From A to B. */
  readonly normal: Vec2;
  /** How fast they closed, in px/s. */
  readonly speed: number;
}

/** At a leave, the sensor or its visitor may have been removed. */
export interface SensorEvent2D {
  readonly type: 'enter' | 'leave';
  readonly tick: number;
  readonly sensor: Body2D;
  readonly body: Body2D;
}

/** A fresh world has no handle for a body that was removed just before the snapshot that it restored. */
export function handleOf(state: WorldState2D, rigid: GenericRigidBody): Body2D {
  return state.bodyOf.get(rigid) ?? new Body2D(state, rigid, { shapes: [], density: 1, filter: DEFAULT_FILTER });
}

export function flatContact(state: WorldState2D, event: ContactEvent): ContactEvent2D | [] {
  const { type, tick, bodyA, bodyB, point, normal, speed } = event;
  if (type === 'hit' || bodyB === null) return [];
  return {
    type,
    tick,
    bodyA: handleOf(state, bodyA),
    bodyB: handleOf(state, bodyB),
    point: type === 'end' ? vec2() : state.pixels.fromWorld(point),
    normal: flatDirection(normal),
    speed: speed * state.pixels.perMeter,
  };
}

export function flatSensorEvent(state: WorldState2D, { type, tick, sensor, body }: SensorEvent): SensorEvent2D | [] {
  return body === null ? [] : { type, tick, sensor: handleOf(state, sensor), body: handleOf(state, body) };
}

/** Converts a step's list once, however often it is asked for. */
export class EventList<Event, Flat> {
  #source: readonly Event[] | null = null;
  #converted: readonly Flat[] = [];

  constructor(private readonly convert: (event: Event) => Flat | []) {}

  of(source: readonly Event[]): readonly Flat[] {
    if (source !== this.#source) this.#converted = source.flatMap((event) => this.convert(event));
    this.#source = source;
    return this.#converted;
  }
}
