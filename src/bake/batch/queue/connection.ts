import type { Redis } from 'ioredis';
import { messageOf, TumbleboneError } from '../../../base/errors';
import { printable } from '../../../base/text';
import type { WarningListener } from '../../../base/warnings';

export type BullMq = typeof import('bullmq');

export interface Connection {
  readonly bullmq: BullMq;
  readonly redis: Redis;
}

const CONNECT_MILLISECONDS = 10_000;
const RECONNECT_MILLISECONDS = 1000;

function loadLibraries(): { bullmq: BullMq; ioredis: typeof import('ioredis') } {
  try {
    return { bullmq: require('bullmq'), ioredis: require('ioredis') };
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') throw cause;
    const problem =
      'A queue needs two optional packages. Run `npm install bullmq ioredis` where tumblebone is installed';
    throw new TumbleboneError('QUEUE_UNAVAILABLE', problem, { cause });
  }
}

/** The URL without its password, which no message may show. */
function addressOf(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : null;
  if (parsed !== null && /^rediss?:$/.test(parsed.protocol) && parsed.hostname !== '')
    return printable(`${parsed.protocol}//${parsed.host}`);
  throw new TumbleboneError('INVALID_ARGUMENT', 'The queue must be a URL such as redis://host:6379 or rediss://host');
}

/** A server that is not there at first is an error. One that goes away later is waited for. */
export async function connect(url: string, warn: WarningListener): Promise<Connection> {
  const address = addressOf(url);
  const { bullmq, ioredis } = loadLibraries();
  let hasConnected = false;
  const redis = new ioredis.Redis(url, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: () => (hasConnected ? RECONNECT_MILLISECONDS : null),
  });
  // The event names the cause, where the promise only says that the connection closed.
  let fault: unknown;
  redis.on('error', (error) => {
    fault ??= error.message || (error as NodeJS.ErrnoException).code;
  });
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise((_, reject) => {
    timer = setTimeout(reject, CONNECT_MILLISECONDS, new Error('it does not answer'));
  });
  try {
    await Promise.race([redis.connect().then(() => redis.ping()), silence]);
  } catch (error) {
    redis.disconnect();
    const problem = `Cannot reach the queue at ${address}: ${printable(messageOf(fault ?? error))}`;
    throw new TumbleboneError('QUEUE_UNAVAILABLE', problem);
  } finally {
    clearTimeout(timer);
  }

  hasConnected = true;
  const hearOfLoss = (): void => {
    redis.once('reconnecting', () => {
      warn(`The queue at ${address} is out of reach. Waiting for it to come back`);
      redis.once('ready', hearOfLoss);
    });
  };
  hearOfLoss();
  return { bullmq, redis };
}

const FAREWELL_MILLISECONDS = 3000;

/** Tidies up first, unless the server is gone or too slow. */
export async function disconnect(redis: Redis, tidy: () => Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const patience = new Promise((resolve) => {
    timer = setTimeout(resolve, FAREWELL_MILLISECONDS);
  });
  await Promise.race([tidy().catch(() => undefined), patience]);
  clearTimeout(timer);
  redis.disconnect();
}
