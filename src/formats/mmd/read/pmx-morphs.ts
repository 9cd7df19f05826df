import { Quat } from '../../../base/math/quat';
import type { MmdMaterialOffset, MmdMorph, MmdMorphOffsets, MmdVertexOffsets } from '../document';
import type { PmxReader } from './pmx-reader';

const KINDS = ['group', 'vertex', 'bone', 'uv', 'uv1', 'uv2', 'uv3', 'uv4', 'material', 'flip', 'impulse'] as const;

function readVertexOffsets(reader: PmxReader, kind: MmdVertexOffsets['kind']): MmdVertexOffsets {
  const size = kind === 'vertex' ? 3 : 4;
  const vertices = new Uint32Array(reader.count(reader.sizes.vertex + 4 * size));
  const deltas = new Float32Array(size * vertices.length);
  for (let i = 0; i < vertices.length; i++) {
    vertices[i] = reader.vertexIndex();
    reader.looseFloatsInto(deltas, i, size);
  }
  return { kind, vertices, deltas };
}

function readMaterialOffset(reader: PmxReader): MmdMaterialOffset {
  return {
    material: reader.index('material'),
    operation: reader.choice('operation', ['multiply', 'add'] as const),
    diffuse: reader.looseFloats(4),
    specular: reader.looseFloats(3),
    shininess: reader.looseFloat(),
    ambient: reader.looseFloats(3),
    edgeColor: reader.looseFloats(4),
    edgeSize: reader.looseFloat(),
    textureTint: reader.looseFloats(4),
    sphereTint: reader.looseFloats(4),
    toonTint: reader.looseFloats(4),
  };
}

function readOffsets(reader: PmxReader): MmdMorphOffsets {
  const kind = reader.choice('kind of morph', KINDS);
  switch (kind) {
    case 'group':
    case 'flip':
      return { kind, offsets: reader.list(5, () => ({ morph: reader.index('morph'), ratio: reader.looseFloat() })) };
    case 'bone':
      return {
        kind,
        offsets: reader.list(29, () => ({
          bone: reader.index('bone'),
          translation: reader.looseVector(),
          rotation: Quat.fromArray(reader.looseFloats(4)),
        })),
      };
    case 'material':
      return { kind, offsets: reader.list(114, () => readMaterialOffset(reader)) };
    case 'impulse':
      return {
        kind,
        offsets: reader.list(26, () => ({
          body: reader.index('body'),
          isLocal: reader.u8() !== 0,
          velocity: reader.looseVector(),
          torque: reader.looseVector(),
        })),
      };
    default:
      return readVertexOffsets(reader, kind);
  }
}

export function readMorphs(reader: PmxReader): MmdMorph[] {
  return reader.sectionOf('morphs', 14, () => ({ ...reader.names(), panel: reader.u8(), ...readOffsets(reader) }));
}
