/** Interpolates between ranks, so 0.5 gives the usual median and 1 the maximum. */
export function quantile(samples: ArrayLike<number>, fraction: number): number {
  const sorted = Float64Array.from(samples).sort();
  const rank = (sorted.length - 1) * fraction;
  const below = sorted[Math.floor(rank)];
  return below + (sorted[Math.ceil(rank)] - below) * (rank % 1);
}

export function median(samples: ArrayLike<number>): number {
  return quantile(samples, 0.5);
}

export function mean(samples: ArrayLike<number>): number {
  return Float64Array.from(samples).reduce((sum, sample) => sum + sample, 0) / samples.length;
}

export function maximum(samples: ArrayLike<number>): number {
  return Float64Array.from(samples).reduce((largest, sample) => Math.max(largest, sample));
}
