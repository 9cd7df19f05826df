import { range } from '../../base/lists';
import type { Take } from '../take';
import { inRunsOf, TAKES_PER_LOT } from './lot';
import type { ModelSpec } from './prepared-model';
import { ThreadPool } from './thread-pool';

/** The first takes of a spec, in order, for a caller that puts them all in one file. `rig` is as for `prepareModel`. */
export async function makeTakesInThreads(
  { spec, rig }: { spec: ModelSpec; rig?: string },
  count: number,
  threads: number,
  onProgress: (done: number, count: number) => void,
): Promise<Take[]> {
  const pool = new ThreadPool(threads);
  let done = 0;
  const make = async (numbers: readonly number[]): Promise<Take[]> => {
    const takes = await pool.run('make', { spec, rig, numbers });
    done += takes.length;
    onProgress(done, count);
    return takes;
  };
  try {
    return (await Promise.all([...inRunsOf(TAKES_PER_LOT, range(count))].map(make))).flat();
  } finally {
    await pool.close();
  }
}
