/** Has glTF-Transform unpack a file's accessors: interleaved, sparse, quantised, Draco or meshopt. */
import type { Accessor, Document, GLTF, JSONDocument } from '@gltf-transform/core';
import { compressedRangeOf, DRACO_EXTENSION, type GltfJson, invalidFile, MESHOPT_EXTENSIONS } from './json';
import type { GltfSource } from './source';

const MESHOPT_EXTENSION = MESHOPT_EXTENSIONS[0];

/** Leaves out all but geometry, so that a missing texture or an odd material cannot stop a load. */
function geometryOnly({ json, buffers }: GltfSource): JSONDocument {
  const bufferViews = json.bufferViews?.map((view, index) => {
    const compressed = compressedRangeOf(view);
    const { buffer } = compressed ?? view;
    if (buffers[buffer] === null) throw invalidFile(`bufferViews[${index}] needs buffer ${buffer}, which has no data`);
    return { ...view, extensions: compressed && { [MESHOPT_EXTENSION]: compressed } };
  });
  const meshes = json.meshes?.map(({ primitives = [] }) => ({
    primitives: primitives.map(({ attributes, indices, mode, extensions }): GLTF.IMeshPrimitive => {
      const draco = extensions?.[DRACO_EXTENSION];
      return { attributes, indices, mode, extensions: draco === undefined ? undefined : { [DRACO_EXTENSION]: draco } };
    }),
  }));
  const extensionsUsed = [
    ...(bufferViews?.some((view) => view.extensions) ? [MESHOPT_EXTENSION] : []),
    ...(meshes?.some((mesh) => mesh.primitives.some((primitive) => primitive.extensions)) ? [DRACO_EXTENSION] : []),
  ];
  const stripped: GltfJson = {
    asset: { version: '2.0' },
    extensionsUsed,
    extensionsRequired: extensionsUsed,
    buffers: buffers.map((bytes, index) => ({ uri: `buffer${index}`, byteLength: bytes?.length ?? 0 })),
    bufferViews,
    accessors: json.accessors,
    meshes,
  };
  const resources = Object.fromEntries(buffers.map((bytes, index) => [`buffer${index}`, bytes ?? new Uint8Array()]));
  return { json: stripped, resources };
}

/** The libraries load here, and each decoder only for a file that needs it, to keep start-up short. */
export async function decode(source: GltfSource): Promise<Document> {
  const { Logger, NodeIO }: typeof import('@gltf-transform/core') = require('@gltf-transform/core');
  const document = geometryOnly(source);
  const io = new NodeIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  for (const name of document.json.extensionsUsed ?? []) {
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
  return io.readJSON(document);
}

/** An accessor's values, with normalised integers scaled back. Throws unless it has this shape and is finite. */
export function floatsOf(accessor: Accessor, elementSize: number, place: string): Float32Array {
  if (accessor.getElementSize() !== elementSize)
    throw invalidFile(`${place} should have ${elementSize} numbers in each element`);
  const stored = accessor.getArray() ?? [];
  const values = new Float32Array(stored);
  if (accessor.getNormalized() && accessor.getComponentSize() < 4) {
    const isSigned = accessor.getComponentType() === 5120 || accessor.getComponentType() === 5122;
    const largest = 2 ** (8 * accessor.getComponentSize() - (isSigned ? 1 : 0)) - 1;
    for (let i = 0; i < values.length; i++) values[i] = Math.max(-1, values[i] / largest);
  }
  for (let i = 0; i < values.length; i++) {
    if (!Number.isFinite(values[i]))
      throw invalidFile(`${place} holds ${values[i]} in element ${Math.floor(i / elementSize)}`);
  }
  return values;
}
