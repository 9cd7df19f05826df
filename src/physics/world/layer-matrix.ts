import { ALL_GROUPS, GROUP_COUNT, type GroupBits, hasGroup, Layer } from '../collision-filter';

function withGroup({ low, high }: GroupBits, group: number, isSet: boolean): GroupBits {
  const change = (bits: number): number => (isSet ? bits | (1 << (group % 32)) : bits & ~(1 << (group % 32))) >>> 0;
  return group < 32 ? { low: change(low), high } : { low, high: change(high) };
}

/** Which layers collide. It never changes, so worlds share the default. */
export class LayerMatrix {
  /** For each layer, those that it collides with. */
  constructor(readonly rows: readonly GroupBits[]) {}

  collide(a: number, b: number): boolean {
    return hasGroup(this.rows[a], b);
  }

  with(a: number, b: number, collide: boolean): LayerMatrix {
    const rows = this.rows.with(a, withGroup(this.rows[a], b, collide));
    return new LayerMatrix(rows.with(b, withGroup(rows[b], a, collide)));
  }
}

function defaultMatrix(): LayerMatrix {
  let matrix = new LayerMatrix(Array.from({ length: GROUP_COUNT }, () => ALL_GROUPS));
  for (let layer = 0; layer < GROUP_COUNT; layer++) matrix = matrix.with(Layer.DEBRIS, layer, layer === Layer.STATIC);
  return matrix.with(Layer.STATIC, Layer.STATIC, false).with(Layer.RAGDOLL, Layer.CHARACTER, false);
}

export const DEFAULT_LAYERS = defaultMatrix();
