const numbersOf = (value) => (typeof value === 'number' ? [value] : [...(value.toArray?.() ?? value)]);

expect.extend({
  /** For numbers, vectors and arrays, with an absolute tolerance on each component. */
  toBeNear(received, expected, tolerance) {
    const [actual, wanted] = [numbersOf(received), numbersOf(expected)];
    const pass =
      actual.length === wanted.length && actual.every((value, i) => Math.abs(value - wanted[i]) <= tolerance);
    return { pass, message: () => `expected ${actual} ${pass ? 'not ' : ''}to be within ${tolerance} of ${wanted}` };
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
