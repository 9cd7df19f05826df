import { getOrAdd } from '../../../base/lists';
import { byteString, decodeLegacy, encodeLegacy, SHIFT_JIS } from '../legacy-text';
import type { VmdName } from './vmd';

/** What a name's field holds: MMD cuts at the width, and other tools before the character that would straddle it. */
function spellings(name: string, encoding: string, width: number): string[] {
  const bytes = encodeLegacy(name, encoding).subarray(0, width);
  const whole = decodeLegacy(bytes, encoding).replace(/\uFFFD+$/, '');
  return [bytes, encodeLegacy(whole, encoding)].map(byteString);
}

/** Finds which of a model's bones or morphs a name in a motion means, when it may have been cut short or garbled. */
export class NameIndex<Item> {
  readonly #byName = new Map<string, Item>();
  readonly #bySpelling = new Map<string, Item[]>();

  /** Of items with one name, the first counts. */
  constructor(
    items: readonly Item[],
    nameOf: (item: Item) => string,
    private readonly width: number,
    encodings: readonly string[],
  ) {
    for (const item of items) getOrAdd(this.#byName, nameOf(item), () => item);
    for (const [name, item] of this.#byName) {
      for (const spelling of new Set(encodings.flatMap((encoding) => spellings(name, encoding, width)))) {
        getOrAdd(this.#bySpelling, spelling, () => []).push(item);
      }
    }
  }

  /** Every item that it could mean. A name that is whole means only itself. */
  candidates({ name, nameBytes }: VmdName): readonly Item[] {
    const exact = this.#byName.get(name);
    const isWhole = nameBytes === undefined || decodeLegacy(nameBytes) === name;
    if (exact !== undefined && isWhole) return [exact];
    // A name that was not in a field of this width can be garbled, as in a VPD, but cannot have been cut.
    return this.#bySpelling.get(byteString(nameBytes ?? encodeLegacy(name))) ?? [];
  }

  /** Whether a key that is written under this name would find this item again, and no other. */
  roundTrips(name: string, item: Item): boolean {
    const nameBytes = encodeLegacy(name, SHIFT_JIS).subarray(0, this.width);
    return this.#meansOnly({ name: decodeLegacy(nameBytes), nameBytes }, item);
  }

  /** The same for a VPD, whose names may be of any length. */
  roundTripsUncut(name: string, item: Item): boolean {
    return this.#meansOnly({ name: decodeLegacy(encodeLegacy(name)) }, item);
  }

  #meansOnly(named: VmdName, item: Item): boolean {
    const found = this.candidates(named);
    return found.length === 1 && found[0] === item;
  }
}
