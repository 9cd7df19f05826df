/** Who is working for a queue, so that a bake knows how much to send, and whether anybody can take it. */
import type { Redis } from 'ioredis';
import type { Build } from '../build';
import { PREFIX } from './protocol';

/** Every release must be able to read every other's. */
export interface Member {
  readonly id: string;
  readonly threads: number;
  readonly builds: readonly Build[];
}

/** A set of members, scored by when each lapses. */
const KEY = `${PREFIX}:workers`;

export const HEARTBEAT_MILLISECONDS = 2000;
const LAPSE_SECONDS = 10;

/** By the server's clock, since machines disagree. */
const secondsNow = async (redis: Redis): Promise<number> => Number((await redis.time())[0]);

export async function signIn(redis: Redis, member: Member): Promise<void> {
  const now = await secondsNow(redis);
  await redis
    .multi()
    .zremrangebyscore(KEY, '-inf', now)
    .zadd(KEY, now + LAPSE_SECONDS, JSON.stringify(member))
    .expire(KEY, LAPSE_SECONDS)
    .exec();
}

export async function signOut(redis: Redis, member: Member): Promise<void> {
  await redis.zrem(KEY, JSON.stringify(member));
}

export async function membersOf(redis: Redis): Promise<Member[]> {
  return (await redis.zrangebyscore(KEY, await secondsNow(redis), '+inf')).map((member) => JSON.parse(member));
}
