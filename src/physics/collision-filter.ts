import { checkInteger, invalidArgument } from '../base/checks';

/** A layer is a collision group. These have a meaning of their own, and groups 1 to 59 are yours. */
export const Layer = Object.freeze({ DYNAMIC: 0, DEBRIS: 60, RAGDOLL: 61, CHARACTER: 62, STATIC: 63 });

export const GROUP_COUNT = 64;

/**
 * A list of groups, or bits of which bit n stands for group n. A number holds groups 0 to 31, as `1 << n` gives them;
 * a bigint holds all 64.
 */
export type GroupMask = readonly number[] | number | bigint;

/** A mask in two halves of 32 bits. */
export interface GroupBits {
  readonly low: number;
  readonly high: number;
}

const NO_GROUPS: GroupBits = { low: 0, high: 0 };
export const ALL_GROUPS: GroupBits = { low: 2 ** 32 - 1, high: 2 ** 32 - 1 };

export interface CollisionFilter {
  readonly group: number;
  readonly ignored: GroupBits;
  /** Bodies of one family pass through each other. It is at least `FIRST_FAMILY`. */
  readonly family?: number;
}

/** Zero is no family, and 1 that of every moving body while a world's self-collisions are off. */
export const FIRST_FAMILY = 2;

export const MOVING_FILTER: CollisionFilter = { group: Layer.DYNAMIC, ignored: NO_GROUPS };
export const STATIC_FILTER: CollisionFilter = { group: Layer.STATIC, ignored: NO_GROUPS };

export function hasGroup(bits: GroupBits, group: number): boolean {
  return (((group < 32 ? bits.low : bits.high) >>> (group % 32)) & 1) === 1;
}

export function checkGroup(value: unknown, name: string): number {
  return checkInteger(value, name, 0, GROUP_COUNT - 1);
}

function bitsOfGroups(groups: readonly unknown[]): GroupBits {
  let low = 0;
  let high = 0;
  for (const group of groups) {
    const index = checkGroup(group, 'each group of mask');
    if (index < 32) low |= 1 << index;
    else high |= 1 << (index - 32);
  }
  return { low: low >>> 0, high: high >>> 0 };
}

export function readMask(mask: GroupMask): GroupBits {
  if (Array.isArray(mask)) return bitsOfGroups(mask);
  if (typeof mask === 'number' && Number.isInteger(mask) && mask >= -(2 ** 31) && mask < 2 ** 32) {
    return { low: mask >>> 0, high: 0 };
  }
  if (typeof mask === 'bigint' && mask >= -(2n ** 64n) && mask < 2n ** 64n) {
    return { low: Number(BigInt.asUintN(32, mask)), high: Number(BigInt.asUintN(32, mask >> 32n)) };
  }
  throw invalidArgument('mask', 'an array of groups, a number of 32 bits or a bigint of 64', mask);
}

export function readFilter(group: number, mask: GroupMask): CollisionFilter {
  return { group: checkGroup(group, 'group'), ignored: readMask(mask) };
}
