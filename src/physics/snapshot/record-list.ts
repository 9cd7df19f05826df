import type { Link, NativeWorld } from '../native-world';
import type { Member, Roster } from '../roster';
import { ByteWriter } from './bytes';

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

  /** Whether the member's record, as of the last call of `bytes`, is the one that begins there. */
  matches({ recordAt }: Link, view: DataView, at: number): boolean {
    const own = this.#current.view;
    const size = 4 + view.getUint32(at, true);
    // Sizes come first, so neither is read past its end. The last four bytes overlap those before.
    for (let i = 0; i < size - 4; i += 4)
      if (own.getInt32(recordAt + i, true) !== view.getInt32(at + i, true)) return false;
    return own.getInt32(recordAt + size - 4, true) === view.getInt32(at + size - 4, true);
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
