// An input makes the choices of one round of direct calls on the addon, a byte for each.
const { join } = require('node:path');
const { Random } = require('../../dist/src/base/random');

/** @typedef {{ between(low: number, high: number): number, readonly isSpent: boolean }} Choices */

/** Tests carry no types. @type {{ playRound(engine: number, choices: Choices): Promise<void> }} */
const { playRound } = require(join(__dirname, '../../test/support/children/abuse-addon'));

const DEFAULT_ENGINE = 0;

/** @type {(input: Buffer) => Choices} */
function sourceOf(input) {
  let at = 0;
  return {
    between: (low, high) => low + ((high - low) * (input[at++] ?? 0)) / 256,
    get isSpent() {
      return at >= input.length;
    },
  };
}

/** @type {() => Promise<import('./host').NativeTarget>} */
module.exports = async function prepare() {
  const random = new Random(1);
  const seeds = Array.from({ length: 40 }, (_, i) =>
    Uint8Array.from({ length: 100 * (i + 1) }, () => random.between(0, 256)),
  );
  return { seeds, run: (input) => playRound(DEFAULT_ENGINE, sourceOf(input)) };
};
