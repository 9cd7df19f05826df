import { posix } from 'node:path';
import type { UnzipFileInfo } from 'fflate';
import { messageOf, TumbleboneError } from '../../base/errors';
import { checkCount, checkSize, tallyUpTo } from '../../base/limits';
import { printable, quote } from '../../base/text';
import { invalidFile } from '../file-errors';
import { MAX_FILE_BYTES } from '../files';
import { type FileFinder, foldName, normalisePath } from './folder';
import { decodeLegacy, decodeUtf8OrLegacy } from './legacy-text';

/** Deflate can do no better. */
const MAX_COMPRESSION_RATIO = 1032;
const MAX_ENTRIES = 100_000;
/** fflate goes through the whole directory for each file that it unpacks. */
const MAX_ENTRY_VISITS = 10_000_000;
const MAX_UNPACKED_BYTES = 4 * MAX_FILE_BYTES;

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
      checkCount(this.entries.push({ name, legacyName, stored }), MAX_ENTRIES, 'files');
      return false;
    });
    const unpacked = this.entries.reduce((total, { stored }) => total + stored.originalSize, 0);
    checkSize(unpacked, MAX_UNPACKED_BYTES, 'what it holds');
  }

  read(entry: ArchiveEntry): Uint8Array {
    const { name, stored } = entry;
    const { originalSize, size } = stored;
    checkSize(originalSize, MAX_FILE_BYTES, `${quote(name)} in it`);
    if (originalSize > MAX_COMPRESSION_RATIO * Math.min(size, this.bytes.length)) {
      throw invalidFile(`it is a damaged zip archive: the size of ${quote(name)} is wrong`);
    }
    // By its place, since any number of entries may have one name.
    let before = this.entries.indexOf(entry);
    return Object.values(this.#unzip(() => before-- === 0))[0];
  }

  finderBeside(model: ArchiveEntry): FileFinder {
    // A name that is marked as UTF-8, and has only Latin letters, cannot be told from raw bytes. Later readings win.
    const readings = [
      ...this.entries.map((entry) => [normalisePath(entry.stored.name), entry] as const),
      ...this.entries.map((entry) => [entry.legacyName, entry] as const),
      ...this.entries.map((entry) => [entry.name, entry] as const),
    ];
    const byName = new Map(readings.map(([name, entry]) => [foldName(name), entry]));
    const folders = [model.name, model.legacyName, normalisePath(model.stored.name)].map(posix.dirname);
    const addVisits = tallyUpTo(MAX_ENTRY_VISITS, 'files, counted once for each texture');
    return async (name) => {
      const paths = folders.map((folder) => posix.join(folder, normalisePath(name)));
      const entry = paths.map((path) => byName.get(foldName(path))).find(Boolean);
      if (entry === undefined) return 'missing';
      addVisits(this.entries.length);
      return { path: null, read: async () => this.read(entry) };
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
      if (cause instanceof TumbleboneError) throw cause;
      const problem = `it is a zip archive that is cut off, damaged or encrypted (${printable(messageOf(cause))})`;
      throw new TumbleboneError('INVALID_FILE', problem, { cause });
    }
  }
}
