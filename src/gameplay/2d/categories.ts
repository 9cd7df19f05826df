import { checkInteger } from '../../base/checks';
import { TumbleboneError } from '../../base/errors';
import { Layer } from '../../physics/collision-filter';

/** Two bodies collide if each one's mask shares a bit with the other's category. */
export interface Filter2D {
  readonly category: number;
  readonly mask: number;
}

export const ALL_BITS = 2 ** 32 - 1;
export const DEFAULT_FILTER: Filter2D = Object.freeze({ category: 1, mask: ALL_BITS });

const FIRST_MIXED_GROUP = 32;
export const MAX_MIXED_CATEGORIES = Layer.DEBRIS - FIRST_MIXED_GROUP;

/** Takes negative numbers too, as `~bit` and `1 << 31` give them. */
export function checkBits(bits: unknown, name: string): number {
  return checkInteger(bits, name, -(2 ** 31), ALL_BITS) >>> 0;
}

function isMixed(category: number): boolean {
  return (category & (category - 1)) !== 0;
}

/**
 * A body of the world beneath is in just one group. A category of one bit has the group of that number, and each
 * category of several bits is lent one of the groups above those.
 */
export class Categories {
  constructor(readonly mixed: readonly number[] = []) {}

  has(category: number): boolean {
    return !isMixed(category) || this.mixed.includes(category);
  }

  /** With a group for one more, which may be taken from a category that is no longer in use. */
  with(category: number, inUse: ReadonlySet<number>): Categories {
    const spare = this.mixed.findIndex((each) => !inUse.has(each));
    if (spare >= 0) return new Categories(this.mixed.with(spare, category));
    if (this.mixed.length < MAX_MIXED_CATEGORIES) return new Categories([...this.mixed, category]);
    const limit = `A world has at most ${MAX_MIXED_CATEGORIES} different categories of more than one bit`;
    throw new TumbleboneError('LIMIT_EXCEEDED', limit);
  }

  groupOf(category: number): number {
    // No mask sees this group.
    if (category === 0) return Layer.DEBRIS;
    return isMixed(category) ? FIRST_MIXED_GROUP + this.mixed.indexOf(category) : 31 - Math.clz32(category);
  }

  groupsSeenBy(mask: number): bigint {
    let lent = 0;
    for (let i = 0; i < this.mixed.length; i++) if ((this.mixed[i] & mask) !== 0) lent |= 1 << i;
    return (BigInt(lent) << BigInt(FIRST_MIXED_GROUP)) | BigInt(mask);
  }

  /** Groups that are not lent stay out of it, so that lending one seldom changes a filter, which wakes bodies. */
  groupsIgnoredBy(mask: number): bigint {
    return this.groupsSeenBy(ALL_BITS) ^ this.groupsSeenBy(mask);
  }
}
