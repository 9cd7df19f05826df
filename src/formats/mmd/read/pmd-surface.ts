import { getOrAdd } from '../../../base/lists';
import { DEFORMS, type MmdMaterial, type MmdMorph, type MmdVertices } from '../document';
import { emptyVertices, indexCountReader, readVertexAttributes } from './common';
import type { PmdReader } from './pmd-reader';

const DOUBLE_SIDED = 0x1;
const HAS_EDGE = 0x10;
const SPHERE_MAP = /\.sp[ha]$/i;

export function readVertices(reader: PmdReader): MmdVertices {
  reader.section = 'vertices';
  const vertices = emptyVertices(reader.count(38), 0);
  const { bones, weights, deforms, edgeScales } = vertices;
  deforms.fill(DEFORMS.indexOf('BDEF2'));
  for (let vertex = 0, first = 0; vertex < deforms.length; vertex++, first += 4) {
    readVertexAttributes(reader, vertices, vertex);
    bones[first] = reader.boneReferences.note(reader.index());
    bones[first + 1] = reader.boneReferences.note(reader.index());
    weights[first] = reader.u8() / 100;
    weights[first + 1] = 1 - weights[first];
    edgeScales[vertex] = reader.u8() === 0 ? 1 : 0;
  }
  return vertices;
}

export function readMaterials(
  reader: PmdReader,
  indices: Uint32Array,
): { materials: MmdMaterial[]; textures: string[] } {
  const readIndexCount = indexCountReader(reader, indices);
  const textures = new Map<string, number>();
  const indexOf = (path?: string): number => (path ? getOrAdd(textures, path, () => textures.size) : -1);
  const materials = reader.sectionOf('materials', 70, (): MmdMaterial => {
    const colors = {
      diffuse: reader.looseFloats(4),
      shininess: reader.looseFloat(),
      specular: reader.looseFloats(3),
      ambient: reader.looseFloats(3),
    };
    const toon = reader.view.getInt8(reader.take(1));
    const hasEdge = reader.u8() !== 0;
    const indexCount = readIndexCount();
    const paths = reader.text().split('*');
    const sphere = paths.find((path) => SPHERE_MAP.test(path));
    return {
      name: '',
      englishName: '',
      ...colors,
      // MMD shows the back of whatever is at all transparent.
      flags: (colors.diffuse[3] < 1 ? DOUBLE_SIDED : 0) | (hasEdge ? HAS_EDGE : 0),
      edgeColor: [0, 0, 0, 1],
      edgeSize: 1,
      texture: indexOf(paths.find((path) => !SPHERE_MAP.test(path))),
      sphereTexture: indexOf(sphere),
      sphereMode: sphere === undefined ? 0 : /a$/i.test(sphere) ? 2 : 1,
      isToonShared: true,
      toon,
      memo: '',
      indexCount,
    };
  });
  return { materials, textures: [...textures.keys()] };
}

/** The first is not a morph, but the list of vertices that the others count in. */
export function readMorphs(reader: PmdReader): MmdMorph[] {
  let base: Uint32Array | null = null;
  const readMorph = (): MmdMorph => {
    const names = reader.names();
    const vertices = new Uint32Array(reader.count(16));
    const deltas = new Float32Array(3 * vertices.length);
    const panel = reader.u8();
    for (let i = 0; i < vertices.length; i++) {
      const index = reader.unsigned(4);
      if (base !== null && index >= base.length) {
        throw reader.fault(`a morph uses entry ${index} of the base morph, which has ${base.length}`);
      }
      vertices[i] = base === null ? index : base[index];
      reader.looseFloatsInto(deltas, i, 3);
    }
    base ??= vertices;
    return { ...names, panel, kind: 'vertex', vertices, deltas };
  };
  return reader.sectionOf('morphs', 25, readMorph, 2).slice(1);
}
