/** Boxes of cells, from which a scenario makes the sources that a game would give. */
import { described, listOf, optional } from '../../../base/json/json-type';
import { LENGTH } from '../../../base/units';
import { MAX_POSITION } from '../../../physics/limits';
import { amount, count } from '../../reading/shapes';

const cell = listOf(count(-MAX_POSITION, MAX_POSITION), 3);

export const REGION = {
  from: described('A corner cell.', cell),
  to: optional(described('The opposite one, which is included; by default the same.', cell)),
};

export const BOXES = optional(
  described('Least x, y, z, then greatest; by default a full cube.', listOf(listOf(amount(LENGTH), 6))),
  [[0, 0, 0, 1, 1, 1]],
);

interface Region {
  readonly from: readonly number[];
  readonly to: readonly number[] | undefined;
}

/** The last that has the cell. */
export function regionAt<T extends Region>(regions: readonly T[], ...cell: number[]): T | undefined {
  return regions.findLast(({ from, to = from }) =>
    cell.every((at, i) => Math.min(from[i], to[i]) <= at && at <= Math.max(from[i], to[i])),
  );
}
