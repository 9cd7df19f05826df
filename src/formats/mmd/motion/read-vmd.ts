import { isUint8Array } from 'node:util/types';
import { invalidArgument } from '../../../base/checks';
import { checkCount } from '../../../base/limits';
import { getOrAdd } from '../../../base/lists';
import { unsupportedFile } from '../../file-errors';
import { ByteReader } from '../byte-reader';
import { beforeTerminator, byteString, decodeField } from '../legacy-text';
import {
  IK_NAME_BYTES,
  MODEL_NAME_BYTES,
  NAME_BYTES,
  type VmdBoneTrack,
  type VmdMorphTrack,
  type VmdMotion,
  type VmdName,
  type VmdPropertyKey,
  type VmdStage,
} from './vmd';
import {
  BoneKey,
  CURVE_BYTES,
  FRAME_AT,
  MorphKey,
  PHYSICS_OFF,
  SIGNATURE,
  SIGNATURE_BYTES,
  STAGE_SECTIONS,
  TOGGLE_AT,
} from './vmd-layout';

const OLD_MODEL_NAME_BYTES = 10;
const MAX_KEYS = 10_000_000;
const MAX_IK_KEYS = 1_000_000;
const MAX_NAMES = 100_000;

/** One name's keys, as the offsets of their records. */
interface KeyGroup {
  readonly name: VmdName;
  readonly offsets: number[];
}

function nameOf(field: Uint8Array): VmdName {
  return { name: decodeField(field), nameBytes: new Uint8Array(beforeTerminator(field)) };
}

/** A file may end where any section after the first would begin. */
function countIn(reader: ByteReader, section: string, recordBytes: number, limit = MAX_KEYS): number {
  const isOptional = reader.section !== 'header';
  reader.section = section;
  const count = isOptional && reader.remaining() === 0 ? 0 : reader.count(recordBytes);
  checkCount(count, limit, section);
  return count;
}

function startsAlike(source: Uint8Array, a: number, b: number): boolean {
  for (let i = 0; i < NAME_BYTES; i++) if (source[a + i] !== source[b + i]) return false;
  return true;
}

function groupKeys(reader: ByteReader, section: string, recordBytes: number): KeyGroup[] {
  const { source, view } = reader;
  const groups = new Map<string, KeyGroup>();
  let group: KeyGroup | undefined;
  for (let left = countIn(reader, section, recordBytes); left > 0; left--) {
    const at = reader.take(recordBytes);
    if (group === undefined || !startsAlike(source, at, at - recordBytes)) {
      const field = beforeTerminator(source.subarray(at, at + NAME_BYTES));
      group = getOrAdd(groups, byteString(field), () => ({ name: nameOf(field), offsets: [] }));
      checkCount(groups.size, MAX_NAMES, 'names');
    }
    group.offsets.push(at);
  }
  const byFrame = (a: number, b: number): number =>
    view.getUint32(a + FRAME_AT, true) - view.getUint32(b + FRAME_AT, true);
  for (const { offsets } of groups.values()) offsets.sort(byFrame);
  return [...groups.values()];
}

function framesOf({ view }: ByteReader, offsets: readonly number[]): Uint32Array {
  const frames = new Uint32Array(offsets.length);
  for (let key = 0; key < frames.length; key++) frames[key] = view.getUint32(offsets[key] + FRAME_AT, true);
  return frames;
}

function floatsOf(reader: ByteReader, offsets: readonly number[], field: number, size: number): Float32Array {
  const values = new Float32Array(size * offsets.length);
  const resume = reader.offset;
  for (let key = 0; key < offsets.length; key++) {
    reader.offset = offsets[key] + field;
    for (let i = 0; i < size; i++) values[size * key + i] = reader.float();
  }
  reader.offset = resume;
  return values;
}

function readBoneTrack(reader: ByteReader, { name, offsets }: KeyGroup): VmdBoneTrack {
  const curves = new Uint8Array(CURVE_BYTES * offsets.length);
  const physicsOff = new Uint8Array(offsets.length);
  for (let key = 0; key < offsets.length; key++) {
    for (let i = 0; i < CURVE_BYTES; i++) {
      curves[CURVE_BYTES * key + i] = reader.source[offsets[key] + BoneKey.CURVES + 4 * i];
    }
    physicsOff[key] = Number(reader.view.getUint16(offsets[key] + TOGGLE_AT) === PHYSICS_OFF);
  }
  return {
    ...name,
    frames: framesOf(reader, offsets),
    translations: floatsOf(reader, offsets, BoneKey.TRANSLATION, 3),
    rotations: floatsOf(reader, offsets, BoneKey.ROTATION, 4),
    curves,
    physicsOff,
  };
}

function readMorphTrack(reader: ByteReader, { name, offsets }: KeyGroup): VmdMorphTrack {
  return { ...name, frames: framesOf(reader, offsets), weights: floatsOf(reader, offsets, MorphKey.WEIGHT, 1) };
}

function readStage(reader: ByteReader): VmdStage {
  const [camera, light, shadow] = STAGE_SECTIONS.map(
    ([section, size]) => new Uint8Array(reader.bytes(size * countIn(reader, `${section} keys`, size))),
  );
  return { camera, light, shadow };
}

function readProperties(reader: ByteReader): VmdPropertyKey[] {
  // Baked motions repeat the same few names in every key.
  const names = new Map<string, VmdName>();
  const readName = (field: Uint8Array): VmdName => {
    checkCount(names.size, MAX_NAMES, 'names');
    return getOrAdd(names, byteString(beforeTerminator(field)), () => nameOf(field));
  };
  return Array.from({ length: countIn(reader, 'IK keys', 9, MAX_IK_KEYS) }, () => ({
    frame: reader.unsigned(4),
    visible: reader.u8() !== 0,
    ik: reader.list(IK_NAME_BYTES + 1, () => ({
      ...readName(reader.bytes(IK_NAME_BYTES)),
      enabled: reader.u8() !== 0,
    })),
  })).sort((a, b) => a.frame - b.frame);
}

export function isVmd(bytes: Uint8Array): boolean {
  return byteString(bytes.subarray(0, SIGNATURE.length)) === SIGNATURE;
}

export function readVmd(bytes: Uint8Array): VmdMotion {
  if (!isUint8Array(bytes)) throw invalidArgument('bytes', 'a Uint8Array', bytes);
  if (!isVmd(bytes)) throw unsupportedFile('it is not a VMD motion');
  const reader = new ByteReader(bytes);
  const isOld = byteString(reader.bytes(SIGNATURE_BYTES)).startsWith(`${SIGNATURE} file`);
  return {
    model: nameOf(reader.bytes(isOld ? OLD_MODEL_NAME_BYTES : MODEL_NAME_BYTES)),
    bones: groupKeys(reader, 'bone keys', BoneKey.BYTES).map((group) => readBoneTrack(reader, group)),
    morphs: groupKeys(reader, 'morph keys', MorphKey.BYTES).map((group) => readMorphTrack(reader, group)),
    stage: readStage(reader),
    properties: readProperties(reader),
  };
}
