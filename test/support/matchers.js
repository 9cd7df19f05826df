const numbersOf = (value) => (typeof value === 'number' ? [value] : [...(value.toArray?.() ?? value)]);

expect.extend({
  /** For numbers, vectors and arrays, with an absolute tolerance on each component. */
  toBeNear(received, expected, tolerance) {
    const [actual, wanted] = [numbersOf(received), numbersOf(expected)];
    const isOff = (value, i) => !(Math.abs(value - wanted[i]) <= tolerance);
    const pass = actual.length === wanted.length && !actual.some(isOff);
    const from = actual.length <= 16 ? 0 : Math.max(0, actual.findIndex(isOff));
    const shown = (list) =>
      `${list.slice(from, from + 16)}${list.length > 16 ? ` (from ${from} of ${list.length})` : ''}`;
    return {
      pass,
      message: () => `expected ${shown(actual)} ${pass ? 'not ' : ''}to be within ${tolerance} of ${shown(wanted)}`,
    };
  },

  toFailWith(work, code, pattern = /./) {
    try {
      work();
    } catch (error) {
      const pass = error.name === 'TumbleboneError' && error.code === code && pattern.test(error.message);
      return { pass, message: () => `expected ${code} matching ${pattern}, but got ${error.code}: ${error.stack}` };
    }
    return { pass: false, message: () => `expected ${code}, but nothing was thrown` };
  },
});
