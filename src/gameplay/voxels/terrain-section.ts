/** Each world's held blocks, and the `voxels` section of a snapshot. docs/snapshot-format.md gives the format. */
import { checkInteger } from '../../base/checks';
import { type ByteReader, badSnapshot } from '../../physics/snapshot/bytes';
import { addSnapshotSection } from '../../physics/snapshot/sections';
import type { WorldCore } from '../../physics/world/world-core';
import { type Bounds, contains, newBounds, volumeWithin } from '../common/bounds';
import { HeldBlocks, holdableRange } from './held-blocks';

/** In one body's range. */
export const MAX_SCANNED_BLOCKS = 2 ** 18;
/** In all of a world's ranges together, which bounds the work that a snapshot can ask for. */
const MAX_HELD_BLOCKS = 2 ** 23;

interface SavedRange {
  readonly range: Bounds;
  readonly meshIndex: number;
}

const held = new WeakMap<WorldCore, HeldBlocks>();

/** Null if it holds none, or a mesh of theirs has been closed. */
export function heldBy(core: WorldCore): HeldBlocks | null {
  const blocks = held.get(core);
  return blocks?.isWhole() ? blocks : null;
}

export function startHolding(core: WorldCore, friction: number, restitution: number): HeldBlocks {
  held.get(core)?.close();
  const blocks = new HeldBlocks(core, core.world.addEnvironmentMesh(friction, restitution));
  held.set(core, blocks);
  return blocks;
}

function readRanges(input: ByteReader, limits: Bounds): Map<number, SavedRange> {
  const ranges = new Map<number, SavedRange>();
  let total = 0;
  while (input.left() > 0) {
    const id = input.id();
    const range = newBounds().map((_, i) => limits[i % 3] + input.u32());
    const isInOrder = range[0] < range[3] && range[1] < range[4] && range[2] < range[5];
    if (ranges.has(id) || !isInOrder || !contains(limits, range)) throw badSnapshot('a range of blocks is wrong');
    total += checkInteger(volumeWithin(range), 'a range of blocks', 1, MAX_SCANNED_BLOCKS);
    if (total > MAX_HELD_BLOCKS) throw badSnapshot('it holds too many blocks');
    ranges.set(id, { range, meshIndex: input.u32() });
  }
  return ranges;
}

addSnapshotSection({
  name: 'voxels',
  isHashed: true,
  write(core, out) {
    const blocks = heldBy(core);
    if (blocks === null) return;
    const meshes = core.environment().meshes();
    const indices = new Map(meshes.map((mesh, index) => [mesh, index]));
    out.u32(indices.get(blocks.mesh) as number);
    for (const [id, range] of blocks.ranges) {
      out.id(id);
      for (let i = 0; i < 6; i++) out.u32(range[i] - blocks.limits[i % 3]);
      out.u32(indices.get(blocks.meshOf(range)) as number);
    }
  },
  read(core, input) {
    if (input.left() === 0) return () => held.delete(core);
    const meshIndex = input.u32();
    const ranges = readRanges(input, holdableRange(core));
    return () => {
      // Sections settle in order of name, so the environment has its meshes by now.
      const meshes = core.environment().meshes();
      held.delete(core);
      if ([{ meshIndex }, ...ranges.values()].some((each) => each.meshIndex >= meshes.length)) return;
      const blocks = new HeldBlocks(core, meshes[meshIndex]);
      for (const [id, saved] of ranges) blocks.adopt(id, saved.range, meshes[saved.meshIndex]);
      held.set(core, blocks);
    };
  },
});
