import { checkList, checkObject, invalidArgument } from '../../base/checks';
import { Vec3 } from '../../base/math/vec3';
import { boxBetween } from '../bodies/static-collider';
import { MAX_SHAPES_PER_BODY } from '../limits';
import { geometriesOf } from '../records';
import { checkShapeLimit, lengthOf, type PointList, readCoordinates } from '../shapes/arrays';
import { BodyShape } from '../shapes/body-shape';
import { TriangleMesh } from '../shapes/meshes';

/** The least x, y and z, then the greatest, as prismarine-block's `shapes` has them. */
export type CellBox = ArrayLike<number>;

/** Measured from the cell's position. A list alone is a list of boxes. */
export type CellContents =
  | readonly CellBox[]
  | { readonly boxes?: readonly CellBox[]; readonly vertices?: PointList; readonly indices?: ArrayLike<number> };

export const BOX_SIZE = 6;

/** What a cell holds, measured from the world's origin. */
export interface CellGeometry {
  /** BOX_SIZE numbers each. */
  readonly boxes: Float32Array;
  /** Nine numbers each. */
  readonly triangles: Float32Array;
}

/** One shape is kept for the cell's triangles. */
export const MAX_BOXES = MAX_SHAPES_PER_BODY - 1;

function readBoxes(boxes: readonly CellBox[]): number[] {
  checkShapeLimit(checkList(boxes, 'boxes').length, 'boxes', MAX_BOXES);
  return Array.from(boxes).flatMap((box) => {
    if (lengthOf(box, 'each of boxes') !== BOX_SIZE) throw invalidArgument('each of boxes', 'six numbers', box);
    return Array.from(box);
  });
}

function cornersOf({ vertices, indices }: TriangleMesh): Float32Array {
  return Float32Array.from(
    { length: 3 * indices.length },
    (_, i) => vertices[3 * indices[Math.floor(i / 3)] + (i % 3)],
  );
}

function shifted(coordinates: ArrayLike<number>, by: Vec3, name: string): Float32Array {
  const shift = by.toArray();
  const moved = Array.from(coordinates, (value, i) => (typeof value === 'number' ? value + shift[i % 3] : value));
  return readCoordinates(moved, moved.length, name);
}

/** The position is measured from the world's origin. */
export function readCell(position: Vec3, contents: CellContents): CellGeometry {
  const given = Array.isArray(contents) ? { boxes: contents } : checkObject(contents, 'contents');
  const { boxes = [], vertices, indices, ...others } = given as Exclude<CellContents, readonly CellBox[]>;
  for (const key in others) throw invalidArgument('each key of contents', 'boxes, vertices or indices', key);
  const hasMesh = vertices !== undefined || indices !== undefined;
  const corners = hasMesh ? cornersOf(new TriangleMesh(vertices as PointList, indices as ArrayLike<number>)) : [];
  return checkCell({
    boxes: shifted(readBoxes(boxes), position, 'boxes'),
    triangles: shifted(corners, position, 'vertices'),
  });
}

/** Refuses now what could not be welded later. */
export function checkCell(cell: CellGeometry): CellGeometry {
  geometriesOf(shapesOf(cell));
  return cell;
}

function boxShapesOf({ boxes }: CellGeometry): BodyShape[] {
  return Array.from({ length: boxes.length / BOX_SIZE }, (_, i) =>
    boxBetween(Vec3.fromArray(boxes, BOX_SIZE * i), Vec3.fromArray(boxes, BOX_SIZE * i + 3)),
  );
}

/** A mesh of nine numbers for each triangle; none if there are none. */
export function meshOf(corners: ArrayLike<number>): BodyShape[] {
  const indices = Uint32Array.from({ length: corners.length / 3 }, (_, i) => i);
  return corners.length > 0 ? [new BodyShape.Mesh(corners, indices)] : [];
}

export function shapesOf(cell: CellGeometry): BodyShape[] {
  return [...boxShapesOf(cell), ...meshOf(cell.triangles)];
}

export function isEmpty({ boxes, triangles }: CellGeometry): boolean {
  return boxes.length + triangles.length === 0;
}

export function sameCell(a: CellGeometry, b: CellGeometry): boolean {
  const same = (x: Float32Array, y: Float32Array): boolean => x.length === y.length && x.every((v, i) => v === y[i]);
  return same(a.boxes, b.boxes) && same(a.triangles, b.triangles);
}
