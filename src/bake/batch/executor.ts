import type { Lot, LotResult } from './lot';
import type { PreparedModel } from './prepared-model';

/** Whoever bakes a job's lots: this thread, a pool of threads, or the workers of a queue. */
export interface Executor {
  /** How many lots it should hold at once, so that nobody waits for the next. */
  capacity(): number;
  /** How many threads it has had at work. */
  threads(): number;
  /** The lots of this prepared model come next. */
  expect(prepared: PreparedModel): void;
  /** Comes before each `bake`. What it throws ends the job. */
  waitUntilReady(): Promise<void>;
  /** What it throws ends only the lot's model. */
  bake(lot: Lot): Promise<LotResult>;
  /** Whatever is under way is rejected. It may be called twice. */
  close(): Promise<void>;
}
