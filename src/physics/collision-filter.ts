import { checkInteger, invalidArgument } from '../base/checks';

/** The group of planes and static boxes. */
export const TERRAIN_GROUP = 63;

/** Bit n stands for group n. A number holds groups 0 to 31, as `1 << n` gives them; a bigint holds all 64. */
export type GroupMask = number | bigint;

export interface CollisionFilter {
  readonly group: number;
  /** The groups to ignore, in two halves of 32 bits. */
  readonly ignoredLow: number;
  readonly ignoredHigh: number;
}

export const DEFAULT_FILTER: CollisionFilter = { group: 0, ignoredLow: 0, ignoredHigh: 0 };
export const TERRAIN_FILTER: CollisionFilter = { ...DEFAULT_FILTER, group: TERRAIN_GROUP };

export function readFilter(group: number, mask: GroupMask): CollisionFilter {
  checkInteger(group, 'group', 0, 63);
  if (typeof mask === 'number' && Number.isInteger(mask) && mask >= -(2 ** 31) && mask < 2 ** 32) {
    return { group, ignoredLow: mask >>> 0, ignoredHigh: 0 };
  }
  if (typeof mask === 'bigint' && mask >= -(2n ** 64n) && mask < 2n ** 64n) {
    return {
      group,
      ignoredLow: Number(BigInt.asUintN(32, mask)),
      ignoredHigh: Number(BigInt.asUintN(32, mask >> 32n)),
    };
  }
  throw invalidArgument('mask', 'a number of 32 bits or a bigint of 64', mask);
}
