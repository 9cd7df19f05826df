import { Vec3 } from '../../../base/math/vec3';
import type { MmdBody, MmdBone, MmdDocument, MmdNames } from '../document';
import { encodeLegacy, SHIFT_JIS } from '../legacy-text';
import { readBody, readFaces, readJoint } from './common';
import { readBones } from './pmd-bones';
import { PmdReader } from './pmd-reader';
import { readMaterials, readMorphs, readVertices } from './pmd-surface';

const COMMENT_BYTES = 256;
const FRAME_NAME_BYTES = 50;
const TOON_LIST_BYTES = 10 * 100;

/** They only arrange the editor's lists. Returns how many have names. */
function skipDisplayFrames(reader: PmdReader): number {
  reader.section = 'display frames';
  reader.take(2 * reader.count(2, 1));
  const namedCount = reader.count(FRAME_NAME_BYTES, 1);
  reader.take(FRAME_NAME_BYTES * namedCount);
  reader.take(3 * reader.count(3));
  return namedCount;
}

function readEnglish(reader: PmdReader, document: MmdDocument, frameCount: number): Partial<MmdDocument> {
  reader.section = 'English names';
  if (reader.remaining() === 0 || reader.u8() === 0) return {};
  const translate = <Named extends MmdNames>(named: Named): Named => ({ ...named, englishName: reader.text() });
  const english = {
    englishName: reader.text(),
    englishComment: reader.text(COMMENT_BYTES),
    bones: document.bones.map(translate),
    morphs: document.morphs.map(translate),
  };
  reader.take(FRAME_NAME_BYTES * frameCount);
  return english;
}

/** The file places a body from its bone, or from the first bone if it has none. */
function readPlacedBody(reader: PmdReader, bones: readonly MmdBone[]): MmdBody {
  const body = readBody(reader, reader.names(), reader.index());
  return { ...body, position: body.position.add((bones[body.bone] ?? bones[0])?.position ?? Vec3.ZERO) };
}

/** Sections were added over the years, so a file may end before any of the last four. */
function readPhysics(reader: PmdReader, bones: readonly MmdBone[]): Partial<MmdDocument> {
  reader.section = 'toon textures';
  if (reader.remaining() > 0) reader.take(TOON_LIST_BYTES);
  if (reader.remaining() === 0) return {};
  const bodies = reader.sectionOf('rigid bodies', 83, () => readPlacedBody(reader, bones));
  if (reader.remaining() === 0) return { bodies };
  return { bodies, joints: reader.sectionOf('joints', 124, () => readJoint(reader, reader.names(), 'spring', 4)) };
}

export function readPmd(bytes: Uint8Array, encoding: string): MmdDocument {
  // An archive that was packed in another locale still holds a Japanese model, which nearly always has a centre bone.
  const isJapanese = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes(encodeLegacy('センター\0'));
  const reader = new PmdReader(bytes, isJapanese ? SHIFT_JIS : encoding);
  reader.take(3);
  const version = reader.float();
  if (version !== 1) throw reader.fault(`the version is ${version}, not 1`);
  const about = { ...reader.names(), comment: reader.text(COMMENT_BYTES), englishComment: '' };
  const vertices = readVertices(reader);
  const indices = readFaces(reader, 2, vertices.deforms.length);
  const document: MmdDocument = {
    format: 'PMD',
    ...about,
    vertices,
    indices,
    ...readMaterials(reader, indices),
    ...readBones(reader),
    morphs: readMorphs(reader),
    bodies: [],
    joints: [],
    softBodies: [],
  };
  const english = readEnglish(reader, document, skipDisplayFrames(reader));
  return { ...document, ...english, ...readPhysics(reader, document.bones) };
}
