/** Hulls, meshes and height fields are saved once each, and bodies name them by the hash of their bytes. */
import { requireAddon } from '../../../binding/load';
import type { GenericRigidBody } from '../generic-rigid-body';
import type { AnyShape } from '../shapes/body-shape';
import { Hull } from '../shapes/hulls';
import { HeightField, TriangleMesh } from '../shapes/meshes';
import { ByteReader, badSnapshot, bytesOf, encode, readWhole } from './bytes';
import { sizeOf } from './container';

export type BulkyShape = Hull | TriangleMesh | HeightField;

interface Encoding {
  readonly hash: bigint;
  /** The size of the rest comes first. Long lists are views of the shape's own. */
  readonly parts: readonly Uint8Array[];
}

const TYPES = ['hull', 'mesh', 'heightField'] as const;
const encodings = new WeakMap<BulkyShape, Encoding>();

export function isBulky(shape: AnyShape): shape is BulkyShape {
  return shape.type === 'hull' || shape.type === 'mesh' || shape.type === 'heightField';
}

function listsOf(shape: BulkyShape): ArrayBufferView[] {
  if (shape.type === 'mesh') return [shape.vertices, shape.indices];
  return [shape.type === 'hull' ? shape.points : shape.heights];
}

function headOf(shape: BulkyShape): Uint8Array {
  return encode((out) => {
    out.choice(TYPES, shape.type);
    if (shape.type === 'heightField') {
      out.u32(shape.samplesX);
      out.u32(shape.samplesZ);
      out.f64(shape.cellSize);
      out.vector(shape.origin);
    } else {
      for (const list of listsOf(shape)) out.u32(list.byteLength / 12);
    }
  });
}

function encodingOf(shape: BulkyShape): Encoding {
  let encoding = encodings.get(shape);
  if (encoding === undefined) {
    const parts = [headOf(shape).slice(), ...listsOf(shape).map(bytesOf)];
    const size = encode((out) => out.u32(sizeOf(parts))).slice();
    encoding = { hash: requireAddon().hash(bytesOf(Buffer.concat(parts))), parts: [size, ...parts] };
    encodings.set(shape, encoding);
  }
  return encoding;
}

export function hashOf(shape: BulkyShape): bigint {
  return encodingOf(shape).hash;
}

/** In the order in which they are first used. */
export function bulkyShapesOf(bodies: readonly GenericRigidBody[]): BulkyShape[] {
  const found = new Set<BulkyShape>();
  for (const { definition } of bodies) {
    for (const shape of definition.shapes) if (isBulky(shape)) found.add(shape);
    for (const { shape } of definition.trims) if (isBulky(shape)) found.add(shape);
  }
  return [...found];
}

export function encodeBulkyShapes(shapes: readonly BulkyShape[]): Uint8Array[] {
  return [...new Map(shapes.map(encodingOf).map(({ hash, parts }) => [hash, parts])).values()].flat();
}

function decodeShape(input: ByteReader): BulkyShape {
  // The copy is aligned, as a typed array must be.
  const words = (count: number): ArrayBufferLike => input.bytes(4 * count).slice().buffer;
  const type = input.choice(TYPES);
  if (type === 'hull') return new Hull(new Float32Array(words(3 * input.u32())));
  const [first, second] = [input.u32(), input.u32()];
  if (type === 'mesh') return new TriangleMesh(new Float32Array(words(3 * first)), new Uint32Array(words(3 * second)));
  const [cellSize, origin] = [input.f64(), input.vector()];
  return new HeightField(new Float32Array(words(first * second)), first, second, cellSize, origin);
}

/** Finds shapes by their hash: among those at hand, and else in a snapshot. Does no work until it is asked. */
export class ShapeLibrary {
  #entries: Map<bigint, BulkyShape | Uint8Array> | undefined;

  constructor(
    private readonly section: Uint8Array,
    private readonly atHand: () => BulkyShape[],
  ) {}

  find(hash: bigint): BulkyShape {
    this.#entries ??= this.#index();
    const entry = this.#entries.get(hash);
    if (entry === undefined) {
      throw badSnapshot('it was taken without its meshes, and one is not in this world; pass it in options.shapes');
    }
    const shape = 'type' in entry ? entry : readWhole(entry, decodeShape);
    this.#entries.set(hash, shape);
    return shape;
  }

  #index(): Map<bigint, BulkyShape | Uint8Array> {
    const entries = new Map<bigint, BulkyShape | Uint8Array>();
    for (const input = new ByteReader(this.section); input.left() > 0; ) {
      const bytes = input.sized();
      entries.set(requireAddon().hash(bytes), bytes);
    }
    for (const shape of this.atHand()) entries.set(hashOf(shape), shape);
    return entries;
  }
}
