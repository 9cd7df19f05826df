/**
 * What a bake and its workers put in Redis. A BullMQ job carries only an order. Inputs and results lie in hashes of their
 * own, since they are binary, and since BullMQ would copy a result into its stream of events.
 */
import type { Redis } from 'ioredis';
import { TumbleboneError } from '../../../base/errors';
import { quote } from '../../../base/text';
import type { Build } from '../build';
import { fingerprint } from '../digest';
import type { Lot, LotResult } from '../lot';

export const PREFIX = 'tumblebone';

/** How long the leavings of a bake that was killed stay. */
export const KEPT_SECONDS = 24 * 60 * 60;

export interface Order {
  /** Its paths are the parcel's. */
  readonly lot: Lot;
  readonly parcelKey: string;
  readonly resultKey: string;
}

/** Each build has a queue of its own, so no worker can be handed a lot that it would make differently. */
export const queueNameOf = (build: Build): string => `lots-${fingerprint(build)}`;

/** All or nothing, so that a reader never sees a part. */
export async function putHash(redis: Redis, key: string, fields: ReadonlyMap<string, Buffer>): Promise<void> {
  const transaction = redis.multi().del(key);
  for (const [name, value] of fields) transaction.hset(key, name, value);
  const failed = (await transaction.expire(key, KEPT_SECONDS).exec())?.find(([error]) => error !== null);
  if (failed !== undefined) throw failed[0];
}

/** No file is named so. */
const TEXT_FIELD = '/';
const FILE_NAME = /^\w[\w-]*(\.[a-z]+)+$/;

export function putLotResult(redis: Redis, key: string, { files, notes, warnings }: LotResult): Promise<void> {
  const fields = new Map(
    files.map(({ name, bytes }) => [name, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)]),
  );
  const names = files.map(({ name }) => name);
  return putHash(redis, key, fields.set(TEXT_FIELD, Buffer.from(JSON.stringify({ names, notes, warnings }))));
}

/** Null if it is not there. */
export async function getLotResult(redis: Redis, key: string): Promise<LotResult | null> {
  const fields = await redis.hgetallBuffer(key);
  if (fields[TEXT_FIELD] === undefined) return null;
  const { names, notes, warnings }: Omit<LotResult, 'files'> & { names: string[] } = JSON.parse(
    String(fields[TEXT_FIELD]),
  );
  const stray = names.find((name) => !FILE_NAME.test(name) || fields[name] === undefined);
  if (stray !== undefined) throw new TumbleboneError('INVALID_FILE', `a worker sent a file named ${quote(stray)}`);
  return { files: names.map((name) => ({ name, bytes: fields[name] })), notes, warnings };
}
