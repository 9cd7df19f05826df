import { Vec3 } from '../../base/math/vec3';
import { newBounds } from '../common/bounds';
import { type BlockSource, blocksAround, forEachBlock, readBlock, solidBoxes } from './block-source';

export interface BlockHit {
  /** The block's least corner. */
  readonly block: Vec3;
  readonly point: Vec3;
  readonly normal: Vec3;
  readonly distance: number;
}

/** Where a ray enters a box; null if it misses, or starts inside. */
function entry(
  from: readonly number[],
  along: readonly number[],
  box: readonly number[],
): { distance: number; axis: number } | null {
  let distance = -Infinity;
  let exit = Infinity;
  let axis = 0;
  for (let i = 0; i < 3; i++) {
    if (along[i] === 0) {
      if (from[i] < box[i] || from[i] > box[i + 3]) return null;
      continue;
    }
    const a = (box[i] - from[i]) / along[i];
    const b = (box[i + 3] - from[i]) / along[i];
    if (Math.min(a, b) > distance) [distance, axis] = [Math.min(a, b), i];
    exit = Math.min(exit, Math.max(a, b));
  }
  return distance >= 0 && distance <= exit ? { distance, axis } : null;
}

/** Looks at the blocks around one metre of the ray after another, since a box may stand out of its block. */
export function castAtBlocks(source: BlockSource, origin: Vec3, direction: Vec3, reach: number): BlockHit | null {
  const from = origin.toArray();
  const along = direction.toArray();
  const stretch = newBounds();
  let nearest = null as BlockHit | null;
  const tryBlock = (x: number, y: number, z: number): void => {
    for (const box of solidBoxes(readBlock(source, x, y, z))) {
      const hit = entry([from[0] - x, from[1] - y, from[2] - z], along, box);
      if (hit === null || hit.distance > reach || hit.distance >= (nearest?.distance ?? Infinity)) continue;
      const { distance, axis } = hit;
      const normal = Vec3.fromArray([0, 0, 0].with(axis, -Math.sign(along[axis])));
      nearest = { block: new Vec3(x, y, z), point: origin.addScaled(direction, distance), normal, distance };
    }
  };
  for (let start = 0; start <= (nearest?.distance ?? reach); start++) {
    for (let i = 0; i < 3; i++) {
      const a = from[i] + start * along[i];
      const b = from[i] + Math.min(start + 1, reach) * along[i];
      stretch[i] = Math.min(a, b);
      stretch[i + 3] = Math.max(a, b);
    }
    forEachBlock(blocksAround(stretch, stretch), tryBlock);
  }
  return nearest;
}
