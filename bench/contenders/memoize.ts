/** Makes one value for each key, and keeps them in `made` for whoever must free them. */
export function memoize<Key, Value>(make: (key: Key) => Value): { get(key: Key): Value; made: Map<Key, Value> } {
  const made = new Map<Key, Value>();
  const get = (key: Key): Value => {
    const value = made.get(key) ?? make(key);
    made.set(key, value);
    return value;
  };
  return { get, made };
}
