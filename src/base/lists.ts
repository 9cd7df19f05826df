export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** The first item with the highest score; null if there is none. */
export function best<T>(items: Iterable<T>, score: (item: T) => number): T | null {
  let winner: T | null = null;
  let highest = -Infinity;
  for (const item of items) {
    const value = score(item);
    if (!(value > highest)) continue;
    winner = item;
    highest = value;
  }
  return winner;
}

export function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

export function getOrAdd<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as Value;
}

/** A longer copy, padded with zeros. */
export function grown<Numbers extends Int8Array | Float32Array | Float64Array>(
  values: Numbers,
  length: number,
): Numbers {
  const longer = new (values.constructor as new (length: number) => Numbers)(length);
  longer.set(values);
  return longer;
}
