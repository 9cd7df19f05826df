import type { InspectOptions } from 'node:util';
import { invalidArgument } from '../../base/checks';
import type { Vec3Like } from '../../base/math/vec3';
import { INSPECT, summarize } from '../../base/summary';
import { GenericRigidBody } from '../generic-rigid-body';
import { MIN_SIZE } from '../limits';
import { Origin } from '../origin';
import { type AnyShape, BodyShape } from '../shapes/body-shape';
import { defineBody } from './body-definition';

/** A piece of terrain. Its methods work as a body's do. Pass it to the world's `remove` to take it away. */
export class StaticCollider {
  /** @internal */
  readonly body: GenericRigidBody;

  /** @internal */
  constructor(body: GenericRigidBody) {
    this.body = body;
    body.collider = this;
  }

  /** No body of its world has the same one. Null once it is removed. */
  id(): number | null {
    return this.body.id();
  }

  friction(): number;
  friction(coefficient: number): this;
  friction(...value: number[]): number | this {
    return this.#property('friction', value);
  }

  restitution(): number;
  restitution(coefficient: number): this;
  restitution(...value: number[]): number | this {
    return this.#property('restitution', value);
  }

  layer(): number;
  layer(layer: number): this;
  layer(...value: number[]): number | this {
    return this.#property('layer', value);
  }

  tag(): number;
  tag(tag: number): this;
  tag(...value: number[]): number | this {
    return this.#property('tag', value);
  }

  /** @internal */
  [INSPECT](_depth: number, options: InspectOptions): string {
    return summarize(this, () => ({ id: this.id(), tag: this.tag(), layer: this.layer() }), options);
  }

  #property(name: 'friction' | 'restitution' | 'layer' | 'tag', value: number[]): number | this {
    if (value.length === 0) return this.body[name]();
    this.body[name](value[0]);
    return this;
  }
}

/** The shapes are measured from the position. */
export function makeCollider(
  shapes: readonly AnyShape[],
  position: Vec3Like,
  friction: number,
  restitution: number,
): StaticCollider {
  return new StaticCollider(new GenericRigidBody(defineBody('collider', 'static', shapes)).at(position))
    .friction(friction)
    .restitution(restitution);
}

export function boxBetween(minimum: Vec3Like, maximum: Vec3Like, origin = Origin.ZERO): BodyShape {
  const low = origin.readLocal(minimum, 'minimum');
  const half = origin.readLocal(maximum, 'maximum').sub(low).scale(0.5);
  if (Math.min(half.x, half.y, half.z) < MIN_SIZE) {
    throw invalidArgument('maximum', 'above minimum on every axis', maximum);
  }
  return new BodyShape.Box(low.add(half), half);
}

/** How a result names what it found: as a body, or as a collider with a null body. */
export interface BodyOrCollider {
  readonly body: GenericRigidBody | null;
  readonly collider: StaticCollider | null;
}

export function unlessCollider(body: GenericRigidBody): GenericRigidBody | null {
  return body.collider === null ? body : null;
}
