/**
 * Checks what the readers take on trust: that indices point at something, and that no count reaches past its data.
 * So a fault is reported with its place, and nothing is allocated on a file's word alone.
 */
import type { GLTF } from '@gltf-transform/core';
import { TumbleboneError } from '../../base/errors';
import { isJsonObject } from '../../base/json/lenient-json';
import { checkCount, isSaneNumber } from '../../base/limits';
import { quote } from '../../base/text';
import { invalidFile, unsupportedFile } from '../file-errors';
import { checkReuse } from './check-reuse';
import {
  type ByteRange,
  COMPONENT_ARRAYS,
  compressedRangeOf,
  DRACO_EXTENSION,
  type GltfJson,
  MESHOPT_EXTENSIONS,
  namedAccessors,
  TYPE_SIZES,
} from './json';
import { textOf } from './loose';

const MAX_NODES = 100_000;
const MAX_DECODED_BYTES = 2 ** 30;
const LAST_MODE = 6;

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

const DECODED_EXTENSIONS = [DRACO_EXTENSION, ...MESHOPT_EXTENSIONS, 'KHR_mesh_quantization'];
/** These change how a model looks, never where its vertices or bones are. */
const HARMLESS_EXTENSIONS = /^(VRM$|VRMC_|[A-Z\d]+_(materials|texture|lights|techniques|xmp)(_|$))/;

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

/** NaN for a type that glTF does not have. */
function bytesOf(componentType: number): number {
  return COMPONENT_ARRAYS[Number(textOf(componentType))]?.BYTES_PER_ELEMENT ?? Number.NaN;
}

function listAt<T>(value: T[] | undefined, place: string): T[] {
  if (value === undefined || Array.isArray(value)) return value ?? [];
  throw invalidFile(`${place} is not a list`);
}

function checkIsObject(value: unknown, place: string): void {
  if (!isJsonObject(value)) throw invalidFile(`${place} is not an object`);
}

function objectsAt<T>(value: T[] | undefined, place: string): T[] {
  const list = listAt(value, place);
  const index = list.findIndex((item) => !isJsonObject(item));
  if (index >= 0) checkIsObject(list[index], `${place}[${index}]`);
  return list;
}

function checkIndex(json: GltfJson, list: ListName, index: unknown, place: string): void {
  if (isCount(index) && index < (json[list]?.length ?? 0)) return;
  throw invalidFile(`${place} is ${JSON.stringify(index)?.slice(0, 40) ?? 'missing'}, which is not one of its ${list}`);
}

function checkOptionalIndex(json: GltfJson, list: ListName, index: unknown, place: string): void {
  if (index !== undefined) checkIndex(json, list, index, place);
}

function checkLists(json: GltfJson): void {
  for (const name of LISTS) objectsAt<object>(json[name], name);
  checkCount(json.nodes?.length ?? 0, MAX_NODES, 'nodes');
  for (const [i, { byteLength }] of (json.buffers ?? []).entries()) {
    if (!isCount(byteLength)) throw invalidFile(`buffers[${i}].byteLength is not a count of bytes`);
  }
  for (const list of ['buffers', 'images'] as const) {
    for (const [i, { uri = '' }] of (json[list] ?? []).entries()) {
      if (typeof uri !== 'string') throw invalidFile(`${list}[${i}].uri is not text`);
    }
  }
  for (const name of listAt(json.extensionsRequired, 'extensionsRequired').map(textOf)) {
    if (DECODED_EXTENSIONS.includes(name) || HARMLESS_EXTENSIONS.test(name)) continue;
    throw unsupportedFile(`it requires the extension ${quote(name)}; export it without that`);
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
  if (!isCount(view.byteStride ?? 0)) throw invalidFile(`${place}.byteStride is not a count of bytes`);
  const compressed = compressedRangeOf(view);
  if (compressed === undefined) return 0;
  checkIsObject(compressed, `${place}'s compressed data`);
  checkRange(json, compressed, `${place}'s compressed data`);
  const { count, byteStride } = compressed;
  if (isCount(count) && isCount(byteStride) && count * byteStride >= view.byteLength) return count * byteStride;
  throw invalidFile(`${place}'s compressed data has no count and stride that would fill it`);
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
  const { byteLength = 0, byteStride } = json.bufferViews?.[bufferView] ?? {};
  const stride = byteStride || size;
  if (isCount(count) && isCount(byteOffset) && byteOffset + (count - 1) * stride + size <= byteLength) return;
  throw invalidFile(`${place} reaches past the end of buffer view ${bufferView}`);
}

/** Returns its size in bytes. */
function checkAccessor(json: GltfJson, accessor: GLTF.IAccessor, place: string): number {
  const { count, sparse } = accessor;
  const size = bytesOf(accessor.componentType) * TYPE_SIZES[textOf(accessor.type)];
  if (!(size > 0 && isCount(count))) throw invalidFile(`${place} has no valid type, component type or count`);
  if (accessor.bufferView !== undefined) checkElements(json, accessor, count, size, place);
  if (sparse !== undefined) {
    for (const part of ['indices', 'values'] as const) checkIsObject(sparse?.[part], `${place}.sparse.${part}`);
    checkElements(json, sparse.indices, sparse.count, bytesOf(sparse.indices.componentType), `${place}.sparse.indices`);
    checkElements(json, sparse.values, sparse.count, size, `${place}.sparse.values`);
  }
  return count * size;
}

function checkData(json: GltfJson): void {
  let bytes = 0;
  for (const [i, view] of (json.bufferViews ?? []).entries()) bytes += checkView(json, view, `bufferViews[${i}]`);
  for (const [i, accessor] of (json.accessors ?? []).entries()) {
    bytes += checkAccessor(json, accessor, `accessors[${i}]`);
  }
  if (bytes > MAX_DECODED_BYTES) {
    throw new TumbleboneError('LIMIT_EXCEEDED', 'its data would unpack to more than the limit of 1 GiB');
  }
}

function checkHierarchy(json: GltfJson): void {
  const checkNodes = (nodes: number[] | undefined, place: string): void => {
    for (const [i, node] of listAt(nodes, place).entries()) checkIndex(json, 'nodes', node, `${place}[${i}]`);
  };
  const hasParent = new Set<number>();
  for (const [i, node] of (json.nodes ?? []).entries()) {
    checkOptionalIndex(json, 'meshes', node.mesh, `nodes[${i}].mesh`);
    checkOptionalIndex(json, 'skins', node.skin, `nodes[${i}].skin`);
    checkWeights(node.weights, `nodes[${i}].weights`);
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

function checkWeights(weights: number[] | undefined, place: string): void {
  if (!listAt(weights, place).every(isSaneNumber)) throw invalidFile(`${place} is not a list of numbers`);
}

function checkPrimitive(json: GltfJson, primitive: GLTF.IMeshPrimitive, place: string): void {
  const checkAttributes = (attributes: Record<string, number> | undefined, at: string): void => {
    for (const [name, index] of namedAccessors(attributes)) {
      checkIndex(json, 'accessors', index, `${at}'s ${quote(name)}`);
    }
  };
  const { attributes, indices, mode = 0, targets } = primitive;
  if (!isCount(mode) || mode > LAST_MODE) throw invalidFile(`${place}.mode is not from 0 to ${LAST_MODE}`);
  checkOptionalIndex(json, 'accessors', indices, `${place}.indices`);
  checkAttributes(attributes, place);
  for (const [t, target] of listAt(targets, `${place}.targets`).entries()) {
    checkAttributes(target, `${place}.targets[${t}]`);
  }
}

function checkMeshes(json: GltfJson): void {
  for (const [m, mesh] of (json.meshes ?? []).entries()) {
    checkWeights(mesh.weights, `meshes[${m}].weights`);
    for (const [p, primitive] of objectsAt(mesh.primitives, `meshes[${m}].primitives`).entries()) {
      checkPrimitive(json, primitive, `meshes[${m}].primitives[${p}]`);
    }
  }
}

function checkAnimations(json: GltfJson): void {
  for (const [a, animation] of (json.animations ?? []).entries()) {
    const samplers = objectsAt(animation.samplers, `animations[${a}].samplers`);
    for (const [s, { input, output }] of samplers.entries()) {
      checkIndex(json, 'accessors', input, `animations[${a}].samplers[${s}].input`);
      checkIndex(json, 'accessors', output, `animations[${a}].samplers[${s}].output`);
    }
    for (const [c, { sampler, target }] of objectsAt(animation.channels, `animations[${a}].channels`).entries()) {
      const place = `animations[${a}].channels[${c}]`;
      if (!isCount(sampler) || sampler >= samplers.length || !target) {
        throw invalidFile(`${place} lacks a sampler or a target`);
      }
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
  checkReuse(json);
}
