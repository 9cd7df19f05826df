import { TumbleboneError } from '../../base/errors';
import { readVec3, type Vec3, type Vec3Like } from '../../base/math/vec3';
import { makeCollider, type StaticCollider } from '../bodies/static-collider';
import { MAX_POSITION } from '../limits';
import type { BodyShape } from '../shapes/body-shape';
import type { WorldCore } from '../world/world-core';
import { type CellContents, type CellGeometry, isEmpty, meshOf, readCell, sameCell, shapesOf } from './cell';
import { weld } from './weld';

export interface Cell extends CellGeometry {
  readonly position: Vec3;
  readonly colliderId: number | null;
}

/** All that a snapshot holds of a mesh. It names colliders by id, which a restore keeps. */
export interface EnvironmentState {
  readonly friction: number;
  readonly restitution: number;
  /** Whether one collider stands for all the cells, which then have none of their own. */
  readonly isWelded: boolean;
  weldedId: number | null;
  needsWelding: boolean;
  readonly cells: Map<string, Cell>;
}

export function keyOf({ x, y, z }: Vec3): string {
  return `${x} ${y} ${z}`;
}

function readPosition(position: Vec3Like): Vec3 {
  return readVec3(position, 'position', MAX_POSITION);
}

/** Terrain that changes a cell at a time. Bodies cross the seams between its cells without a bump. */
export class StaticEnvironmentMesh {
  /** @internal Null once it is closed. */
  state: EnvironmentState | null = null;

  /** @internal */
  constructor(
    private readonly core: WorldCore,
    private readonly onChange: () => void,
  ) {}

  /**
   * Sets the cell at a position, which is any point that the caller names it by. Empty contents remove it.
   * Returns false, and wakes nothing, if it already held just that.
   */
  putCell(position: Vec3Like, contents: CellContents): boolean {
    const at = readPosition(position);
    const geometry = readCell(this.core.native.origin.readLocal(at, 'position'), contents);
    if (isEmpty(geometry)) return this.removeCell(at);
    const state = this.#open();
    const old = state.cells.get(keyOf(at));
    const isInPlace = old !== undefined && (state.isWelded || this.#collider(old.colliderId) !== null);
    if (isInPlace && sameCell(old, geometry)) return false;

    const colliderId = this.#replace(old?.colliderId ?? null, state.isWelded ? [] : shapesOf(geometry));
    state.cells.set(keyOf(at), { ...geometry, position: at, colliderId });
    this.#changed(state);
    return true;
  }

  /** Returns false if there is none. */
  removeCell(position: Vec3Like): boolean {
    const key = keyOf(readPosition(position));
    const state = this.#open();
    const cell = state.cells.get(key);
    if (cell === undefined) return false;
    this.#replace(cell.colliderId, []);
    state.cells.delete(key);
    this.#changed(state);
    return true;
  }

  hasCell(position: Vec3Like): boolean {
    const key = keyOf(readPosition(position));
    return this.#open().cells.has(key);
  }

  cellCount(): number {
    return this.#open().cells.size;
  }

  clear(): void {
    for (const { position } of this.#open().cells.values()) this.removeCell(position);
  }

  /** Takes it out of the world. Closing twice is harmless. */
  close(): void {
    if (this.closed()) return;
    this.clear();
    this.synchronize();
    this.state = null;
    this.onChange();
  }

  [Symbol.dispose](): void {
    this.close();
  }

  closed(): boolean {
    return this.state === null || this.core.native.isClosed;
  }

  /** @internal Those that stand for it in the world now. */
  colliders(): StaticCollider[] {
    const { weldedId, cells } = this.#open();
    const ids = [weldedId, ...Array.from(cells.values(), (cell) => cell.colliderId)];
    return ids.flatMap((id) => this.#collider(id) ?? []);
  }

  /** @internal */
  synchronize(): void {
    if (!this.state?.needsWelding) return;
    const state = this.#open();
    state.weldedId = this.#replace(state.weldedId, meshOf(weld([...state.cells.values()])));
    state.needsWelding = false;
    this.onChange();
  }

  #open(): EnvironmentState {
    this.core.native.open();
    if (this.state === null) throw new TumbleboneError('INVALID_STATE', 'The environment mesh is closed');
    return this.state;
  }

  #changed(state: EnvironmentState): void {
    state.needsWelding = state.isWelded;
    this.onChange();
  }

  #collider(id: number | null): StaticCollider | null {
    return id === null ? null : this.core.world.colliderById(id);
  }

  /** Adds before it removes, so that a refusal loses nothing. Returns the new collider's id. */
  #replace(oldId: number | null, shapes: readonly BodyShape[]): number | null {
    const { friction, restitution } = this.#open();
    const old = this.#collider(oldId);
    const collider =
      shapes.length > 0 ? makeCollider(shapes, this.core.native.origin.point, friction, restitution) : null;
    if (collider !== null) this.core.world.add(collider);
    if (old !== null) this.core.world.remove(old);
    return collider?.id() ?? null;
  }
}
