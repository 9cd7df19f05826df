import { checkInteger, invalidArgument } from '../../base/checks';
import type { CellBox } from '../../physics/environment/cell';
import { MAX_POSITION, MAX_SHAPES_PER_BODY } from '../../physics/limits';
import type { Bounds } from '../common/bounds';

/** Boxes that are measured from a block's least corner, or anything that has them as `shapes`. Nothing is air. */
export type BlockShapes = readonly CellBox[] | { readonly shapes: readonly CellBox[] } | null | undefined;

/** Gives the block whose least corner is at these whole coordinates, in world space. */
export type BlockSource = (x: number, y: number, z: number) => BlockShapes;

export type Boxes = readonly (readonly number[])[];

export const AIR: Boxes = [];

/** How far a box may stand out of its block: a piston's arm to any side, and a fence upwards. */
const [OVERHANG, TOP_OVERHANG] = [0.25, 0.5];
/** Single precision would flatten a thinner box. */
const MIN_THICKNESS = 1 / 1024;

export function checkBlockPosition(x: number, y: number, z: number): void {
  checkInteger(x, 'x', -MAX_POSITION, MAX_POSITION);
  checkInteger(y, 'y', -MAX_POSITION, MAX_POSITION);
  checkInteger(z, 'z', -MAX_POSITION, MAX_POSITION);
}

/** Writes the whole bounds of the blocks whose boxes could reach these. */
export function blocksAround(bounds: Bounds, out: Bounds): Bounds {
  for (let i = 0; i < 3; i++) {
    out[i] = Math.floor(bounds[i] - (i === 1 ? TOP_OVERHANG : OVERHANG));
    out[i + 3] = Math.floor(bounds[i + 3] + OVERHANG) + 1;
  }
  return out;
}

/** In order of y, z and x. The range ends before its greatest coordinates. */
export function forEachBlock(range: Bounds, visit: (x: number, y: number, z: number) => void): void {
  const [x0, y0, z0, x1, y1, z1] = range;
  for (let y = y0; y < y1; y++) for (let z = z0; z < z1; z++) for (let x = x0; x < x1; x++) visit(x, y, z);
}

function listOf(shapes: BlockShapes): unknown {
  if (shapes === null || shapes === undefined) return AIR;
  return Array.isArray(shapes) ? shapes : (shapes as { shapes?: unknown }).shapes;
}

function readBox(given: CellBox, name: string): number[] {
  const box = given?.length === 6 ? Array.from(given) : [];
  const fits = (i: number): boolean =>
    -OVERHANG <= box[i] && box[i] <= box[i + 3] && box[i + 3] <= 1 + (i === 1 ? TOP_OVERHANG : OVERHANG);
  if (box.every((value) => typeof value === 'number') && fits(0) && fits(1) && fits(2)) return box;
  const range = `from ${-OVERHANG} to ${1 + OVERHANG}, or to ${1 + TOP_OVERHANG} in y`;
  throw invalidArgument(`each box of ${name}`, `its least x, y and z and then its greatest, ${range}`, given);
}

/** A checked copy. */
export function readBoxes(shapes: BlockShapes, name: string): Boxes {
  const list = listOf(shapes);
  if (!Array.isArray(list) || list.length >= MAX_SHAPES_PER_BODY) {
    throw invalidArgument(name, `a list of under ${MAX_SHAPES_PER_BODY} boxes, an object with shapes, or null`, shapes);
  }
  return Array.from(list, (box) => readBox(box, name));
}

/** Those that have a thickness. */
export function solidBoxes(boxes: Boxes): Boxes {
  return boxes.filter((box) => Math.min(box[3] - box[0], box[4] - box[1], box[5] - box[2]) >= MIN_THICKNESS);
}

function isSame(list: unknown, known: Boxes): boolean {
  if (!Array.isArray(list) || list.length !== known.length) return false;
  for (let i = 0; i < known.length; i++) {
    if (list[i]?.length !== 6) return false;
    for (let j = 0; j < 6; j++) if (list[i][j] !== known[i][j]) return false;
  }
  return true;
}

/** Gives `known` itself, and allocates nothing, if the block still has just those boxes. */
export function readBlock(source: BlockSource, x: number, y: number, z: number, known: Boxes = AIR): Boxes {
  const shapes = source(x, y, z);
  return isSame(listOf(shapes), known) ? known : readBoxes(shapes, `the block at [${x}, ${y}, ${z}]`);
}
