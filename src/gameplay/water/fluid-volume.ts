import { checkNumber, invalidArgument } from '../../base/checks';
import { TumbleboneError } from '../../base/errors';
import { readVec3, Vec3, type Vec3Like } from '../../base/math/vec3';
import { MAX_POSITION } from '../../physics/limits';
import { type Bounds, overlaps } from '../common/bounds';
import { type Fluid, type FluidOptions, readFluid } from './fluid';
import type { WaterSystem } from './water-system';

/** A box of fluid, in world space. */
export interface Pool {
  readonly bounds: Bounds;
  readonly fluid: Fluid;
}

/** It may be empty, with its surface at its bottom. */
export function readBounds(minimum: Vec3Like, maximum: Vec3Like): Bounds {
  const low = readVec3(minimum, 'minimum', MAX_POSITION);
  const high = readVec3(maximum, 'maximum', MAX_POSITION);
  if (low.x < high.x && low.y <= high.y && low.z < high.z) return Float64Array.of(...low.toArray(), ...high.toArray());
  throw invalidArgument('maximum', 'above minimum on every axis', maximum);
}

/** What is left of a pool outside a hole, as up to six boxes. */
function without({ bounds, fluid }: Pool, hole: Bounds): Pool[] {
  if (!overlaps(bounds, hole)) return [{ bounds, fluid }];
  const rest = bounds.slice();
  const pieces: Pool[] = [];
  for (let side = 0; side < 6; side++) {
    if (side < 3 ? hole[side] <= rest[side] : hole[side] >= rest[side]) continue;
    pieces.push({ bounds: rest.with((side + 3) % 6, hole[side]), fluid });
    rest[side] = hole[side];
  }
  return pieces;
}

/** Boxes that do not overlap. Where pools do, the later one has the place. */
export function disjoint(pools: Iterable<Pool>): Pool[] {
  let pieces: Pool[] = [];
  for (const pool of pools) {
    if (pieces.some(({ bounds }) => overlaps(bounds, pool.bounds))) {
      pieces = pieces.flatMap((piece) => without(piece, pool.bounds));
    }
    pieces.push(pool);
  }
  return pieces;
}

/** A box of fluid, whose top is its surface. A change wakes the bodies in it. */
export class FluidVolume {
  readonly #system: WaterSystem;
  readonly #serial: number;

  /** @internal */
  constructor(system: WaterSystem, serial: number) {
    this.#system = system;
    this.#serial = serial;
  }

  /** Volumes are numbered from 1 in each world, and keep their numbers in snapshots. */
  id(): number {
    return this.#serial + 1;
  }

  minimum(): Vec3 {
    return Vec3.fromArray(this.#pool().bounds);
  }

  maximum(): Vec3 {
    return Vec3.fromArray(this.#pool().bounds, 3);
  }

  fluid(): Fluid {
    return this.#pool().fluid;
  }

  /** Fills or drains it to that height, which is at least its bottom's. */
  setSurface(y: number): this {
    const { bounds, fluid } = this.#pool();
    this.#system.put(this.#serial, { bounds: bounds.with(4, checkNumber(y, 'y', bounds[1], MAX_POSITION)), fluid });
    return this;
  }

  /** What is left out stays as it is. */
  setFluid(changes: FluidOptions): this {
    const fluid = readFluid(changes, this.fluid());
    this.#system.put(this.#serial, { bounds: this.#pool().bounds, fluid });
    return this;
  }

  /** Takes it out of its world. Closing twice is harmless. */
  close(): void {
    if (!this.closed()) this.#system.put(this.#serial, null);
  }

  [Symbol.dispose](): void {
    this.close();
  }

  /** Closing its world closes it, and so does restoring a snapshot that lacks it. */
  closed(): boolean {
    return this.#system.core.native.isClosed || this.#system.poolOf(this, this.#serial) === null;
  }

  #pool(): Pool {
    this.#system.core.native.open();
    const pool = this.#system.poolOf(this, this.#serial);
    if (pool === null) throw new TumbleboneError('INVALID_STATE', 'The fluid volume is closed');
    return pool;
  }
}
