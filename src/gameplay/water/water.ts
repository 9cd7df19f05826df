import { checkFunction, checkInstance } from '../../base/checks';
import { readVec3, type Vec3Like } from '../../base/math/vec3';
import { GenericRigidBody } from '../../physics/generic-rigid-body';
import { MAX_POSITION } from '../../physics/limits';
import type { RigidBodyWorld } from '../../physics/rigid-body-world';
import { addSnapshotSection } from '../../physics/snapshot/sections';
import { openCore } from '../common/arguments';
import { contains } from '../common/bounds';
import { PerWorld } from '../common/per-world';
import { wakeWithin } from '../common/wake';
import { checkBlockPosition } from '../voxels/block-source';
import { type Fluid, type FluidOptions, readFluid, WATER } from './fluid';
import { FluidCells, type FluidSource } from './fluid-cells';
import { type FluidVolume, readBounds } from './fluid-volume';
import { Immersion } from './immersion';
import { WATER_SECTION } from './water-section';
import { type WaterSystem, waterSystems } from './water-system';

addSnapshotSection(WATER_SECTION);

/** The fluids of a world, which float and slow its dynamic bodies. Their surfaces are level. */
export class Water {
  static readonly #byWorld = new PerWorld((core) => new Water(waterSystems.of(core)));
  readonly #system: WaterSystem;

  private constructor(system: WaterSystem) {
    this.#system = system;
  }

  /** That world's. */
  static of(world: RigidBodyWorld): Water {
    return Water.#byWorld.of(openCore(world));
  }

  /** Where it overlaps an earlier volume, it takes that one's place. */
  addVolume(minimum: Vec3Like, maximum: Vec3Like, fluid: FluidOptions = {}): FluidVolume {
    return this.#system.add({ bounds: readBounds(minimum, maximum), fluid: readFluid(fluid, WATER) });
  }

  /** In the order of adding. */
  volumes(): FluidVolume[] {
    return Array.from(this.#open().pools.keys(), (serial) => this.#system.handleOf(serial));
  }

  /** It is asked about the cells around each awake body, in every step. It wakes nothing, and no snapshot holds it. */
  setCellSource(source: FluidSource | null): void {
    this.#open().cells = source === null ? null : new FluidCells(checkFunction(source, 'source'));
  }

  /** Wakes the bodies in that cell, and in the one below, which it covers. */
  cellChanged(x: number, y: number, z: number): void {
    checkBlockPosition(x, y, z);
    wakeWithin(this.#open().core, [x, y - 1, z, x + 1, y + 1, z + 1]);
  }

  /** The share of its volume that is in fluid now. Zero for a static body, and for one that is not in this world. */
  submergedFraction(body: GenericRigidBody): number {
    const link = this.#open().core.contents.linkOf(checkInstance(body, 'body', GenericRigidBody));
    const immersion = new Immersion();
    if (link === null || body.type() === 'static' || !this.#system.immerse(body, link, immersion)) return 0;
    return Math.min(1, immersion.volume / immersion.hulls.volume);
  }

  /** Null where it is dry. */
  fluidAt(point: Vec3Like): Fluid | null {
    const { x, y, z } = readVec3(point, 'point', MAX_POSITION);
    const system = this.#open();
    const pool = system.pieces().findLast(({ bounds }) => y < bounds[4] && contains(bounds, [x, y, z, x, y, z]));
    return pool?.fluid ?? system.cells?.fluidAt(x, y, z) ?? null;
  }

  #open(): WaterSystem {
    this.#system.core.native.open();
    return this.#system;
  }
}
