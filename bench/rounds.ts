export function millisecondsOf(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Each entrant's samples. The machine's speed drifts, so entrants take turns and a different one opens each round. */
export function takeTurns<Entrant, Sample>(
  entrants: Entrant[],
  rounds: number,
  measure: (entrant: Entrant, round: number) => Sample,
): Sample[][] {
  const samples = entrants.map((): Sample[] => []);
  for (let round = 0; round < rounds; round++) {
    for (let turn = 0; turn < entrants.length; turn++) {
      const index = (round + turn) % entrants.length;
      samples[index].push(measure(entrants[index], round));
    }
  }
  return samples;
}

/** Takes turns after a warm-up round, which it discards. */
export function interleave<Entrant, Sample>(
  entrants: Entrant[],
  rounds: number,
  measure: (entrant: Entrant) => Sample,
): Sample[][] {
  return takeTurns(entrants, rounds + 1, measure).map((samples) => samples.slice(1));
}
