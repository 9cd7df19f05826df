import type { Harvest, Lot } from './lot';
import type { Workbench } from './workbench';

/** Whoever bakes a job's lots: this thread, a pool of threads, or the workers of a queue. */
export interface Crew {
  /** How many lots it should hold at once, so that nobody waits for the next. */
  capacity(): number;
  /** How many threads it has had at work. */
  threads(): number;
  /** The lots of this workbench come next. */
  expect(bench: Workbench): void;
  /** Comes before each `bake`. What it throws ends the job. */
  muster(): Promise<void>;
  /** What it throws ends only the lot's model. */
  bake(lot: Lot): Promise<Harvest>;
  /** Whatever is under way is rejected. It may be called twice. */
  close(): Promise<void>;
}
