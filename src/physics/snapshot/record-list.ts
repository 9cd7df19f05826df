import type { Link, NativeWorld } from '../world/native-world';
import type { Member, Roster } from '../world/roster';
import { ByteWriter } from './bytes';

const STRETCH = 4096;

export function writeRecord<T>(
  out: ByteWriter,
  id: number,
  member: T,
  write: (out: ByteWriter, member: T) => void,
): void {
  out.sized(() => {
    out.id(id);
    write(out, member);
  });
}

/** The records of a world's bodies, or of its joints, kept so that only those that change are encoded again. */
export class RecordList<T extends Member> {
  #current = new ByteWriter();
  #spare = new ByteWriter();
  #revision = -1;

  constructor(
    private readonly native: NativeWorld,
    readonly roster: Roster<T>,
    private readonly write: (out: ByteWriter, member: T) => void,
  ) {}

  /** Good until the world next changes. */
  bytes(): Uint8Array {
    if (this.#revision !== this.native.revision) this.#update();
    return this.#current.written();
  }

  /** Unchanged records that were neighbours are copied as one run. */
  #update(): void {
    const [old, out] = [this.#current, this.#spare];
    let [runStart, runEnd] = [0, 0];
    const endRun = (nextStart: number): void => {
      if (runEnd > runStart) out.bytes(old.written().subarray(runStart, runEnd));
      runStart = runEnd = nextStart;
    };
    out.length = 0;
    for (const member of this.roster.list()) {
      const link = member.link as Link;
      const from = link.recordAt;
      if (from !== runEnd || from < 0) endRun(from);
      link.recordAt = out.length + runEnd - runStart;
      if (from < 0) writeRecord(out, link.id, member, this.write);
      else runEnd += 4 + old.view.getUint32(from, true);
    }
    endRun(0);
    [this.#current, this.#spare] = [out, old];
    this.#revision = this.native.revision;
  }
}

/** Compares records of two lists that are mostly alike. One comparison of a long stretch answers for many. */
export class RecordMatcher {
  readonly #own: Buffer;
  readonly #saved: Buffer;
  /** The saved bytes up to here are known to be the own ones, shifted by so much. */
  #alikeUntil = 0;
  #shift = 0;

  constructor(own: Uint8Array, saved: Uint8Array) {
    [this.#own, this.#saved] = [own, saved].map(({ buffer, byteOffset, length }) =>
      Buffer.from(buffer, byteOffset, length),
    );
  }

  /** Whether the link's record is the saved one from `start` to `end`. Ask in the order of the saved list. */
  matches({ recordAt }: Link, start: number, end: number): boolean {
    if (recordAt - start !== this.#shift) this.#alikeUntil = 0;
    this.#shift = recordAt - start;
    const stretchEnd = Math.min(end + STRETCH, this.#saved.length, this.#own.length - this.#shift);
    return (
      end <= this.#alikeUntil || (end <= stretchEnd && (this.#compare(start, stretchEnd) || this.#compare(start, end)))
    );
  }

  #compare(start: number, end: number): boolean {
    const isAlike = this.#saved.compare(this.#own, start + this.#shift, end + this.#shift, start, end) === 0;
    if (isAlike) this.#alikeUntil = end;
    return isAlike;
  }
}
