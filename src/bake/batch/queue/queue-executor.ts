import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import { messageOf, TumbleboneError } from '../../../base/errors';
import { getOrAdd, sum } from '../../../base/lists';
import { printable } from '../../../base/text';
import type { WarningListener } from '../../../base/warnings';
import { type Build, describeBuild } from '../build';
import { fingerprint } from '../digest';
import type { Executor } from '../executor';
import type { Lot, LotResult } from '../lot';
import { truePath } from '../output/folder-lock';
import type { Input, PreparedModel } from '../prepared-model';
import { type Connection, connect, disconnect } from './connection';
import { pack, routeOf, withPaths } from './parcel';
import { getLotResult, KEPT_SECONDS, type Order, PREFIX, putHash, queueNameOf } from './protocol';
import { membersOf } from './roster';

const ROLL_CALL_MILLISECONDS = 500;

/** After this a lot is offered again, which does nothing unless the server has lost it. */
const PATIENCE_MILLISECONDS = 10_000;

const JOB_OPTIONS = { attempts: 3, removeOnComplete: true, removeOnFail: { age: KEPT_SECONDS } };

const hasLeft = (): TumbleboneError => new TumbleboneError('INVALID_STATE', 'The queue has been left');

/** Sends lots to the workers of a queue, and gathers what they make. */
export class QueueExecutor implements Executor {
  readonly #redis: Redis;
  readonly #queue: Queue<Order>;
  readonly #events: QueueEvents;
  /** By the spec that they were read for. */
  readonly #inputs = new WeakMap<Lot['spec'], readonly Input[]>();
  /** By job id. */
  readonly #orders = new Map<string, Order>();
  /** By parcel key. */
  readonly #uploads = new Map<string, Promise<void>>();
  /** Rejects what waits on the server, which may never answer. */
  readonly #waiting = new Set<(reason: unknown) => void>();
  readonly #rollCalls: NodeJS.Timeout;
  #threads = 0;
  #mostThreads = 0;
  #closing: Promise<void> | undefined;

  private constructor(
    { bullmq, redis }: Connection,
    private readonly build: Build,
    /** The same for every run into one folder, so that a run takes over the orders of one that was killed. */
    private readonly client: string,
    private readonly warn: WarningListener,
  ) {
    const options = { connection: redis, prefix: PREFIX };
    this.#redis = redis;
    this.#queue = new bullmq.Queue<Order>(queueNameOf(build), options);
    this.#events = new bullmq.QueueEvents(queueNameOf(build), options);
    // The connection reports its own loss. Each lot that is out has listeners.
    this.#queue.setMaxListeners(0).on('error', () => undefined);
    this.#events.on('error', () => undefined);
    this.#rollCalls = setInterval(() => this.#callRoll().catch(() => undefined), 4 * ROLL_CALL_MILLISECONDS);
  }

  static async connect(url: string, build: Build, outputFolder: string, warn: WarningListener): Promise<QueueExecutor> {
    const client = fingerprint(hostname(), await truePath(outputFolder));
    return new QueueExecutor(await connect(url, warn), build, client, warn);
  }

  capacity(): number {
    return 2 * Math.max(1, this.#threads);
  }

  threads(): number {
    return this.#mostThreads;
  }

  expect({ spec, inputs }: PreparedModel): void {
    this.#inputs.set(spec, inputs);
  }

  /** Waits for the first worker. */
  async waitUntilReady(): Promise<void> {
    while (this.#mostThreads === 0) {
      const others = await this.#untilClosed(() => this.#callRoll());
      if (this.#mostThreads > 0) return;
      if (others.length > 0) {
        const problem = `This bake needs ${describeBuild(this.build)}, and the queue's workers have ${printable(others.join(', '))}`;
        throw new TumbleboneError('ENGINE_UNAVAILABLE', `${problem}. Install one release on all, or pass --engine`);
      }
      await sleep(ROLL_CALL_MILLISECONDS);
    }
  }

  async bake(lot: Lot): Promise<LotResult> {
    const jobId = `${this.client}-${lot.id}`;
    const inputs = this.#inputs.get(lot.spec) ?? [];
    const order = {
      lot: withPaths(lot, routeOf),
      parcelKey: `${PREFIX}:parcel:${fingerprint(this.client, inputs)}`,
      resultKey: `${PREFIX}:result:${jobId}`,
    };
    this.#orders.set(jobId, order);
    try {
      return await this.#untilClosed(() => this.#fulfil(jobId, order, inputs));
    } finally {
      this.#orders.delete(jobId);
      const isShared = [...this.#orders.values()].some(({ parcelKey }) => parcelKey === order.parcelKey);
      if (this.#closing === undefined)
        this.#redis.del(order.resultKey, ...(isShared ? [] : [order.parcelKey])).catch(() => undefined);
    }
  }

  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  async #close(): Promise<void> {
    clearInterval(this.#rollCalls);
    const orders = [...this.#orders];
    for (const reject of this.#waiting) reject(hasLeft());
    await disconnect(this.#redis, async () => {
      await Promise.all([this.#events.close(), ...orders.map(([jobId]) => this.#queue.remove(jobId))]);
      await Promise.all(orders.map(([, { parcelKey }]) => this.#redis.del(parcelKey)));
      await this.#queue.close();
      await this.#redis.quit();
    });
  }

  #untilClosed<T>(work: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#closing !== undefined) throw hasLeft();
      this.#waiting.add(reject);
      work()
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(reject));
    });
  }

  /** Returns the builds of the workers that cannot help. */
  async #callRoll(): Promise<string[]> {
    const members = await membersOf(this.#redis);
    const wanted = describeBuild(this.build);
    const fit = members.filter(({ builds }) => builds.map(describeBuild).includes(wanted));
    const others = members.flatMap((member) => (fit.includes(member) ? [] : member.builds.map(describeBuild)));
    this.#threads = sum(fit.map(({ threads }) => threads));
    this.#mostThreads = Math.max(this.#mostThreads, this.#threads);
    if (members.length === 0 || (fit.length === 0 && this.#mostThreads > 0))
      this.warn('The queue has no workers. Waiting for `tumblebone worker --queue URL`');
    if (others.length > 0 && fit.length > 0)
      this.warn(`Workers that have ${printable(others[0])} get no work, since this bake needs ${wanted}`);
    return [...new Set(others)];
  }

  async #fulfil(jobId: string, order: Order, inputs: readonly Input[]): Promise<LotResult> {
    // An earlier run's failure is no reason not to try.
    if ((await this.#queue.getJobState(jobId)) === 'failed') await this.#queue.remove(jobId);
    for (;;) {
      const result = await getLotResult(this.#redis, order.resultKey);
      if (result !== null) return result;
      await this.#send(order.parcelKey, inputs);
      if (this.#closing !== undefined) throw hasLeft();
      const job = await this.#queue.add('lot', order, { ...JOB_OPTIONS, jobId });
      const reason = await job.waitUntilFinished(this.#events, PATIENCE_MILLISECONDS).catch(messageOf);
      if (!(await job.isFailed())) continue;
      await this.#queue.remove(jobId);
      throw new TumbleboneError('INVALID_STATE', `the workers could not bake it: ${printable(String(reason))}`);
    }
  }

  /** Unless it is there already. */
  #send(parcelKey: string, inputs: readonly Input[]): Promise<void> {
    const upload = async (): Promise<void> => {
      if ((await this.#redis.expire(parcelKey, KEPT_SECONDS)) === 0)
        await putHash(this.#redis, parcelKey, await pack(inputs));
    };
    return getOrAdd(this.#uploads, parcelKey, () => upload().finally(() => this.#uploads.delete(parcelKey)));
  }
}
