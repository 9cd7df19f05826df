/**
 * Checks what the decoder takes on trust: that indices point at something, and that no count reaches past its data.
 * So a fault is reported with its place, and nothing is allocated on a file's word alone.
 */
import type { GLTF } from '@gltf-transform/core';
import { TumbleboneError } from '../../base/errors';
import { quote } from '../../base/text';
import {
  type ByteRange,
  compressedRangeOf,
  DRACO_EXTENSION,
  type GltfJson,
  invalidFile,
  MESHOPT_EXTENSIONS,
  TYPE_SIZES,
} from './json';

const MAX_NODES = 100_000;
const MAX_DECODED_BYTES = 2 ** 30;

const LISTS = [
  'accessors',
  'animations',
  'buffers',
  'bufferViews',
  'images',
  'meshes',
  'nodes',
  'scenes',
  'skins',
] as const;
type ListName = (typeof LISTS)[number];

const COMPONENT_SIZES: Readonly<Record<number, number>> = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 };

const DECODED_EXTENSIONS = [DRACO_EXTENSION, ...MESHOPT_EXTENSIONS, 'KHR_mesh_quantization'];
/** These change how a model looks, never where its vertices or bones are. */
const HARMLESS_EXTENSIONS = /^(VRM$|VRMC_|[A-Z\d]+_(materials|texture|lights|techniques|xmp)(_|$))/;

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

function listAt<T>(value: T[] | undefined, place: string): T[] {
  if (value === undefined || Array.isArray(value)) return value ?? [];
  throw invalidFile(`${place} is not a list`);
}

function checkIndex(json: GltfJson, list: ListName, index: unknown, place: string): void {
  if (isCount(index) && index < (json[list]?.length ?? 0)) return;
  throw invalidFile(`${place} is ${JSON.stringify(index)?.slice(0, 40) ?? 'missing'}, which is not one of its ${list}`);
}

function checkOptionalIndex(json: GltfJson, list: ListName, index: unknown, place: string): void {
  if (index !== undefined) checkIndex(json, list, index, place);
}

function checkLists(json: GltfJson): void {
  for (const name of LISTS) {
    const index = listAt<unknown>(json[name], name).findIndex((item) => typeof item !== 'object' || item === null);
    if (index >= 0) throw invalidFile(`${name}[${index}] is not an object`);
  }
  if ((json.nodes?.length ?? 0) > MAX_NODES) {
    throw new TumbleboneError('LIMIT_EXCEEDED', `it has more than the limit of ${MAX_NODES} nodes`);
  }
  for (const name of listAt(json.extensionsRequired, 'extensionsRequired').map(String)) {
    if (DECODED_EXTENSIONS.includes(name) || HARMLESS_EXTENSIONS.test(name)) continue;
    throw new TumbleboneError('UNSUPPORTED_FILE', `it requires the extension ${quote(name)}; export it without that`);
  }
}

function checkRange(json: GltfJson, { buffer, byteOffset = 0, byteLength }: ByteRange, place: string): void {
  checkIndex(json, 'buffers', buffer, `${place}.buffer`);
  const room = json.buffers?.[buffer].byteLength;
  if (isCount(byteOffset) && isCount(byteLength) && isCount(room) && byteOffset + byteLength <= room) return;
  throw invalidFile(`${place} reaches past the end of buffer ${buffer}`);
}

/** Returns the bytes that decompressing it will take. */
function checkView(json: GltfJson, view: GLTF.IBufferView, place: string): number {
  checkRange(json, view, place);
  const compressed: (ByteRange & { count?: number; byteStride?: number }) | undefined = compressedRangeOf(view);
  if (compressed === undefined) return 0;
  checkRange(json, compressed, `${place}'s compressed data`);
  if (isCount(compressed.count) && isCount(compressed.byteStride)) return compressed.count * compressed.byteStride;
  throw invalidFile(`${place}'s compressed data has no count or stride`);
}

function checkElements(
  json: GltfJson,
  at: { bufferView?: number; byteOffset?: number },
  count: unknown,
  size: number,
  place: string,
): void {
  const { bufferView = -1, byteOffset = 0 } = at;
  checkIndex(json, 'bufferViews', bufferView, `${place}.bufferView`);
  const { byteLength = 0, byteStride = size } = json.bufferViews?.[bufferView] ?? {};
  if (isCount(count) && isCount(byteOffset) && byteOffset + (count - 1) * byteStride + size <= byteLength) return;
  throw invalidFile(`${place} reaches past the end of buffer view ${bufferView}`);
}

/** Returns its size in bytes. */
function checkAccessor(json: GltfJson, accessor: GLTF.IAccessor, place: string): number {
  const { count, sparse } = accessor;
  const size = COMPONENT_SIZES[accessor.componentType] * TYPE_SIZES[accessor.type];
  if (!(size > 0 && isCount(count))) throw invalidFile(`${place} has no valid type, component type or count`);
  if (accessor.bufferView !== undefined) checkElements(json, accessor, count, size, place);
  if (sparse !== undefined) {
    checkElements(
      json,
      sparse.indices,
      sparse.count,
      COMPONENT_SIZES[sparse.indices.componentType],
      `${place}.sparse.indices`,
    );
    checkElements(json, sparse.values, sparse.count, size, `${place}.sparse.values`);
  }
  return count * size;
}

function checkData(json: GltfJson): void {
  let bytes = 0;
  for (const [i, view] of (json.bufferViews ?? []).entries()) bytes += checkView(json, view, `bufferViews[${i}]`);
  for (const [i, accessor] of (json.accessors ?? []).entries())
    bytes += checkAccessor(json, accessor, `accessors[${i}]`);
  if (bytes > MAX_DECODED_BYTES)
    throw new TumbleboneError('LIMIT_EXCEEDED', 'its data would unpack to more than the limit of 1 GiB');
}

function checkHierarchy(json: GltfJson): void {
  const checkNodes = (nodes: number[] | undefined, place: string): void => {
    for (const [i, node] of listAt(nodes, place).entries()) checkIndex(json, 'nodes', node, `${place}[${i}]`);
  };
  const hasParent = new Set<number>();
  for (const [i, node] of (json.nodes ?? []).entries()) {
    checkOptionalIndex(json, 'meshes', node.mesh, `nodes[${i}].mesh`);
    checkOptionalIndex(json, 'skins', node.skin, `nodes[${i}].skin`);
    checkNodes(node.children, `nodes[${i}].children`);
    for (const child of node.children ?? []) {
      if (hasParent.has(child)) throw invalidFile(`nodes[${child}] has two parents`);
      hasParent.add(child);
    }
  }
  checkOptionalIndex(json, 'scenes', json.scene, 'scene');
  for (const [i, scene] of (json.scenes ?? []).entries()) checkNodes(scene.nodes, `scenes[${i}].nodes`);
  for (const [i, skin] of (json.skins ?? []).entries()) {
    checkNodes(skin.joints, `skins[${i}].joints`);
    checkOptionalIndex(json, 'accessors', skin.inverseBindMatrices, `skins[${i}].inverseBindMatrices`);
  }
}

function checkMeshes(json: GltfJson): void {
  for (const [m, mesh] of (json.meshes ?? []).entries()) {
    for (const [p, { attributes = {}, indices }] of listAt(mesh.primitives, `meshes[${m}].primitives`).entries()) {
      const place = `meshes[${m}].primitives[${p}]`;
      checkOptionalIndex(json, 'accessors', indices, `${place}.indices`);
      for (const [name, index] of Object.entries(attributes))
        checkIndex(json, 'accessors', index, `${place}'s ${quote(name)}`);
    }
  }
}

function checkAnimations(json: GltfJson): void {
  for (const [a, animation] of (json.animations ?? []).entries()) {
    const samplers = listAt(animation.samplers, `animations[${a}].samplers`);
    for (const [s, { input, output }] of samplers.entries()) {
      checkIndex(json, 'accessors', input, `animations[${a}].samplers[${s}].input`);
      checkIndex(json, 'accessors', output, `animations[${a}].samplers[${s}].output`);
    }
    for (const [c, { sampler, target }] of listAt(animation.channels, `animations[${a}].channels`).entries()) {
      const place = `animations[${a}].channels[${c}]`;
      if (!isCount(sampler) || sampler >= samplers.length || !target)
        throw invalidFile(`${place} lacks a sampler or a target`);
      checkOptionalIndex(json, 'nodes', target.node, `${place}.target.node`);
    }
  }
}

export function checkStructure(json: GltfJson): void {
  checkLists(json);
  checkData(json);
  checkHierarchy(json);
  checkMeshes(json);
  checkAnimations(json);
}
