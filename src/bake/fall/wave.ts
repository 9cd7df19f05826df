import { RigidBodyWorld } from '../../physics/rigid-body-world';
import type { Fall } from './fall';
import { KEYS_PER_SECOND } from './recorder';

/** Yields each fall that it needs simulated, and is resumed once that is over. */
export type FallTask<Result> = Generator<Fall, Result, void>;

interface Lane<Result> {
  readonly task: FallTask<Result>;
  state: IteratorResult<Fall, Result>;
}

/** Results wait behind a slow task, and this bounds how many. */
const MAX_WAITING_PER_LANE = 16;

/**
 * Simulates tasks side by side, where they share SIMD lanes, and begins another whenever one ends. Results come in
 * the tasks' order.
 */
export function* runInWave<Result>(tasks: Iterable<FallTask<Result>>, width: number): Generator<Result, void, void> {
  const waiting: Lane<Result>[] = [];
  let running: Lane<Result>[] = [];
  const fallOf = (lane: Lane<Result>): Fall => lane.state.value as Fall;

  function* advance(): Generator<Result, void, void> {
    // Only neighbours with the same settings share lanes.
    const worlds = running.map((lane) => fallOf(lane).released.world);
    worlds.sort((a, b) => a.simulationHertz() - b.simulationHertz());
    RigidBodyWorld.stepAll(worlds, 1 / KEYS_PER_SECOND);
    for (const lane of running) if (!fallOf(lane).afterFrame()) lane.state = lane.task.next();
    running = running.filter(({ state }) => !state.done);
    while (waiting[0]?.state.done) yield waiting.shift()?.state.value as Result;
  }

  try {
    for (const task of tasks) {
      const lane = { task, state: task.next() };
      waiting.push(lane);
      running.push(lane);
      while (running.length === width || waiting.length === MAX_WAITING_PER_LANE * width) yield* advance();
    }
    while (running.length > 0) yield* advance();
  } finally {
    for (const { task } of running) task.return(undefined as Result);
  }
}
