import { randomUUID } from 'node:crypto';
import { chooseEngine } from '../../../../binding/choose-engine';
import { requireAddon } from '../../../../binding/load';
import { checkFunction, checkName } from '../../../base/checks';
import { checkKeys } from '../../../base/choices';
import { messageOf } from '../../../base/errors';
import { printable } from '../../../base/text';
import { type WarningListener, warningListener } from '../../../base/warnings';
import { buildWith } from '../build';
import { takesIn } from '../lot';
import { checkJobs } from '../thread-count';
import { ThreadPool } from '../thread-pool';
import { connect, disconnect } from './connection';
import { placeOf, withPaths } from './parcel';
import { ParcelStore } from './parcel-store';
import { type Order, PREFIX, putLotResult, queueNameOf } from './protocol';
import { HEARTBEAT_MILLISECONDS, signIn, signOut } from './roster';

export interface BakeWorkerOptions {
  /** How many threads; by default one for each core. */
  readonly jobs?: number;
  /** Serve only this engine, and not all that are built in. */
  readonly engine?: string;
  /** Hears of takes as they are begun. */
  readonly onWork?: (work: { readonly model: string; readonly takes: number }) => void;
  readonly onWarning?: WarningListener;
}

export interface BakeWorker {
  readonly threads: number;
  readonly engines: readonly string[];
  /** How many takes it has delivered. */
  takes(): number;
  /** Finishes the takes that it has begun, and leaves the queue. */
  close(): Promise<void>;
}

/**
 * A dead worker's lots go to another in about 7 s. The locks can be short, because the thread that renews them never
 * simulates, and because a lot that is made twice is the same both times.
 */
const STALLING = { lockDuration: 5000, stalledInterval: 1000, maxStalledCount: 5 };

/** Makes takes for whoever bakes with this queue. It shares no disk with them. */
export async function startBakeWorker(queue: string, options: BakeWorkerOptions = {}): Promise<BakeWorker> {
  const {
    jobs,
    engine,
    onWork = () => undefined,
  } = checkKeys(options, 'options', ['jobs', 'engine', 'onWork', 'onWarning']);
  const [threads, warn] = [checkJobs(jobs), warningListener(options.onWarning)];
  checkFunction(onWork, 'onWork');
  const builds = (engine === undefined ? requireAddon().engines() : [chooseEngine({ engine }).engine]).map(buildWith);
  const { bullmq, redis } = await connect(checkName(queue, 'queue'), warn);

  const [pool, parcels] = [new ThreadPool(threads), new ParcelStore(redis)];
  let takes = 0;
  const fulfil = async ({ data: { lot, parcelKey, resultKey } }: { data: Order }): Promise<void> => {
    onWork({ model: lot.folder, takes: takesIn(lot) });
    const result = await parcels.use(parcelKey, (folder) =>
      pool.run(
        'bake',
        withPaths(lot, (route) => placeOf(folder, route)),
      ),
    );
    await putLotResult(redis, resultKey, result);
    takes += takesIn(lot);
  };
  const settings = { connection: redis, prefix: PREFIX, concurrency: threads, ...STALLING };
  const workers = builds.map((build) =>
    new bullmq.Worker<Order>(queueNameOf(build), fulfil, settings)
      .on('failed', (job, error) => warn(printable(`${job?.data.lot?.folder}: ${messageOf(error)}`)))
      // The connection reports its own loss.
      .on('error', () => undefined),
  );

  const member = { id: randomUUID(), threads, builds };
  const beat = (): Promise<void> => signIn(redis, member).catch((error: unknown) => warn(printable(messageOf(error))));
  const heartbeat = setInterval(() => redis.status === 'ready' && beat(), HEARTBEAT_MILLISECONDS);
  await beat();

  let closing: Promise<void> | undefined;
  const close = async (): Promise<void> => {
    clearInterval(heartbeat);
    const isCutOff = redis.status !== 'ready';
    await Promise.allSettled(workers.map((worker) => worker.close(isCutOff)));
    await disconnect(redis, () => signOut(redis, member));
    await pool.close();
    await parcels.clear();
  };
  return {
    threads,
    engines: builds.map((build) => build.engine.name),
    takes: () => takes,
    close: () => (closing ??= close()),
  };
}
