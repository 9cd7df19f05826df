import { isUint8Array } from 'node:util/types';
import { invalidArgument } from '../../../base/checks';
import type { TumbleboneError } from '../../../base/errors';
import { decodeText, lenientNumber } from '../../../base/json/lenient-json';
import { checkSize, isSaneNumber, MEBIBYTE } from '../../../base/limits';
import { quote } from '../../../base/text';
import { unsupportedFile } from '../../file-errors';
import { malformed } from '../byte-reader';
import { decodeUtf8OrLegacy } from '../legacy-text';
import type { VpdBone, VpdPose } from './vpd';

const MAX_BYTES = 8 * MEBIBYTE;
const SIGNATURE = /^\s*Vocaloid Pose Data/i;
const LINE_END = /\r\n?|\n/;

function isUtf16(bytes: Uint8Array): boolean {
  return bytes.subarray(0, 4).includes(0);
}

export function isVpd(bytes: Uint8Array): boolean {
  return SIGNATURE.test(decodeText(bytes.subarray(0, 256)));
}

/** Where a line begins. No encoding that is read has the byte of a line's end within another character, UTF-16 aside. */
function offsetOfLine(bytes: Uint8Array, line: number): number {
  const step = isUtf16(bytes) ? 2 : 1;
  const asciiAt = (at: number): number | null => {
    if (step === 1) return bytes[at];
    // In either byte order, one half of an ASCII character is zero.
    return bytes[at] && bytes[at + 1] ? null : bytes[at] | bytes[at + 1];
  };
  let at = 0;
  for (let passed = 0; passed < line && at < bytes.length; at += step) {
    if (asciiAt(at) === 0x0a || (asciiAt(at) === 0x0d && asciiAt(at + step) !== 0x0a)) passed++;
  }
  return Math.min(at, bytes.length);
}

/** Gives a VPD's statements in turn. One ends at a semicolon or with its line, and a closing brace stands alone. */
class Statements {
  section = 'header';
  readonly #all: { readonly text: string; readonly line: number }[];
  #next = 0;

  constructor(private readonly bytes: Uint8Array) {
    const lines = (isUtf16(bytes) ? decodeText(bytes) : decodeUtf8OrLegacy(bytes)).split(LINE_END);
    this.#all = lines.flatMap((whole, line) => {
      const code = whole.split('//', 1)[0];
      // A name takes the rest of its line, whatever it holds.
      const parts = code.includes('{') ? [code] : code.split(/;|(\})/);
      return parts.flatMap((part) => (part?.trim() ? { text: part.trim(), line } : []));
    });
  }

  peek(): string | undefined {
    return this.#all[this.#next]?.text;
  }

  take(): string {
    const text = this.peek();
    this.#next++;
    if (text === undefined) throw this.fault('the file is cut off');
    return text;
  }

  numbers(count: number): number[] {
    const text = this.take();
    const values = text.split(/[\s,]+/).flatMap((part) => (part === '' ? [] : lenientNumber(part)));
    if (values.length === count && values.every(isSaneNumber)) return values;
    throw this.unexpected(count === 1 ? 'a number' : `${count} numbers`, text);
  }

  unexpected(expected: string, text: string): TumbleboneError {
    return this.fault(`${expected} should stand in place of ${quote(text.slice(0, 60))}`);
  }

  /** Blames the last statement. */
  fault(problem: string): TumbleboneError {
    const line = this.#all[this.#next - 1]?.line;
    if (line === undefined) return malformed(this.section, this.bytes.length, problem);
    return malformed(this.section, offsetOfLine(this.bytes, line), `on line ${line + 1}, ${problem}`);
  }
}

/** MMD writes Shift-JIS. UTF-8 and UTF-16 are read too, since people edit these files. */
export function readVpd(bytes: Uint8Array): VpdPose {
  if (!isUint8Array(bytes)) throw invalidArgument('bytes', 'a Uint8Array', bytes);
  if (!isVpd(bytes)) throw unsupportedFile('it is not a VPD pose');
  checkSize(bytes.length, MAX_BYTES);
  const statements = new Statements(bytes);
  statements.take();
  const modelName = /^\d+$/.test(statements.peek() ?? '') ? '' : statements.take().replace(/\.osm$/i, '');
  const [boneCount] = statements.numbers(1);
  const bones: VpdBone[] = [];
  const morphs: VpdPose['morphs'][number][] = [];
  while (statements.peek() !== undefined || bones.length < boneCount) {
    statements.section = bones.length < boneCount ? 'bones' : 'morphs';
    const opening = statements.take();
    const [, kind, name] = /^(bone|morph)[\s\d]*\{\s*(.*)$/is.exec(opening) ?? [];
    if (kind === undefined) throw statements.unexpected('a block such as "Bone0{name"', opening);
    if (kind.toLowerCase() === 'morph') morphs.push({ name, weight: statements.numbers(1)[0] });
    else bones.push({ name, translation: statements.numbers(3), rotation: statements.numbers(4) });
    const closing = statements.take();
    if (closing !== '}') throw statements.unexpected('"}"', closing);
  }
  return { modelName, bones, morphs };
}
