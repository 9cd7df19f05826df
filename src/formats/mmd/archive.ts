import { posix } from 'node:path';
import type { UnzipFileInfo } from 'fflate';
import { messageOf, TumbleboneError } from '../../base/errors';
import { printable, quote } from '../../base/text';
import { MAX_FILE_BYTES } from '../files';
import { type FileFinder, normalisePath, spellingOf } from './folder';
import { decodeLegacy, decodeUtf8OrLegacy } from './legacy-text';

/** Deflate can do no better. */
const GREATEST_COMPRESSION = 1032;

export interface ArchiveEntry {
  readonly name: string;
  /** Read in the legacy encoding, since a short name in that can pass for UTF-8. */
  readonly legacyName: string;
  readonly stored: UnzipFileInfo;
}

/** A zip archive, of which only what is asked for is unpacked. */
export class Archive {
  readonly entries: ArchiveEntry[] = [];

  constructor(
    private readonly bytes: Uint8Array,
    encoding: string,
  ) {
    this.#unzip((stored) => {
      // fflate gives one character for each byte of a name that is not marked as UTF-8.
      const isRaw = !/[^\0-\xff]/.test(stored.name);
      const [name, legacyName] = [decodeUtf8OrLegacy, decodeLegacy].map((decode) =>
        normalisePath(isRaw ? decode(Buffer.from(stored.name, 'latin1'), encoding) : stored.name),
      );
      this.entries.push({ name, legacyName, stored });
      return false;
    });
  }

  read({ name, stored }: ArchiveEntry): Uint8Array {
    const { originalSize, size } = stored;
    if (originalSize > MAX_FILE_BYTES)
      throw new TumbleboneError('LIMIT_EXCEEDED', `${quote(name)} in it is larger than the limit of 1 GiB`);
    if (originalSize > GREATEST_COMPRESSION * Math.min(size, this.bytes.length))
      throw new TumbleboneError('INVALID_FILE', `it is a damaged zip archive: the size of ${quote(name)} is wrong`);
    const isWanted = (each: UnzipFileInfo): boolean => each.name === stored.name && each.originalSize === originalSize;
    return Object.values(this.#unzip(isWanted))[0];
  }

  finderBeside(model: ArchiveEntry): FileFinder {
    const readings = (['legacyName', 'name'] as const).flatMap((reading) =>
      this.entries.map((entry) => [spellingOf(entry[reading]), entry] as const),
    );
    const bySpelling = new Map(readings);
    return async (name) => {
      const beside = (modelName: string): ArchiveEntry | undefined =>
        bySpelling.get(spellingOf(posix.join(posix.dirname(modelName), normalisePath(name))));
      const entry = beside(model.name) ?? beside(model.legacyName);
      return entry === undefined ? 'missing' : { path: null, read: async () => this.read(entry) };
    };
  }

  #unzip(filter: (entry: UnzipFileInfo) => boolean): Record<string, Uint8Array> {
    const { unzipSync }: typeof import('fflate') = require('fflate');
    // Nor does fflate check the count of entries, each of which takes at least 46 bytes.
    let room = this.bytes.length / 46;
    try {
      return unzipSync(this.bytes, {
        filter(entry) {
          if (room-- < 0) throw new Error('too many entries');
          return filter(entry);
        },
      });
    } catch (cause) {
      const problem = `it is a zip archive that is cut off, damaged or encrypted (${printable(messageOf(cause))})`;
      throw new TumbleboneError('INVALID_FILE', problem, { cause });
    }
  }
}
