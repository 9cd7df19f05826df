import type { DataType, DecoderModule } from 'draco3dgltf';
import { printable } from '../../base/text';
import { invalidFile } from '../file-errors';
import { COMPONENT_ARRAYS, type Components } from './json';

/** The key of a decoded mesh's triangles, beside its attributes' names. */
export const INDICES = Symbol('indices');

interface DracoAttribute {
  readonly name: string;
  readonly id: number;
  readonly componentType: number;
  readonly size: number;
}

export function loadDraco(): Promise<DecoderModule> {
  const draco: typeof import('draco3dgltf') = require('draco3dgltf');
  return draco.createDecoderModule();
}

function dataTypeOf(draco: DecoderModule, componentType: number): DataType {
  const { DT_INT8, DT_UINT8, DT_INT16, DT_UINT16, DT_UINT32, DT_FLOAT32 } = draco;
  return (
    { 5120: DT_INT8, 5121: DT_UINT8, 5122: DT_INT16, 5123: DT_UINT16, 5125: DT_UINT32 }[componentType] ?? DT_FLOAT32
  );
}

/** Has the decoder write into its own heap, and copies the result out. */
function copyOut(draco: DecoderModule, out: Components, write: (bytes: number, at: number) => void): Components {
  const at = draco._malloc(out.byteLength);
  write(out.byteLength, at);
  new Uint8Array(out.buffer).set(draco.HEAPU8.subarray(at, at + out.byteLength));
  draco._free(at);
  return out;
}

export function decodeDraco(
  draco: DecoderModule,
  bytes: Uint8Array,
  attributes: readonly DracoAttribute[],
  place: string,
): Map<string | typeof INDICES, Components> {
  const decoder = new draco.Decoder();
  const buffer = new draco.DecoderBuffer();
  const mesh = new draco.Mesh();
  try {
    buffer.Init(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length), bytes.length);
    const status = decoder.DecodeBufferToMesh(buffer, mesh);
    if (!status.ok()) throw invalidFile(`${place} has damaged Draco data (${printable(status.error_msg())})`);

    const triangles = copyOut(draco, new Uint32Array(3 * mesh.num_faces()), (length, at) =>
      decoder.GetTrianglesUInt32Array(mesh, length, at),
    );
    const decoded = new Map<string | typeof INDICES, Components>([[INDICES, triangles]]);
    for (const { name, id, componentType, size } of attributes) {
      const attribute = decoder.GetAttributeByUniqueId(mesh, id);
      if (attribute.num_components() !== size) continue;
      const values = copyOut(draco, new COMPONENT_ARRAYS[componentType](size * mesh.num_points()), (length, at) =>
        decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, dataTypeOf(draco, componentType), length, at),
      );
      decoded.set(name, values);
    }
    return decoded;
  } finally {
    for (const object of [decoder, buffer, mesh]) draco.destroy(object);
  }
}
