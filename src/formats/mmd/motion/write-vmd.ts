import { sum } from '../../../base/lists';
import { encodeLegacy } from '../legacy-text';
import { checkVmd } from './check-vmd';
import {
  IK_NAME_BYTES,
  MODEL_NAME_BYTES,
  NAME_BYTES,
  type VmdBoneTrack,
  type VmdMorphTrack,
  type VmdMotion,
  type VmdName,
  type VmdPropertyKey,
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

const KEYS_PER_CHUNK = 4096;
/** MMD's own straight line. */
const LINEAR_CURVES = Uint8Array.from({ length: CURVE_BYTES }, (_, i) => (i % 4 < 2 ? 20 : 107));

function field({ name, nameBytes }: VmdName, width: number): Uint8Array {
  const bytes = new Uint8Array(width);
  bytes.set((nameBytes ?? encodeLegacy(name)).subarray(0, width));
  return bytes;
}

function count(value: number): Uint8Array {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

function writeCurves(curves: Uint8Array, first: number, out: DataView, at: number): void {
  for (let i = 0; i < CURVE_BYTES; i++) {
    const value = curves[first + 4 * (i % 4) + (i >> 2)];
    for (let row = 0; row < 4 && row <= i; row++) out.setUint8(at + CURVE_BYTES * row + i - row, value);
  }
}

function writeBoneKey(
  { translations, rotations, curves, physicsOff }: VmdBoneTrack,
  key: number,
  out: DataView,
  at: number,
): void {
  for (let i = 0; i < 3; i++) out.setFloat32(at + BoneKey.TRANSLATION + 4 * i, translations[3 * key + i], true);
  for (let i = 0; i < 4; i++) out.setFloat32(at + BoneKey.ROTATION + 4 * i, rotations[4 * key + i], true);
  if (curves !== undefined) writeCurves(curves, CURVE_BYTES * key, out, at + BoneKey.CURVES);
  out.setUint16(at + TOGGLE_AT, physicsOff?.[key] ? PHYSICS_OFF : 0);
}

function writeMorphKey({ weights }: VmdMorphTrack, key: number, out: DataView, at: number): void {
  out.setFloat32(at + MorphKey.WEIGHT, weights[key], true);
}

/** Every record starts as a copy of `blank`. */
function* keySection<Track extends VmdBoneTrack | VmdMorphTrack>(
  tracks: readonly Track[],
  blank: Uint8Array,
  writeKey: (track: Track, key: number, out: DataView, at: number) => void,
): Generator<Uint8Array> {
  yield count(sum(tracks.map(({ frames }) => frames.length)));
  for (const track of tracks) {
    blank.set(field(track, NAME_BYTES));
    for (let key = 0; key < track.frames.length; ) {
      const chunk = Buffer.alloc(blank.length * Math.min(KEYS_PER_CHUNK, track.frames.length - key), blank);
      const out = new DataView(chunk.buffer, chunk.byteOffset, chunk.length);
      for (let at = 0; at < chunk.length; at += blank.length, key++) {
        out.setUint32(at + FRAME_AT, track.frames[key], true);
        writeKey(track, key, out, at);
      }
      yield chunk;
    }
  }
}

function propertyRecord({ frame, visible, ik }: VmdPropertyKey): Uint8Array {
  const switches = ik.flatMap((each) => [field(each, IK_NAME_BYTES), Uint8Array.of(Number(each.enabled))]);
  return Buffer.concat([count(frame), Uint8Array.of(Number(visible)), count(ik.length), ...switches]);
}

function* chunksOf({ model, bones, morphs, stage, properties }: VmdMotion): Generator<Uint8Array> {
  yield field({ name: `${SIGNATURE} 0002` }, SIGNATURE_BYTES);
  yield field(model, MODEL_NAME_BYTES);
  const linearKey = new Uint8Array(BoneKey.BYTES);
  writeCurves(LINEAR_CURVES, 0, new DataView(linearKey.buffer), BoneKey.CURVES);
  yield* keySection(bones, linearKey, writeBoneKey);
  yield* keySection(morphs, new Uint8Array(MorphKey.BYTES), writeMorphKey);
  for (const [section, size] of STAGE_SECTIONS) {
    const records = stage?.[section] ?? new Uint8Array();
    yield Buffer.concat([count(records.length / size), records]);
  }
  yield count(properties.length);
  for (const key of properties) yield propertyRecord(key);
}

/** The file in pieces, each made as it is asked for, for a stream or `fs.promises.writeFile`. */
export function vmdChunks(motion: VmdMotion): Iterable<Uint8Array> {
  return chunksOf(checkVmd(motion));
}

export function encodeVmd(motion: VmdMotion): Uint8Array {
  return Buffer.concat([...vmdChunks(motion)]);
}
