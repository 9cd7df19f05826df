import { checkInstance, checkName } from '../../base/checks';
import type { Skeleton } from '../../model/skeleton';

/** A mask; exact names; or exact names between commas, where a blank or `*` means every bone. */
export type BoneMaskLike = BoneMask | readonly string[] | string;

export function namesBetweenCommas(text: string): string[] {
  const names = text.split(',').flatMap((name) => name.trim() || []);
  return names.length === 0 ? ['*'] : names;
}

/** The bones that a layer may move. It does not mask morphs, material frames or IK switches. */
export class BoneMask {
  static readonly ALL = new BoneMask(null, false);

  private constructor(
    /** Null for every bone. */
    readonly names: readonly string[] | null,
    readonly withDescendants: boolean,
  ) {}

  /** Exactly these bones. */
  static of(...names: string[]): BoneMask {
    return new BoneMask(Object.freeze(names.map((name) => checkName(name, 'a name in a bone mask'))), false);
  }

  /** These bones, and all that hang from them. */
  static branches(...names: string[]): BoneMask {
    return new BoneMask(BoneMask.of(...names).names, true);
  }

  static from(mask: BoneMaskLike): BoneMask {
    if (Array.isArray(mask)) return mask.includes('*') ? BoneMask.ALL : BoneMask.of(...mask);
    return typeof mask === 'string'
      ? BoneMask.from(namesBetweenCommas(mask))
      : checkInstance(mask, 'boneMask', BoneMask);
  }

  /** @internal */
  indicesIn({ bones }: Skeleton): Int32Array {
    const named = new Set(this.names ?? bones.map((bone) => bone.name));
    const indices = new Set<number>();
    for (const { index, name, parent } of bones) {
      if (named.has(name) || (this.withDescendants && parent !== null && indices.has(parent.index))) indices.add(index);
    }
    return Int32Array.from(indices);
  }
}
