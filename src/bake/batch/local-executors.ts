import { encodeProfile } from '../../formats/profile/write-profile';
import { bakeLot } from './bake-lot';
import type { Executor } from './executor';
import type { Lot, LotResult } from './lot';
import { type ModelSpec, type PreparedModel, PreparedModelCache } from './prepared-model';
import { ThreadPool } from './thread-pool';

export class InlineExecutor implements Executor {
  readonly #models = new PreparedModelCache();
  readonly #closing = new AbortController();

  capacity(): number {
    return 1;
  }

  threads(): number {
    return 1;
  }

  expect(prepared: PreparedModel): void {
    this.#models.keep(prepared);
  }

  async waitUntilReady(): Promise<void> {}

  async bake(lot: Lot): Promise<LotResult> {
    return bakeLot(await this.#models.open(lot.spec), lot, this.#closing.signal);
  }

  async close(): Promise<void> {
    this.#closing.abort();
  }
}

/** Its threads start at the first waitUntilReady, so a job with nothing left to do starts none. */
export class ThreadExecutor implements Executor {
  #pool: ThreadPool | undefined;
  #rigged: { readonly spec: ModelSpec; readonly rig: string } | undefined;

  constructor(private readonly size: number) {}

  capacity(): number {
    return 2 * this.size;
  }

  threads(): number {
    return this.#pool === undefined ? 1 : this.size;
  }

  expect({ spec, maker }: PreparedModel): void {
    this.#rigged = spec.source.profile === undefined ? { spec, rig: encodeProfile(maker.profile) } : undefined;
  }

  async waitUntilReady(): Promise<void> {
    this.#start();
  }

  bake(lot: Lot): Promise<LotResult> {
    return this.#start().run('bake', { ...lot, rig: lot.spec === this.#rigged?.spec ? this.#rigged.rig : undefined });
  }

  async close(): Promise<void> {
    await this.#pool?.close();
  }

  #start(): ThreadPool {
    this.#pool ??= new ThreadPool(this.size);
    return this.#pool;
  }
}
