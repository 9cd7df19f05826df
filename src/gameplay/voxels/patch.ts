import type { StaticEnvironmentMesh } from '../../physics/environment/static-environment-mesh';
import { AIR, type Boxes, solidBoxes } from './block-source';

export interface Block {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  /** How many ranges it is in. */
  holders: number;
  /** Null after a restore, when only the mesh knows. */
  boxes: Boxes | null;
  patch: Patch;
}

/**
 * Held blocks that share a mesh. A welded mesh is made anew for any change, and wakes all that lies on it, so there
 * bodies share a patch only where their ranges have met.
 */
export class Patch {
  readonly blocks = new Set<Block>();

  constructor(readonly mesh: StaticEnvironmentMesh) {}

  /** Returns whether the mesh has changed. */
  put(block: Block, boxes: Boxes): boolean {
    const isChanged = this.mesh.putCell(block, solidBoxes(boxes));
    block.boxes = boxes;
    return isChanged;
  }

  drop(block: Block): void {
    this.blocks.delete(block);
    if (block.boxes !== AIR) this.mesh.removeCell(block);
  }

  /** From its own patch, which it may leave empty. */
  take(block: Block): void {
    if (block.patch === this) return;
    block.patch.drop(block);
    block.patch = this;
    this.blocks.add(block);
    if (block.boxes !== null && block.boxes !== AIR) this.put(block, block.boxes);
  }
}
