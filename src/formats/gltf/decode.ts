/** Unpacks a file's accessors: interleaved, sparse, quantised, Draco or meshopt. */
import type { Accessor, Document, Primitive } from '@gltf-transform/core';
import { DRACO_EXTENSION, type GltfJson, invalidFile, TYPE_SIZES } from './json';
import type { GltfSource } from './source';
import { Selection, strip, viewPlainFloats } from './strip';

/** The libraries load here, and each decoder only for a file that needs it, to keep start-up short. */
async function runDecoder(json: GltfJson, buffers: GltfSource['buffers']): Promise<Document> {
  const { Logger, NodeIO }: typeof import('@gltf-transform/core') = require('@gltf-transform/core');
  const io = new NodeIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  for (const name of json.extensionsUsed ?? []) {
    const extensions: typeof import('@gltf-transform/extensions') = require('@gltf-transform/extensions');
    if (name === DRACO_EXTENSION) {
      const draco: typeof import('draco3dgltf') = require('draco3dgltf');
      io.registerExtensions([extensions.KHRDracoMeshCompression]);
      io.registerDependencies({ 'draco3d.decoder': await draco.createDecoderModule() });
    } else {
      const meshopt: { ready: Promise<void> } = require('meshoptimizer/decoder.cjs');
      await meshopt.ready;
      io.registerExtensions([extensions.EXTMeshoptCompression]).registerDependencies({ 'meshopt.decoder': meshopt });
    }
  }
  const resources = Object.fromEntries(buffers.map((bytes, index) => [`buffer${index}`, bytes ?? new Uint8Array()]));
  return io.readJSON({ json, resources });
}

function checkFloats(values: Float32Array, foundSize: number, elementSize: number, place: string): Float32Array {
  if (foundSize !== elementSize) throw invalidFile(`${place} should have ${elementSize} numbers in each element`);
  for (let i = 0; i < values.length; i++) {
    if (!Number.isFinite(values[i]))
      throw invalidFile(`${place} holds ${values[i]} in element ${Math.floor(i / elementSize)}`);
  }
  return values;
}

/** An accessor's values, with normalised integers scaled back. Throws unless it has this shape and is finite. */
export function floatsOf(accessor: Accessor, elementSize: number, place: string): Float32Array {
  const values = new Float32Array(accessor.getArray() ?? []);
  if (accessor.getNormalized() && accessor.getComponentSize() < 4) {
    const isSigned = accessor.getComponentType() === 5120 || accessor.getComponentType() === 5122;
    const largest = 2 ** (8 * accessor.getComponentSize() - (isSigned ? 1 : 0)) - 1;
    for (let i = 0; i < values.length; i++) values[i] = Math.max(-1, values[i] / largest);
  }
  return checkFloats(values, accessor.getElementSize(), elementSize, place);
}

export interface Decoded {
  primitivesOf(mesh: number): Primitive[];
  /** For the accessors of skins and clips. The result may be a view of the file's bytes. */
  floats(accessor: number, elementSize: number, place: string): Float32Array;
}

export async function decode(source: GltfSource): Promise<Decoded> {
  const selection = new Selection();
  const root = (await runDecoder(strip(source, selection), source.buffers)).getRoot();
  const [meshes, accessors] = [root.listMeshes(), root.listAccessors()];
  return {
    primitivesOf: (mesh) => meshes[mesh].listPrimitives(),
    floats(index, elementSize, place) {
      const plain = viewPlainFloats(source, index);
      if (plain === null) return floatsOf(accessors[selection.pick(index)], elementSize, place);
      return checkFloats(plain, TYPE_SIZES[source.json.accessors?.[index].type ?? ''], elementSize, place);
    },
  };
}
