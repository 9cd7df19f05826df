import { invalidArgument } from '../../base/checks';
import { type Bounds, newBounds } from '../common/bounds';
import { type Fluid, type FluidOptions, readFluid, WATER } from './fluid';
import type { Immersion } from './immersion';

/** How full a cell is, from 0 to 1: alone for still water, or with its fluid. Nothing is dry. */
export type FluidCell = number | { readonly level: number; readonly fluid?: FluidOptions } | null | undefined;

/** Gives the cell whose least corner is at these whole coordinates, in world space. */
export type FluidSource = (x: number, y: number, z: number) => FluidCell;

/** For one body. */
export const MAX_CELLS = 2 ** 15;

export function cellCountOf(bounds: Bounds): number {
  let count = 1;
  for (let i = 0; i < 3; i++) count *= Math.floor(bounds[i + 3]) - Math.floor(bounds[i]) + 1;
  return count;
}

/** Reads a host's cells of fluid. */
export class FluidCells {
  /** Of the cell that was last read. */
  #fluid = WATER;
  readonly #frozenFluids = new WeakMap<FluidOptions, Fluid>();
  readonly #run = newBounds();

  constructor(readonly source: FluidSource) {}

  /** Adds each column's runs of one fluid, from the top down. */
  immerse(immersion: Immersion): void {
    const { bounds } = immersion;
    for (let x = Math.floor(bounds[0]); x < bounds[3]; x++) {
      for (let z = Math.floor(bounds[2]); z < bounds[5]; z++) this.#immerseInColumn(immersion, x, z);
    }
  }

  fluidAt(x: number, y: number, z: number): Fluid | null {
    const [i, j, k] = [Math.floor(x), Math.floor(y), Math.floor(z)];
    const isCovered = this.#read(i, j + 1, k) > 0;
    const level = this.#read(i, j, k);
    return level > 0 && (isCovered || y - j < level) ? this.#fluid : null;
  }

  #immerseInColumn(immersion: Immersion, x: number, z: number): void {
    const run = this.#run;
    run[0] = x;
    run[2] = z;
    run[3] = x + 1;
    run[5] = z + 1;
    const top = Math.floor(immersion.bounds[4]);
    let isCovered = this.#read(x, top + 1, z) > 0;
    let runFluid: Fluid | null = null;
    for (let y = top; y + 1 > immersion.bounds[1]; y--) {
      const level = this.#read(x, y, z);
      const fluid = level > 0 ? this.#fluid : null;
      if (fluid !== runFluid) {
        if (runFluid !== null) immersion.add(run, runFluid);
        // A cell under another's fluid is full, as in Minecraft, where even the deep sea's cells say 8/9.
        run[4] = y + (isCovered ? 1 : level);
        runFluid = fluid;
      }
      run[1] = y;
      isCovered = level > 0;
    }
    if (runFluid !== null) immersion.add(run, runFluid);
  }

  #read(x: number, y: number, z: number): number {
    const { source } = this;
    const cell = source(x, y, z) ?? 0;
    const level = typeof cell === 'object' ? cell.level : cell;
    if (!(typeof level === 'number' && level >= 0 && level <= 1)) {
      throw invalidArgument(
        `the fluid cell at [${x}, ${y}, ${z}]`,
        'a level from 0 to 1, { level, fluid } or null',
        cell,
      );
    }
    this.#fluid = typeof cell === 'object' && cell.fluid !== undefined ? this.#fluidOf(cell.fluid) : WATER;
    return level;
  }

  /** Options that cannot change are checked only once. */
  #fluidOf(options: FluidOptions): Fluid {
    const known = this.#frozenFluids.get(options);
    if (known !== undefined) return known;
    const fluid = readFluid(options, WATER, "a cell's fluid");
    if (Object.isFrozen(options) && Object.isFrozen(options.flow)) this.#frozenFluids.set(options, fluid);
    return fluid;
  }
}
