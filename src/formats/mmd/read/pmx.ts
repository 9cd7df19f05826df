import { JOINT_KINDS, type MmdDocument, type MmdSoftBody } from '../document';
import { readBody, readFaces, readJoint } from './common';
import { readBones } from './pmx-bones';
import { readMorphs } from './pmx-morphs';
import { PmxReader } from './pmx-reader';
import { readMaterials, readVertices } from './pmx-surface';

/** Group, mask, flags, link distance and cluster count. */
const SOFT_BODY_FILTER_BYTES = 12;
/** The margin, the aerodynamic model and 25 of Bullet's solver settings. */
const SOFT_BODY_TUNING_BYTES = 108;

/** They only arrange the editor's lists. */
function skipDisplayFrames(reader: PmxReader): void {
  reader.sectionOf('display frames', 13, () => {
    reader.names();
    reader.take(1);
    reader.list(2, () => reader.index(reader.choice('kind of entry', ['bone', 'morph'] as const)));
  });
}

function readAnchor(reader: PmxReader): MmdSoftBody['anchors'][number] {
  return { body: reader.index('body'), vertex: reader.vertexIndex(), isNear: reader.u8() !== 0 };
}

function readSoftBody(reader: PmxReader): MmdSoftBody {
  const names = reader.names();
  const shape = reader.choice('shape', ['mesh', 'rope'] as const);
  const material = reader.index('material');
  reader.take(SOFT_BODY_FILTER_BYTES);
  const mass = reader.looseFloat();
  reader.take(SOFT_BODY_TUNING_BYTES);
  const anchors = reader.list(3, () => readAnchor(reader));
  return { ...names, shape, material, mass, anchors, pinnedVertices: reader.list(1, () => reader.vertexIndex()) };
}

export function readPmx(bytes: Uint8Array): MmdDocument {
  const reader = new PmxReader(bytes);
  const { format, sizes } = reader;
  const about = { format, ...reader.names(), comment: reader.text(), englishComment: reader.text() };
  const vertices = readVertices(reader);
  const indices = readFaces(reader, sizes.vertex, vertices.deforms.length);
  const textures = reader.sectionOf('textures', 4, () => reader.text());
  const materials = readMaterials(reader, indices);
  const { bones, ikChains } = readBones(reader);
  const morphs = readMorphs(reader);
  skipDisplayFrames(reader);
  const bodies = reader.sectionOf('rigid bodies', 70, () => readBody(reader, reader.names(), reader.index('bone')));
  const joints = reader.sectionOf('joints', 107, () =>
    readJoint(reader, reader.names(), reader.choice('kind of joint', JOINT_KINDS), sizes.body),
  );
  const hasSoftBodies = format === 'PMX 2.1' && reader.remaining() > 0;
  const softBodies = hasSoftBodies ? reader.sectionOf('soft bodies', 142, () => readSoftBody(reader)) : [];
  return { ...about, vertices, indices, textures, materials, bones, ikChains, morphs, bodies, joints, softBodies };
}
