import { checkCount } from '../../../base/limits';
import { type ByteReader, malformed } from '../byte-reader';

/** A skin's joints are 16-bit. */
const MAX_BONES = 2 ** 16;

/** Bones are named before they are counted, so this remembers where, to say so if they turn out to be wrong. */
export class BoneReferences {
  readonly #parentOffsets: number[] = [];
  #highest = { bone: -1, section: '', offset: 0 };

  constructor(private readonly reader: ByteReader) {}

  /** Notes the index that has just been read. */
  note(bone: number): number {
    if (bone > this.#highest.bone) this.#highest = { bone, section: this.reader.section, offset: this.reader.start };
    return bone;
  }

  /** Converters make a root its own parent. */
  noteParent(parent: number): number {
    const bone = this.#parentOffsets.push(this.reader.start) - 1;
    checkCount(bone + 1, MAX_BONES, 'bones');
    return parent === bone ? -1 : this.note(parent);
  }

  check(bones: readonly { readonly parent: number }[]): void {
    const { bone, section, offset } = this.#highest;
    // A prop may have no bones, and give its vertices to the first all the same.
    if (bone >= Math.max(1, bones.length)) {
      throw malformed(section, offset, `bone ${bone} is used, of only ${bones.length}`);
    }
    const firstReachedFrom = new Int32Array(bones.length).fill(-1);
    for (let start = 0; start < bones.length; start++) {
      let above = start;
      for (; above >= 0 && firstReachedFrom[above] < 0; above = bones[above].parent) firstReachedFrom[above] = start;
      if (above >= 0 && firstReachedFrom[above] === start) {
        throw malformed('bones', this.#parentOffsets[above], `bone ${above} is its own ancestor`);
      }
    }
  }
}
