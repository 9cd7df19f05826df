import { STATE_SIZE } from '../../../binding/addon';
import { checkDoubles, checkFloats, checkInteger } from '../../base/checks';
import type { GenericRigidBody } from '../generic-rigid-body';
import type { WorldCore } from './world-core';

export const TRANSFORM_SIZE = 7;

let movedIndices = new Int32Array(0);

function copyTransform(states: Float32Array, from: number, out: Float32Array, to: number): void {
  for (let i = 0; i < TRANSFORM_SIZE; i++) out[to + i] = states[from + i];
}

/** The bodies that callers know as such, and their transforms in bulk. */
export class PublicBodies {
  #listWithOffsets: readonly GenericRigidBody[] | null = null;
  #stateOffsets: readonly number[] = [];

  constructor(private readonly core: WorldCore) {}

  list(): readonly GenericRigidBody[] {
    this.core.native.checkNotBusy();
    return this.core.contents.publicBodies.list();
  }

  count(): number {
    this.core.native.checkNotBusy();
    return this.core.contents.publicBodies.size;
  }

  readTransforms(out: Float32Array, start: number): Float32Array {
    this.core.native.open();
    const count = this.count();
    checkFloats(out, 'out', checkInteger(start, 'offset', 0, 2 ** 32) + count * TRANSFORM_SIZE);
    const { states } = this.core.native;
    const offsets = this.#offsets();
    for (let i = 0; i < count; i++) copyTransform(states, offsets[i], out, start + i * TRANSFORM_SIZE);
    return out;
  }

  readIds(out: Float64Array): Float64Array {
    this.core.native.open();
    const bodies = this.list();
    checkDoubles(out, 'out', bodies.length);
    for (let i = 0; i < bodies.length; i++) out[i] = bodies[i].link?.id ?? 0;
    return out;
  }

  readMoved(transforms: Float32Array, ids: Float64Array): number {
    const { native, contents } = this.core;
    const addon = native.open();
    checkFloats(transforms, 'transforms', this.count() * TRANSFORM_SIZE);
    checkDoubles(ids, 'ids', this.count());
    if (movedIndices.length < native.indexLimit) movedIndices = new Int32Array(2 * native.indexLimit);
    const movedCount = addon.takeMovedBodies(movedIndices);
    let count = 0;
    for (let i = 0; i < movedCount; i++) {
      const body = contents.bodies.atIndex(movedIndices[i]);
      if (body?.link == null || body.definition.role !== 'body') continue;
      copyTransform(native.states, movedIndices[i] * STATE_SIZE, transforms, count * TRANSFORM_SIZE);
      ids[count++] = body.link.id;
    }
    return count;
  }

  #offsets(): readonly number[] {
    const bodies = this.list();
    if (bodies !== this.#listWithOffsets) {
      this.#listWithOffsets = bodies;
      this.#stateOffsets = bodies.map((body) => body.link?.offset ?? 0);
    }
    return this.#stateOffsets;
  }
}
