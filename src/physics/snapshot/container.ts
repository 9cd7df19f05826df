/** A snapshot's header and its list of named sections. docs/snapshot-format.md gives the format. */
import type { AddonWorld } from '../../../binding/addon';
import { requireAddon } from '../../../binding/load';
import { sum } from '../../base/lists';
import { quote } from '../../base/text';
import { ByteReader, badSnapshot, bytesOf, sameBytes, viewOf } from './bytes';

const MAGIC = Buffer.from('TMBLSNAP');
const VERSION = 1;
const CHECKSUM_AT = 12;
const HEADER_SIZE = 20;

export const STATE_SECTION = 'state';

/** Its bytes are those of the parts, one after another. */
export interface Section {
  readonly name: string;
  readonly parts: readonly Uint8Array[];
}

export function sizeOf(parts: readonly Uint8Array[]): number {
  return sum(parts.map((part) => part.length));
}

export function checksumOf(snapshot: Uint8Array): bigint {
  return viewOf(snapshot).getBigUint64(CHECKSUM_AT, true);
}

function headSize(name: string): number {
  return 1 + name.length + 4;
}

/** The world's own state goes last. */
export function pack(sections: readonly Section[], world: AddonWorld, into: Uint8Array): Uint8Array {
  const stateAt =
    HEADER_SIZE + sum(sections.map(({ name, parts }) => headSize(name) + sizeOf(parts))) + headSize(STATE_SECTION);
  const saved = world.saveState(stateAt, into);
  const bytes = typeof saved === 'number' ? into.subarray(0, saved) : bytesOf(saved);
  const view = viewOf(bytes);
  let at = HEADER_SIZE;
  const putHead = (name: string, size: number): void => {
    bytes[at++] = name.length;
    for (let i = 0; i < name.length; i++) bytes[at++] = name.charCodeAt(i);
    view.setUint32(at, size, true);
    at += 4;
  };
  for (const { name, parts } of sections) {
    putHead(name, sizeOf(parts));
    for (const part of parts) {
      bytes.set(part, at);
      at += part.length;
    }
  }
  putHead(STATE_SECTION, bytes.length - stateAt);
  bytes.set(MAGIC);
  view.setUint32(MAGIC.length, VERSION, true);
  view.setBigUint64(CHECKSUM_AT, requireAddon().hash(bytes.subarray(HEADER_SIZE)), true);
  return bytes;
}

/** Gives views of the sections, by name. */
export function unpack(bytes: Uint8Array, isKnown: (name: string) => boolean): Map<string, Uint8Array> {
  if (bytes.length < HEADER_SIZE || !sameBytes(bytes.subarray(0, MAGIC.length), MAGIC)) {
    throw badSnapshot('these bytes are not a snapshot');
  }
  const input = new ByteReader(bytes);
  input.skip(MAGIC.length);
  const version = input.u32();
  if (version !== VERSION)
    throw badSnapshot(`its format is version ${version}, and this release reads up to ${VERSION}`);
  if (input.u64() !== requireAddon().hash(bytes.subarray(HEADER_SIZE))) throw badSnapshot('it is damaged or cut short');

  const sections = new Map<string, Uint8Array>();
  while (input.left() > 0) {
    const name = input.name();
    if (!isKnown(name)) throw badSnapshot(`this release does not know its section ${quote(name)}`);
    if (sections.has(name)) throw badSnapshot(`it has the section ${quote(name)} twice`);
    sections.set(name, input.sized());
  }
  return sections;
}
