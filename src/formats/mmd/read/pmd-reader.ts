import { ByteReader } from '../byte-reader';
import type { MmdNames } from '../document';
import { decodeField } from '../legacy-text';
import { BoneReferences } from './bone-references';
import { readIndex } from './common';

const NAME_BYTES = 20;

/** Reads PMD's fields of fixed width. */
export class PmdReader extends ByteReader {
  readonly boneReferences = new BoneReferences(this);

  constructor(
    bytes: Uint8Array,
    private readonly encoding: string,
  ) {
    super(bytes);
  }

  text(width = NAME_BYTES): string {
    return decodeField(this.bytes(width), this.encoding);
  }

  /** English names come later in the file. */
  names(): MmdNames {
    return { name: this.text(), englishName: '' };
  }

  index(): number {
    return readIndex(this, 2);
  }
}
