/** A watch looks at every tick of a run, from 0, until it has its verdict. */
import type { Clock } from '../clock';
import { Absent, NotANumber, Unavailable } from '../quantity';
import type { Condition } from './condition';

export interface Miss {
  readonly condition: Condition;
  readonly actual: string;
  /** The claim was neither true nor false, so its opposite does not pass either. */
  readonly isInconclusive?: boolean;
}

export interface Watch {
  readonly expected: string;
  readonly conditions: readonly Condition[];
  /** True for a pass, and null until it is decided. An error of a quantity's is a miss too. */
  look(tick: number): Miss | true | null;
}

export function throughout(condition: Condition, wanted: boolean, first: number, last: number, when: string): Watch {
  return {
    expected: `${when}: ${condition.claim}`,
    conditions: [condition],
    look(tick) {
      if (tick < first) return null;
      if (condition.holds() !== wanted) return { condition, actual: condition.actual() };
      return tick === last || null;
    },
  };
}

/**
 * What is awaited may not be there to read yet. A ray that misses shows that its point is not yet where it should be;
 * but nothing is shown, and this gives null, by a body that has yet to be added or by contacts before the first step.
 */
function holdsYet(condition: Condition, tick: number): boolean | null {
  try {
    return condition.holds();
  } catch (error) {
    if (!(error instanceof Unavailable) || error instanceof NotANumber) throw error;
    return tick === 0 || error instanceof Absent ? null : false;
  }
}

/** It must first be seen not to hold. Otherwise a crate that is about to be dropped would count as having come to rest. */
export function becoming(condition: Condition, first: number, last: number, when: string): Watch {
  let hasLapsed = false;
  return {
    expected: `${when}: ${condition.claim}`,
    conditions: [condition],
    look(tick) {
      const holds = holdsYet(condition, tick);
      if (holds && hasLapsed && tick >= first) return true;
      hasLapsed ||= holds === false;
      if (tick < last) return null;
      if (!condition.holds()) return { condition, actual: `it never came to hold; ${condition.actual()}` };
      const actual = 'it has held from the start, so it never came to hold; if that is meant, use "at" or "always"';
      return { condition, actual, isInconclusive: true };
    },
  };
}

/** Each after the first must turn true on a later tick than the one before it did. */
export function inOrder(steps: readonly Condition[], first: number, last: number, when: string, clock: Clock): Watch {
  const ticks: number[] = [];
  let isAwaited = true;
  return {
    expected: `${when}, in order: ${steps.map(({ claim }) => claim).join(', then ')}`,
    conditions: steps,
    look(tick) {
      if (tick < first) return null;
      const holds = holdsYet(steps[ticks.length], tick);
      if (holds && isAwaited && ticks.push(tick) === steps.length) return true;
      const condition = steps[ticks.length];
      isAwaited = ticks.length === 0 || holdsYet(condition, tick) === false;
      if (tick < last) return null;
      const past = ticks.map((each, i) => `${steps[i].claim} at ${clock.show(each)}`).join(', then ');
      const problem = condition.holds() ? 'held already, and did not come to hold anew' : 'never came to hold';
      const after = past === '' ? '' : `after ${past}, `;
      return { condition, actual: `${after}step ${ticks.length + 1} ${problem}; ${condition.actual()}` };
    },
  };
}
