import { DEFORMS, type MmdMaterial, type MmdVertices } from '../document';
import { emptyVertices, indexCountReader, readVertexAttributes } from './common';
import type { PmxReader } from './pmx-reader';

const INFLUENCES = { BDEF1: 1, BDEF2: 2, BDEF4: 4, SDEF: 2, QDEF: 4 };

function readWeights(reader: PmxReader, { bones, weights }: MmdVertices, first: number, influences: number): void {
  for (let i = first; i < first + influences; i++) bones[i] = reader.boneReferences.note(reader.index('bone'));
  if (influences === 4) reader.looseFloatsInto(weights, first / 4, 4);
  else weights[first] = influences === 1 ? 1 : reader.looseFloat();
  if (influences === 2) weights[first + 1] = 1 - weights[first];
}

export function readVertices(reader: PmxReader): MmdVertices {
  reader.section = 'vertices';
  const count = reader.count(37 + 16 * reader.extraUvCount + reader.sizes.bone);
  const vertices = emptyVertices(count, reader.extraUvCount);
  let sdef: Float32Array | null = null;
  for (let vertex = 0; vertex < count; vertex++) {
    readVertexAttributes(reader, vertices, vertex);
    const deform = reader.choice('kind of skin weights', DEFORMS);
    vertices.deforms[vertex] = DEFORMS.indexOf(deform);
    readWeights(reader, vertices, 4 * vertex, INFLUENCES[deform]);
    if (deform === 'SDEF') {
      sdef ??= new Float32Array(9 * count);
      reader.looseFloatsInto(sdef, vertex, 9);
    }
    vertices.edgeScales[vertex] = reader.looseFloat();
  }
  return { ...vertices, sdef };
}

export function readMaterials(reader: PmxReader, indices: Uint32Array): MmdMaterial[] {
  const readIndexCount = indexCountReader(reader, indices);
  return reader.sectionOf('materials', 86, () => {
    const surface = {
      ...reader.names(),
      diffuse: reader.looseFloats(4),
      specular: reader.looseFloats(3),
      shininess: reader.looseFloat(),
      ambient: reader.looseFloats(3),
      flags: reader.u8(),
      edgeColor: reader.looseFloats(4),
      edgeSize: reader.looseFloat(),
      texture: reader.index('texture'),
      sphereTexture: reader.index('texture'),
      sphereMode: reader.u8(),
      isToonShared: reader.u8() !== 0,
    };
    const toon = surface.isToonShared ? reader.u8() : reader.index('texture');
    return { ...surface, toon, memo: reader.text(), indexCount: readIndexCount() };
  });
}
