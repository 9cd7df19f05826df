import { RigidBodyWorld } from '../../physics/rigid-body-world';
import type { Fall } from './fall';
import { KEYS_PER_SECOND } from './recorder';

/** Yields each fall that it needs simulated, and is resumed once that is over. */
export type Errand<Result> = Generator<Fall, Result, void>;

interface Lane<Result> {
  readonly errand: Errand<Result>;
  state: IteratorResult<Fall, Result>;
}

/** Of the lanes. Results wait behind a slow one, and this bounds how many. */
const MOST_WAITING = 16;

/**
 * Simulates errands side by side, where they share SIMD lanes, and begins another whenever one ends. Results come in
 * the errands' order.
 */
export function* runInWave<Result>(errands: Iterable<Errand<Result>>, width: number): Generator<Result, void, void> {
  const waiting: Lane<Result>[] = [];
  let running: Lane<Result>[] = [];
  const fallOf = (lane: Lane<Result>): Fall => lane.state.value as Fall;

  function* advance(): Generator<Result, void, void> {
    // Only neighbours with the same settings share lanes.
    const worlds = running.map((lane) => fallOf(lane).released.world);
    worlds.sort((a, b) => a.simulationHertz() - b.simulationHertz());
    RigidBodyWorld.stepAll(worlds, 1 / KEYS_PER_SECOND);
    for (const lane of running) if (!fallOf(lane).afterFrame()) lane.state = lane.errand.next();
    running = running.filter(({ state }) => !state.done);
    while (waiting[0]?.state.done) yield waiting.shift()?.state.value as Result;
  }

  try {
    for (const errand of errands) {
      const lane = { errand, state: errand.next() };
      waiting.push(lane);
      running.push(lane);
      while (running.length === width || waiting.length === MOST_WAITING * width) yield* advance();
    }
    while (running.length > 0) yield* advance();
  } finally {
    for (const { errand } of running) errand.return(undefined as Result);
  }
}
