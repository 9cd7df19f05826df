const fc = require('fast-check');

/** FUZZ_RUNS multiplies the number of runs, and FUZZ_SEED picks other ones. */
const fuzzing = (runs) => ({
  numRuns: Math.ceil(runs * Number(process.env.FUZZ_RUNS ?? 1)),
  seed: Number(process.env.FUZZ_SEED ?? 3),
});

const weighted = (...choices) =>
  fc.oneof(...choices.filter(([weight]) => weight > 0).map(([weight, arbitrary]) => ({ weight, arbitrary })));

const evenly = (low, high) => fc.noBias(fc.nat(1000)).map((share) => low + ((high - low) * share) / 1000);

const INVALID = fc.constantFrom(Number.NaN, Infinity, -Infinity, 1e300, -1e300, '1', null, {}, [], 1n);

/** Arguments for the physics API. Of a hundred, about `extremes` are far out in their range, and one is invalid. */
function arbitraryValues(extremes) {
  const value = (ordinary, extreme = ordinary) =>
    weighted([99 - extremes, ordinary], [extremes, extreme], [1, INVALID]);
  const farOut = (least, most) =>
    fc.oneof(fc.constantFrom(least, most), evenly(Math.log(least || 1e-9), Math.log(most)).map(Math.exp));
  const eitherWay = (most) => fc.tuple(farOut(0, most), fc.constantFrom(1, -1)).map(([size, sign]) => size * sign);
  const triple = (each) => fc.tuple(each, each, each);

  const amount = (usual, most) => value(evenly(0, usual), farOut(0, most));
  const signed = (usual, most) => value(evenly(-usual, usual), eitherWay(most));
  const vector = (usual, most) => value(triple(evenly(-usual, usual)), triple(eitherWay(most)));
  const whole = (least, usual, most = usual) => value(fc.integer({ min: least, max: usual }), fc.constant(most));
  const [ordinarySize, extremeSize, part] = [evenly(0.1, 0.8), farOut(1e-4, 1e5), evenly(-1, 1)];

  return {
    amount,
    signed,
    vector,
    whole,
    flag: value(fc.boolean()),
    mostlyOn: value(fc.constantFrom(true, true, true, false)),
    size: value(ordinarySize, extremeSize),
    sizes: value(triple(ordinarySize), triple(fc.oneof(ordinarySize, extremeSize))),
    mass: value(evenly(0.2, 10), farOut(2e-7, 1e12)),
    coefficient: amount(1, 1e6),
    share: amount(1, 1),
    position: vector(1.5, 1e5),
    offset: vector(0.5, 1e5),
    velocity: vector(5, 1e6),
    push: vector(20, 1e12),
    direction: vector(1, 1e30),
    rotation: value(fc.oneof(fc.constant([0, 0, 0, 1]), fc.tuple(part, part, part, part))),
    layer: value(fc.constantFrom(0, 0, 1, 2, 60, 63)),
    mask: value(fc.subarray([0, 1, 2, 63])),
  };
}

module.exports = { fuzzing, weighted, evenly, arbitraryValues };
