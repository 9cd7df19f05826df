/** Uniform numbers in [0, 1) from the Park-Miller generator; `seed` is an integer from 1 to 2^31 - 2. */
export function seededRandom(seed: number): () => number {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  return () => {
    state = (state * 48271) % modulus;
    return state / modulus;
  };
}
