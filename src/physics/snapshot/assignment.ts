/** Decides which object each body or joint record of a snapshot is restored into. */
import { indexOfId } from '../../../binding/addon';
import { best } from '../../base/lists';
import type { NativeWorld } from '../world/native-world';
import type { Member } from '../world/roster';
import { ByteReader, badSnapshot, readWhole } from './bytes';
import { type RecordList, RecordMatcher } from './record-list';

/** One record, decoded and checked. */
export interface SavedRecord<T> {
  /** Zero if the object differs in something that cannot be changed; else higher for a likelier one. */
  likeness(member: T): number;
  build(): T;
  /** Throws if the record makes no sense for the object that it is assigned to. */
  check(member: T): void;
  /** Gives the object all that can be changed. */
  apply(member: T): void;
}

export interface AssignmentRules<T extends Member> {
  readonly native: NativeWorld;
  readonly records: RecordList<T>;
  /** The records' objects when the snapshot was taken, if this world took it. */
  readonly original: readonly T[] | undefined;
  read(input: ByteReader): SavedRecord<T>;
  /** Whether one that is in the world can stay there. */
  canStay(member: T): boolean;
  /** Throws if the world may not have that many indices. */
  checkSlots(count: number): void;
}

/** After a restore, an id can go to another body, so an id alone does not tell which object is meant. */
export function objectFor<T>(saved: SavedRecord<T>, candidates: readonly T[]): T {
  const member = best(candidates, (candidate) => saved.likeness(candidate) || Number.NaN) ?? saved.build();
  saved.check(member);
  return member;
}

export class Assignment<T extends Member> {
  /** These three are in the snapshot's order. */
  readonly members: T[] = [];
  readonly #ids: number[] = [];
  /** Null for one that is already in the world as it should be. */
  readonly #changes: (SavedRecord<T> | null)[] = [];
  readonly #placeByIndex: (number | undefined)[] = [];
  readonly #reassigned = new Set<T>();

  constructor(
    section: Uint8Array,
    private readonly rules: AssignmentRules<T>,
  ) {
    const input = new ByteReader(section);
    const starts = this.#readIds(input);
    rules.checkSlots(this.#placeByIndex.length);
    const matcher = new RecordMatcher(rules.records.bytes(), section);
    for (let place = 0; place < starts.length; place++) {
      const holder = rules.records.roster.byId(this.#ids[place]);
      const end = starts[place + 1] ?? section.length;
      if (holder?.link && this.#mayKeepRecord(holder, place) && matcher.matches(holder.link, starts[place], end)) {
        this.members.push(holder);
        this.#changes.push(null);
      } else {
        input.at = starts[place];
        this.#reassign(place, readWhole(input.sized().subarray(8), rules.read), holder);
      }
    }
  }

  byId(id: number): T | undefined {
    return this.members[this.#placeOf(id)];
  }

  /** Whether it is in the world now under the id that it is to have. */
  keeps(member: T): boolean {
    return (
      member.link?.world === this.rules.native && this.byId(member.link.id) === member && this.rules.canStay(member)
    );
  }

  /** Changes those that differ from their records, and has them added if they are not in the world. */
  apply(add: (member: T, id: number) => void): void {
    for (let place = 0; place < this.members.length; place++) {
      const saved = this.#changes[place];
      if (saved === null) continue;
      saved.apply(this.members[place]);
      add(this.members[place], this.#ids[place]);
    }
  }

  #placeOf(id: number): number {
    const place = this.#placeByIndex[indexOfId(id)];
    return place !== undefined && this.#ids[place] === id ? place : -1;
  }

  /** Returns where each record starts. */
  #readIds(input: ByteReader): number[] {
    const starts: number[] = [];
    while (input.left() > 0) {
      starts.push(input.at);
      const size = input.u32();
      const id = input.id();
      if (size < 8 || this.#placeByIndex[indexOfId(id)] !== undefined) throw badSnapshot('its ids clash');
      input.skip(size - 8);
      this.#placeByIndex[indexOfId(id)] = this.#ids.push(id) - 1;
    }
    return starts;
  }

  #mayKeepRecord(holder: T, place: number): boolean {
    const { original, canStay } = this.rules;
    return (original === undefined || original[place] === holder) && canStay(holder);
  }

  #reassign(place: number, saved: SavedRecord<T>, holder: T | undefined): void {
    const { native, original, records } = this.rules;
    const isInNoOtherWorld = ({ link }: T): boolean => link === null || link.world === native;
    const hasNoOtherRecord = (member: T): boolean =>
      !this.#reassigned.has(member) && this.#placeOf(member.link?.id ?? 0) < 0;
    const candidates = original?.slice(place, place + 1) ?? [
      ...(holder === undefined ? [] : [holder]),
      ...records.roster.formerHolders(this.#ids[place]).filter(hasNoOtherRecord),
    ];
    const member = objectFor(saved, candidates.filter(isInNoOtherWorld));
    this.#reassigned.add(member);
    this.members.push(member);
    this.#changes.push(saved);
  }
}
