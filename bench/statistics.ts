/** Interpolates between ranks, so 0.5 gives the usual median and 1 the maximum. */
export function quantile(samples: ArrayLike<number>, fraction: number): number {
  const sorted = Float64Array.from(samples).sort();
  const rank = (sorted.length - 1) * fraction;
  const below = sorted[Math.floor(rank)];
  return below + (sorted[Math.ceil(rank)] - below) * (rank % 1);
}

export function maximum(samples: Float64Array): number {
  return samples.reduce((largest, sample) => Math.max(largest, sample));
}
