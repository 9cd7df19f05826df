import { encodeProfile } from '../../formats/profile/write-profile';
import { bakeLot } from './bake-lot';
import type { Crew } from './crew';
import type { Harvest, Lot } from './lot';
import { ThreadPool } from './thread-pool';
import { type Brief, type Workbench, WorkbenchCache } from './workbench';

export class InlineCrew implements Crew {
  readonly #benches = new WorkbenchCache();
  readonly #closing = new AbortController();

  capacity(): number {
    return 1;
  }

  threads(): number {
    return 1;
  }

  expect(bench: Workbench): void {
    this.#benches.keep(bench);
  }

  async muster(): Promise<void> {}

  async bake(lot: Lot): Promise<Harvest> {
    return bakeLot(await this.#benches.open(lot.brief), lot, this.#closing.signal);
  }

  async close(): Promise<void> {
    this.#closing.abort();
  }
}

/** Its threads start at the first muster, so a job with nothing left to do starts none. */
export class ThreadCrew implements Crew {
  #pool: ThreadPool | undefined;
  #rigged: { readonly brief: Brief; readonly rig: string } | undefined;

  constructor(private readonly size: number) {}

  capacity(): number {
    return 2 * this.size;
  }

  threads(): number {
    return this.#pool === undefined ? 1 : this.size;
  }

  expect({ brief, maker }: Workbench): void {
    this.#rigged = brief.source.profile === undefined ? { brief, rig: encodeProfile(maker.profile) } : undefined;
  }

  async muster(): Promise<void> {
    this.#start();
  }

  bake(lot: Lot): Promise<Harvest> {
    return this.#start().run('bake', { ...lot, rig: lot.brief === this.#rigged?.brief ? this.#rigged.rig : undefined });
  }

  async close(): Promise<void> {
    await this.#pool?.close();
  }

  #start(): ThreadPool {
    this.#pool ??= new ThreadPool(this.size);
    return this.#pool;
  }
}
