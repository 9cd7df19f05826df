/** A mesh's arrays in the forms that glTF insists on, and other formats do not. */
import { range } from '../../../base/lists';
import { clamp } from '../../../base/math/scalar';
import type { SkinWeights, VertexAttribute } from '../../../model/meshes/mesh';

/** Whether glTF has a place for the attribute. */
export function isWritable(name: string, { size }: VertexAttribute): boolean {
  if (name.startsWith('_')) return size <= 4;
  if (/^COLOR_\d+$/.test(name)) return size === 3 || size === 4;
  if (/^TEXCOORD_\d+$/.test(name)) return size === 2;
  return size === { POSITION: 3, NORMAL: 3, TANGENT: 4 }[name];
}

/** Directions get unit length, and colours are held within 0 and 1. */
export function validValues(name: string, { size, values }: VertexAttribute): Float32Array {
  if (name.startsWith('COLOR_')) return values.map((value) => clamp(value, 0, 1));
  if (name !== 'NORMAL' && name !== 'TANGENT') return values;
  const unit = values.slice();
  for (let at = 0; at < unit.length; at += size) {
    const length = Math.hypot(unit[at], unit[at + 1], unit[at + 2]);
    for (let i = 0; i < 3; i++) unit[at + i] = length > 0 ? unit[at + i] / length : Number(i === 1);
  }
  return unit;
}

export function boundsOf(points: Float32Array): { min: number[]; max: number[] } {
  const min = [...points.subarray(0, 3)];
  const max = [...points.subarray(0, 3)];
  for (let i = 3; i < points.length; i++) {
    min[i % 3] = Math.min(min[i % 3], points[i]);
    max[i % 3] = Math.max(max[i % 3], points[i]);
  }
  return { min, max };
}

interface WeightSet {
  readonly joints: Uint16Array;
  readonly weights: Float32Array;
}

/** Sets of four, in which a vertex names no joint twice and has weights that add up to 1. */
export function weightSets({ influences, joints, weights }: SkinWeights): WeightSet[] {
  const count = joints.length / influences;
  const sets = range(Math.ceil(influences / 4)).map(() => ({
    joints: new Uint16Array(4 * count),
    weights: new Float32Array(4 * count),
  }));
  const shares = new Map<number, number>();
  for (let vertex = 0; vertex < count; vertex++) {
    shares.clear();
    let total = 0;
    for (let i = vertex * influences; i < (vertex + 1) * influences; i++) {
      if (!(weights[i] > 0)) continue;
      shares.set(joints[i], (shares.get(joints[i]) ?? 0) + weights[i]);
      total += weights[i];
    }
    if (total === 0) sets[0].weights[4 * vertex] = 1;
    let slot = 0;
    for (const [joint, weight] of shares) {
      sets[slot >> 2].joints[4 * vertex + (slot & 3)] = joint;
      sets[slot >> 2].weights[4 * vertex + (slot & 3)] = weight / total;
      slot++;
    }
  }
  return sets;
}

/** The vertices whose values are not all zero, with those values. */
export function sparseOf({ size, values }: VertexAttribute): { indices: Uint32Array; values: Float32Array } {
  const [indices, kept]: number[][] = [[], []];
  for (let at = 0; at < values.length; at += size) {
    let isZero = true;
    for (let i = at; i < at + size; i++) isZero &&= values[i] === 0;
    if (isZero) continue;
    indices.push(at / size);
    for (let i = at; i < at + size; i++) kept.push(values[i]);
  }
  return { indices: Uint32Array.from(indices), values: Float32Array.from(kept) };
}
