import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Redis } from 'ioredis';
import { TumbleboneError } from '../../../base/errors';
import { getOrAdd } from '../../../base/lists';
import { unpack } from './parcel';

interface Unpacked {
  readonly folder: Promise<string>;
  users: number;
}

/** The parcels that a worker has on its disk: those in use, and the latest. */
export class ParcelStore {
  readonly #parcels = new Map<string, Unpacked>();

  constructor(private readonly redis: Redis) {}

  async use<T>(key: string, work: (folder: string) => Promise<T>): Promise<T> {
    const parcel = getOrAdd(this.#parcels, key, () => ({ folder: this.#fetch(key), users: 0 }));
    parcel.users++;
    let isSound = false;
    try {
      const [folder] = await Promise.all([parcel.folder, this.clear()]);
      const result = await work(folder);
      isSound = true;
      return result;
    } finally {
      parcel.users--;
      // The fault may lie in the copy, so the next try fetches another.
      if (!isSound) await this.clear();
    }
  }

  /** Removes those that are not in use. */
  async clear(): Promise<void> {
    const idle = [...this.#parcels].filter(([, { users }]) => users === 0);
    for (const [key] of idle) this.#parcels.delete(key);
    await Promise.allSettled(idle.map(async ([, { folder }]) => rm(await folder, { recursive: true })));
  }

  async #fetch(key: string): Promise<string> {
    const files = await this.redis.hgetallBuffer(key);
    if (Object.keys(files).length === 0)
      throw new TumbleboneError('INVALID_STATE', "The model's files have left the queue");
    const folder = await mkdtemp(join(tmpdir(), 'tumblebone-worker-'));
    try {
      await unpack(files, folder);
      return folder;
    } catch (error) {
      await rm(folder, { recursive: true });
      throw error;
    }
  }
}
