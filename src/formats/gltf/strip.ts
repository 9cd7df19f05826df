/** Cuts a file down to what the decoder has to unpack. */
import type { GLTF } from '@gltf-transform/core';
import {
  compressedRangeOf,
  DRACO_EXTENSION,
  FLOAT,
  type GltfJson,
  invalidFile,
  MESHOPT_EXTENSIONS,
  TYPE_SIZES,
} from './json';
import type { GltfSource } from './source';

const MESHOPT_EXTENSION = MESHOPT_EXTENSIONS[0];
const WANTED_ATTRIBUTE = /^(POSITION|JOINTS_\d+|WEIGHTS_\d+)$/;

/** Null unless the accessor is tightly packed floats, which need no unpacking. */
export function viewPlainFloats({ json, buffers }: GltfSource, index: number): Float32Array | null {
  const {
    bufferView = -1,
    byteOffset = 0,
    componentType,
    count = 0,
    type = '',
    sparse,
  } = json.accessors?.[index] ?? {};
  const view = json.bufferViews?.[bufferView];
  const bytes = view && buffers[view.buffer];
  if (!view || !bytes || componentType !== FLOAT || sparse || view.byteStride || compressedRangeOf(view)) return null;
  const start = bytes.byteOffset + (view.byteOffset ?? 0) + byteOffset;
  return start % 4 === 0 ? new Float32Array(bytes.buffer, start, count * TYPE_SIZES[type]) : null;
}

/** Numbers the items of a list as they are first asked for, so that the rest can be left out. */
export class Selection {
  readonly places = new Map<number, number>();

  pick(index: number): number;
  pick(index: number | undefined): number | undefined;
  pick(index: number | undefined): number | undefined {
    if (index !== undefined && !this.places.has(index)) this.places.set(index, this.places.size);
    return index === undefined ? undefined : this.places.get(index);
  }

  from<T>(list: readonly T[] = []): T[] {
    return [...this.places.keys()].map((index) => list[index]);
  }
}

function keepWanted(attributes: Record<string, number> = {}, map: (value: number) => number): Record<string, number> {
  return Object.fromEntries(
    Object.entries(attributes).flatMap(([name, value]) => (WANTED_ATTRIBUTE.test(name) ? [[name, map(value)]] : [])),
  );
}

function stripPrimitive(
  { attributes, indices, mode, extensions }: GLTF.IMeshPrimitive,
  accessors: Selection,
  views: Selection,
): GLTF.IMeshPrimitive {
  const draco = extensions?.[DRACO_EXTENSION] as { bufferView: number; attributes: Record<string, number> } | undefined;
  return {
    attributes: keepWanted(attributes, (index) => accessors.pick(index)),
    indices: accessors.pick(indices),
    mode,
    extensions: draco && {
      [DRACO_EXTENSION]: {
        bufferView: views.pick(draco.bufferView),
        attributes: keepWanted(draco.attributes, (id) => id),
      },
    },
  };
}

function stripAccessor({ sparse, ...accessor }: GLTF.IAccessor, views: Selection): GLTF.IAccessor {
  const repoint = <T extends { bufferView?: number }>(part: T): T => ({
    ...part,
    bufferView: views.pick(part.bufferView),
  });
  return {
    ...repoint(accessor),
    sparse: sparse && { ...sparse, indices: repoint(sparse.indices), values: repoint(sparse.values) },
  };
}

function stripView(view: GLTF.IBufferView, { buffers }: GltfSource): GLTF.IBufferView {
  const compressed = compressedRangeOf(view);
  const { buffer } = compressed ?? view;
  if (buffers[buffer] === null) throw invalidFile(`buffer ${buffer} has no data`);
  return { ...view, extensions: compressed && { [MESHOPT_EXTENSION]: compressed } };
}

/**
 * A file with only what we read. A missing texture or an odd material then cannot stop a load, and the thousands of
 * accessors in a large set of clips, which the decoder is slow to list, mostly stay out.
 */
export function strip(source: GltfSource, accessors: Selection): GltfJson {
  const { json } = source;
  const views = new Selection();
  const meshes = json.meshes?.map(({ primitives = [] }) => ({
    primitives: primitives.map((each) => stripPrimitive(each, accessors, views)),
  }));
  for (const { inverseBindMatrices } of json.skins ?? []) accessors.pick(inverseBindMatrices);
  for (const { input, output } of json.animations?.flatMap(({ samplers = [] }) => samplers) ?? []) {
    for (const index of [input, output]) if (viewPlainFloats(source, index) === null) accessors.pick(index);
  }
  const keptAccessors = accessors.from(json.accessors).map((accessor) => stripAccessor(accessor, views));
  const bufferViews = views.from(json.bufferViews).map((view) => stripView(view, source));
  const extensionsUsed = [
    ...(bufferViews.some((view) => view.extensions) ? [MESHOPT_EXTENSION] : []),
    ...(meshes?.some((mesh) => mesh.primitives.some((primitive) => primitive.extensions)) ? [DRACO_EXTENSION] : []),
  ];
  const buffers = source.buffers.map((bytes, index) => ({ uri: `buffer${index}`, byteLength: bytes?.length ?? 0 }));
  const extensions = { extensionsUsed, extensionsRequired: extensionsUsed };
  return { asset: { version: '2.0' }, ...extensions, buffers, bufferViews, accessors: keptAccessors, meshes };
}
