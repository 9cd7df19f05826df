import { best, getOrAdd, sum } from '../../base/lists';
import type { EnvironmentState, StaticEnvironmentMesh } from '../../physics/environment/static-environment-mesh';
import { MAX_COORDINATE } from '../../physics/limits';
import type { WorldCore } from '../../physics/world/world-core';
import { type Bounds, contains, newBounds, volumeWithin } from '../common/bounds';
import { wakeWithin } from '../common/wake';
import { AIR, type BlockSource, type Boxes, forEachBlock, readBlock } from './block-source';
import { type Block, Patch } from './patch';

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
 * The blocks that one world holds: those in any body's range. Which they are, and the order in which they
 * come and go, follows from the ranges alone, so that is all that a snapshot needs.
 */
export class HeldBlocks {
  /** By the id of a body, or the key of a sheet. */
  readonly ranges = new Map<number, Bounds>();
  readonly limits: Bounds;
  readonly isWelded: boolean;
  /** Whether the source may have changed unseen. */
  isStale = false;
  isRestored = false;
  readonly #blocks = new Map<number, Block>();
  /** It has every block, unless meshes are welded. */
  readonly #first: Patch;
  readonly #others = new Map<StaticEnvironmentMesh, Patch>();

  constructor(
    readonly core: WorldCore,
    readonly mesh: StaticEnvironmentMesh,
  ) {
    this.limits = holdableRange(core);
    this.isWelded = (mesh.state as EnvironmentState).isWelded;
    this.#first = new Patch(mesh);
  }

  meshes(): StaticEnvironmentMesh[] {
    return [this.mesh, ...this.#others.keys()];
  }

  meshOf(range: Bounds): StaticEnvironmentMesh {
    return this.#patchOf(range).mesh;
  }

  /** Callers can reach the meshes, and close one. */
  isWhole(): boolean {
    for (const mesh of this.#others.keys()) if (mesh.closed()) return false;
    return !this.mesh.closed();
  }

  solidCount(): number {
    return sum(this.meshes().map((mesh) => mesh.cellCount()));
  }

  close(): void {
    for (const mesh of this.meshes()) mesh.close();
  }

  /** For a restored range, whose blocks are in that mesh already. */
  adopt(id: number, range: Bounds, mesh: StaticEnvironmentMesh): void {
    const patch = mesh === this.mesh ? this.#first : this.#patchWith(mesh);
    this.ranges.set(id, range);
    forEachBlock(range, (x, y, z) => this.#hold(x, y, z, patch));
    this.isRestored = true;
    // To change its patch, a block must have been read.
    this.isStale = this.isWelded;
  }

  /** Gives a body a new range. It reads before it changes anything, so a source that throws leaves all as it was. */
  cover(id: number, range: Bounds, source: BlockSource): void {
    const fresh = new Map<number, Boxes>();
    forEachBlock(range, (x, y, z) => {
      const key = this.#keyOf(x, y, z);
      if (!this.#blocks.has(key)) fresh.set(key, readBlock(source, x, y, z));
    });
    if (this.mesh.closed()) return;
    const patch = this.isWelded ? this.#joinPatches(range, this.ranges.get(id)) : this.#first;
    forEachBlock(range, (x, y, z) => {
      const block = this.#hold(x, y, z, patch);
      const boxes = fresh.get(this.#keyOf(x, y, z));
      if (boxes === undefined) this.#move(block, patch);
      else if (boxes === AIR) block.boxes = AIR;
      else patch.put(block, boxes);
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
      block.patch.drop(block);
      this.#closeIfEmpty(block.patch);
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

  #patchOf(range: Bounds): Patch {
    return (this.#blocks.get(this.#keyOf(range[0], range[1], range[2])) as Block).patch;
  }

  #hold(x: number, y: number, z: number, patch: Patch): Block {
    const key = this.#keyOf(x, y, z);
    const block = this.#blocks.get(key) ?? { x, y, z, holders: 0, boxes: null, patch };
    if (block.holders++ > 0) return block;
    this.#blocks.set(key, block);
    patch.blocks.add(block);
    return block;
  }

  /** The patch for a body's new range: that of all the others' ranges that it meets, or one to itself. */
  #joinPatches(range: Bounds, old: Bounds | undefined): Patch {
    const met = new Set<Patch>();
    forEachBlock(range, (x, y, z) => {
      const block = this.#blocks.get(this.#keyOf(x, y, z));
      const isOwn = old !== undefined && contains(old, [x, y, z, x + 1, y + 1, z + 1]);
      if (block !== undefined && block.holders > Number(isOwn)) met.add(block.patch);
    });
    const largest = best(met, (patch) => patch.blocks.size);
    if (largest !== null) {
      for (const patch of met) if (patch !== largest) for (const block of patch.blocks) this.#move(block, largest);
      return largest;
    }
    if (old !== undefined && this.#patchOf(old).blocks.size === volumeWithin(old)) return this.#patchOf(old);
    const { friction, restitution } = this.mesh.state as EnvironmentState;
    return this.#patchWith(this.core.world.addEnvironmentMesh(friction, restitution));
  }

  #patchWith(mesh: StaticEnvironmentMesh): Patch {
    return getOrAdd(this.#others, mesh, () => new Patch(mesh));
  }

  #move(block: Block, to: Patch): void {
    const from = block.patch;
    to.take(block);
    this.#closeIfEmpty(from);
  }

  #closeIfEmpty(patch: Patch): void {
    if (patch.blocks.size === 0 && this.#others.delete(patch.mesh)) patch.mesh.close();
  }

  #change(block: Block, boxes: Boxes): void {
    if (this.mesh.closed() || !block.patch.put(block, boxes)) return;
    // A new collider wakes nothing. A welded mesh wakes all that touches it, and a query would weld it for each block.
    if (boxes.length === 0 || this.isWelded) return;
    const { x, y, z } = block;
    wakeWithin(this.core, [x, y, z, x + 1, y + 1, z + 1]);
  }
}
