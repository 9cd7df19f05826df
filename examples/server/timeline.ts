import type { GenericRigidBody, RigidBodyWorld, Vec3Like } from 'tumblebone';

export interface Impulse {
  body: GenericRigidBody | null;
  vector: Vec3Like;
}

/** A world's recent past and near future: the impulses of each tick, and the snapshots to replay them from. */
export class Timeline {
  /** By tick, then by slot. They act in order of slot, so their order of arrival makes no difference. */
  readonly #impulses = new Map<number, (Impulse | undefined)[]>();
  /** Of the world as each tick began, before its impulses. */
  readonly #snapshots = new Map<number, Uint8Array>();
  #earliestChange = Infinity;

  constructor(
    private readonly world: RigidBodyWorld,
    private readonly ticksKept: number,
  ) {}

  has(tick: number, slot: number): boolean {
    return this.#impulses.get(tick)?.[slot] !== undefined;
  }

  /** The tick may be up to `ticksKept` in the past. */
  schedule(tick: number, slot: number, impulse: Impulse): void {
    const impulses = this.#impulses.get(tick) ?? [];
    impulses[slot] = impulse;
    this.#impulses.set(tick, impulses);
    this.#earliestChange = Math.min(this.#earliestChange, tick);
  }

  /** Readies the world for its next step. However many inputs came late, they cost one rollback. */
  prepareStep(): void {
    const now = this.world.tick();
    const past = this.#snapshots.get(this.#earliestChange);
    this.#earliestChange = Infinity;
    if (past) this.world.restore(past);
    while (this.world.tick() < now) {
      this.#beginTick();
      this.world.stepTicks(1);
    }
    this.#beginTick();
    this.#snapshots.delete(now - this.ticksKept);
    this.#impulses.delete(now - this.ticksKept);
  }

  #beginTick(): void {
    const tick = this.world.tick();
    this.#snapshots.set(tick, this.world.snapshot());
    for (const impulse of this.#impulses.get(tick) ?? []) {
      if (impulse?.body) this.world.applyImpulse(impulse.body, impulse.vector);
    }
  }
}
