import type { Vec3 } from '../math.js';
import { GROUND, type StaticBox } from '../scene.js';

export const SPACING = 0.05;

export interface SheetPlan {
  name: string;
  columns: number;
  rows: number;
  pin: 'top' | 'left' | 'none';
  /** Of the top left corner. Every sheet starts level, and runs along +x and +z from there. */
  corner: Vec3;
  statics: StaticBox[];
}

export interface RunningSheet {
  frame(): void;
  /** Three numbers for each vertex, row by row. */
  positions(): ArrayLike<number>;
  close(): void;
}

export interface SheetSimulator {
  name: string;
  hang(plan: SheetPlan): RunningSheet;
}

const CRATES: StaticBox[] = [
  { center: [-0.35, 0.4, 0], halfExtents: [0.4, 0.4, 0.4] },
  { center: [0.4, 0.25, 0.1], halfExtents: [0.25, 0.25, 0.25] },
];

export const SHEETS: SheetPlan[] = [
  { name: 'Cape', columns: 13, rows: 22, pin: 'top', corner: [0, 3, 0], statics: [GROUND] },
  { name: 'Curtain', columns: 41, rows: 41, pin: 'top', corner: [0, 3, 0], statics: [GROUND] },
  { name: 'Flag', columns: 37, rows: 23, pin: 'left', corner: [0, 3, 0], statics: [GROUND] },
  { name: 'Tarp on crates', columns: 45, rows: 45, pin: 'none', corner: [-1.1, 1, -1.1], statics: [GROUND, ...CRATES] },
];

export function greatestStretch({ columns, rows }: SheetPlan, positions: ArrayLike<number>): number {
  const distance = (a: number, b: number): number =>
    Math.hypot(...[0, 1, 2].map((axis) => positions[3 * a + axis] - positions[3 * b + axis]));
  let longest = SPACING;
  for (let vertex = 0; vertex < columns * rows; vertex++) {
    if (vertex % columns > 0) longest = Math.max(longest, distance(vertex - 1, vertex));
    if (vertex >= columns) longest = Math.max(longest, distance(vertex - columns, vertex));
  }
  return longest / SPACING - 1;
}
