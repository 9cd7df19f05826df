/** The rule: an input works, with finite results, or it is refused with a TumbleboneError that a reader meant. */

/** What the readers' last resorts say of an error that they did not foresee. */
const UNFORESEEN = /it is not a valid model \(|which is a bug/;
const STACK_LINE = /[\\/]dist[\\/]src[\\/](\S+?:\d+)|[\\/]fuzz[\\/]((?!verdict)\S+?:\d+)/;

/** @type {(values: Iterable<number>, what: string) => void} */
function checkFinite(values, what) {
  for (const value of values) if (!Number.isFinite(value)) throw new Error(`${what} is not finite`);
}

/** @type {(error: Error) => Error} */
const rootOf = (error) => (error.cause ? rootOf(/** @type {Error} */ (error.cause)) : error);

/** @type {(error: Error) => boolean} */
const isRefusal = (error) => error?.name === 'TumbleboneError' && !UNFORESEEN.test(error.message);

/**
 * "worked", "refused", or a line that is the same for faults of one kind.
 * @type {(run: () => unknown) => Promise<string>}
 */
async function verdictOn(run) {
  try {
    await run();
    return 'worked';
  } catch (thrown) {
    const error = /** @type {Error} */ (thrown);
    if (isRefusal(error)) return 'refused';
    const { name, message, stack = '' } = rootOf(error);
    const [, ours, theirs] = STACK_LINE.exec(stack) ?? [];
    return `${name} at ${ours ?? theirs}: ${String(message)
      .replace(/\d+|"[^"]*"|'[^']*'/g, '_')
      .slice(0, 80)}`;
  }
}

module.exports = { checkFinite, isRefusal, verdictOn };
