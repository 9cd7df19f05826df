import { checkInteger, checkMethod } from '../../base/checks';
import { WeakTable } from '../../base/weak-table';
import { checkCoefficient } from '../bodies/body-definition';
import type { RigidBodyWorld } from '../rigid-body-world';
import { ByteReader, encode, sameBytes } from '../snapshot/bytes';
import type { WorldParticipant } from '../world/participants';
import type { WorldCore } from '../world/world-core';
import { readEnvironment, writeEnvironment } from './environment-codec';
import { type EnvironmentState, StaticEnvironmentMesh } from './static-environment-mesh';

/** A host's source of terrain, which puts and removes cells or colliders around whatever moves. */
export interface CollisionEnvironment {
  /** Runs before each fixed step, after the driver. */
  update(world: RigidBodyWorld): void;
  /** Runs when it is given to a world. */
  attach?(world: RigidBodyWorld): void;
  /** Runs when another takes its place. */
  detach?(world: RigidBodyWorld): void;
}

/** A world's changing terrain: its environment meshes, and its source. */
export class Environment implements WorldParticipant {
  readonly phase = 'terrain';
  source: CollisionEnvironment | null = null;
  /** By serial number, in order. */
  #meshes = new Map<number, StaticEnvironmentMesh>();
  /** So that a restore can open the same object again. */
  readonly #everMade = new WeakTable<number, StaticEnvironmentMesh>();
  #madeCount = 0;
  #saved: Uint8Array | null = null;

  constructor(private readonly core: WorldCore) {
    core.participants.add(this);
  }

  meshes(): StaticEnvironmentMesh[] {
    return [...this.#meshes.values()];
  }

  addMesh(friction: number, restitution: number): StaticEnvironmentMesh {
    const state = {
      friction: checkCoefficient('friction', friction),
      restitution: checkCoefficient('restitution', restitution),
      isWelded: !this.core.native.engine.capabilities.includes('hiddenSeams'),
      weldedId: null,
      needsWelding: false,
      cells: new Map(),
    };
    const mesh = this.#makeMesh(this.#madeCount);
    mesh.state = state;
    this.#meshes.set(this.#madeCount++, mesh);
    this.#saved = null;
    return mesh;
  }

  setSource(source: CollisionEnvironment | null): void {
    const old = this.source;
    this.source = source === null ? null : checkMethod(source, 'environment', 'update');
    if (old === source) return;
    old?.detach?.(this.core.world);
    source?.attach?.(this.core.world);
  }

  synchronize(): void {
    for (const mesh of this.#meshes.values()) mesh.synchronize();
  }

  beforeFixedStep(): void {
    this.source?.update(this.core.world);
    if (!this.core.native.isClosed) this.synchronize();
  }

  save(): Uint8Array {
    this.#saved ??= encode((out) => {
      if (this.#madeCount > 0) out.u32(this.#madeCount);
      for (const [serial, { state }] of this.#meshes) {
        out.u32(serial);
        writeEnvironment(out, state as EnvironmentState);
      }
    });
    return this.#saved;
  }

  /** Reads what `save` gave, and returns what puts it into effect. */
  plan(bytes: Uint8Array): () => void {
    if (sameBytes(bytes, this.save())) return () => {};
    const input = new ByteReader(bytes);
    const madeCount = input.left() > 0 ? input.u32() : 0;
    const states = new Map<number, EnvironmentState>();
    while (input.left() > 0) states.set(checkInteger(input.u32(), 'a mesh', 0, madeCount - 1), readEnvironment(input));
    return () => this.#adopt(states, madeCount);
  }

  #adopt(states: ReadonlyMap<number, EnvironmentState>, madeCount: number): void {
    const old = this.#meshes;
    for (const mesh of old.values()) mesh.state = null;
    this.#meshes = new Map();
    for (const [serial, state] of states) {
      const mesh = old.get(serial) ?? this.#everMade.get(serial)[0] ?? this.#makeMesh(serial);
      mesh.state = state;
      this.#meshes.set(serial, mesh);
    }
    this.#madeCount = madeCount;
    this.#saved = null;
  }

  #makeMesh(serial: number): StaticEnvironmentMesh {
    const mesh = new StaticEnvironmentMesh(this.core, () => {
      if (mesh.state === null) this.#meshes.delete(serial);
      this.#saved = null;
    });
    this.#everMade.add(serial, mesh);
    return mesh;
  }
}
