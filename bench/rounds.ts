/**
 * Calls `measure` for every entrant in a discarded warm-up pass, then in `rounds` interleaved rounds, and returns each
 * entrant's samples. The machine's speed drifts, so entrants take turns and a different one opens each round.
 */
export function interleave<Entrant, Sample>(
  entrants: Entrant[],
  rounds: number,
  measure: (entrant: Entrant) => Sample,
): Sample[][] {
  for (const entrant of entrants) measure(entrant);
  const samples = entrants.map((): Sample[] => []);
  for (let round = 0; round < rounds; round++) {
    for (let turn = 0; turn < entrants.length; turn++) {
      const index = (round + turn) % entrants.length;
      samples[index].push(measure(entrants[index]));
    }
  }
  return samples;
}
