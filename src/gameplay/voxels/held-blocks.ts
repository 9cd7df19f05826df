import type { StaticEnvironmentMesh } from '../../physics/environment/static-environment-mesh';
import { MAX_COORDINATE } from '../../physics/limits';
import type { WorldCore } from '../../physics/world-core';
import { AIR, type BlockSource, type Boxes, forEachBlock, readBlock, solidBoxes } from './block-source';
import { type Bounds, contains, newBounds } from './bounds';
import { wakeWithin } from './wake';

interface Block {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  /** How many ranges it is in. */
  holders: number;
  /** Null after a restore, when only the mesh knows. */
  boxes: Boxes | null;
}

/** Blocks are held this far from the origin, so that their boxes are in the world's range. */
const REACH = MAX_COORDINATE - 4;
/** Its cube is an exact double, so a block's coordinates fit in one key. */
const SPAN = 2 * REACH;

/** The whole bounds of the blocks that a world can hold. */
export function holdableRange({ native }: WorldCore): Bounds {
  const origin = native.origin.point.toArray();
  return newBounds().map((_, i) => Math.floor(origin[i % 3]) + (i < 3 ? -REACH : REACH));
}

/**
 * The blocks that one world holds in its mesh: those in any body's range. Which they are, and the order in which they
 * come and go, follows from the ranges alone, so that is all that a snapshot needs.
 */
export class HeldBlocks {
  /** By body id. */
  readonly ranges = new Map<number, Bounds>();
  readonly limits: Bounds;
  /** Whether the source may have changed unseen. */
  isStale = false;
  isRestored = false;
  readonly #blocks = new Map<number, Block>();

  constructor(
    private readonly core: WorldCore,
    readonly mesh: StaticEnvironmentMesh,
  ) {
    this.limits = holdableRange(core);
  }

  /** For ranges whose blocks are in the mesh already. */
  adopt(ranges: ReadonlyMap<number, Bounds>): this {
    for (const [id, range] of ranges) {
      this.ranges.set(id, range);
      forEachBlock(range, (x, y, z) => this.#hold(x, y, z));
    }
    this.isRestored = true;
    return this;
  }

  /** Gives a body a new range. It reads before it changes anything, so a source that throws leaves all as it was. */
  cover(id: number, range: Bounds, source: BlockSource): void {
    const fresh = new Map<number, Boxes>();
    forEachBlock(range, (x, y, z) => {
      const key = this.#keyOf(x, y, z);
      if (!this.#blocks.has(key)) fresh.set(key, readBlock(source, x, y, z));
    });
    if (this.mesh.closed()) return;
    forEachBlock(range, (x, y, z) => {
      const block = this.#hold(x, y, z);
      const boxes = fresh.get(this.#keyOf(x, y, z));
      if (boxes === AIR) block.boxes = AIR;
      else if (boxes !== undefined) this.#put(block, boxes);
    });
    this.release(id);
    this.ranges.set(id, range);
  }

  release(id: number): void {
    const range = this.ranges.get(id);
    if (range === undefined) return;
    this.ranges.delete(id);
    forEachBlock(range, (x, y, z) => {
      const key = this.#keyOf(x, y, z);
      const block = this.#blocks.get(key) as Block;
      if (--block.holders > 0) return;
      this.#blocks.delete(key);
      if (block.boxes !== AIR) this.mesh.removeCell(block);
    });
  }

  /** Reads one block again, if it is held. */
  refreshAt(x: number, y: number, z: number, source: BlockSource): void {
    if (!contains(this.limits, [x, y, z, x + 1, y + 1, z + 1])) return;
    const block = this.#blocks.get(this.#keyOf(x, y, z));
    if (block !== undefined) this.#change(block, readBlock(source, x, y, z));
  }

  refreshAll(source: BlockSource): void {
    let changes: [Block, Boxes][] | undefined;
    for (const block of this.#blocks.values()) {
      const boxes = readBlock(source, block.x, block.y, block.z, block.boxes ?? AIR);
      if (boxes === block.boxes) continue;
      changes ??= [];
      changes.push([block, boxes]);
    }
    this.isStale = this.isRestored = false;
    if (changes === undefined) return;
    // The map's own order would not survive a restore.
    changes.sort(([a], [b]) => a.y - b.y || a.z - b.z || a.x - b.x);
    for (const [block, boxes] of changes) this.#change(block, boxes);
  }

  #keyOf(x: number, y: number, z: number): number {
    const { limits } = this;
    return ((y - limits[1]) * SPAN + (z - limits[2])) * SPAN + (x - limits[0]);
  }

  #hold(x: number, y: number, z: number): Block {
    const key = this.#keyOf(x, y, z);
    const block = this.#blocks.get(key) ?? { x, y, z, holders: 0, boxes: null };
    if (block.holders++ === 0) this.#blocks.set(key, block);
    return block;
  }

  #put(block: Block, boxes: Boxes): boolean {
    const isChanged = this.mesh.putCell(block, solidBoxes(boxes));
    block.boxes = boxes;
    return isChanged;
  }

  #change(block: Block, boxes: Boxes): void {
    if (this.mesh.closed() || !this.#put(block, boxes)) return;
    // A new collider wakes nothing. A welded mesh wakes all that touches it, and a query would weld it for each block.
    if (boxes.length === 0 || this.mesh.state?.isWelded) return;
    const { x, y, z } = block;
    wakeWithin(this.core, [x, y, z, x + 1, y + 1, z + 1]);
  }
}
