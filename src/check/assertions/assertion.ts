/** When a condition must hold: at a time, by a time, always, never, or in order with others. */
import { described, type JsonType, listUpTo, optional, orShort, type Read, text } from '../../base/json/json-type';
import { quote } from '../../base/text';
import type { Clock } from '../clock';
import { at, pathTo, refusal } from '../reading/fault';
import { fields, onlyKey, read, seconds } from '../reading/shapes';
import type { Simulation } from '../simulation';
import { bindCondition, COMPARISON, type Comparison } from './condition';
import { becoming, inOrder, throughout, type Watch } from './watches';

const SUBJECT = described('A path such as crate.position.y, or an expression.', text);

const time: JsonType<number | 'end'> = {
  schema: seconds.schema,
  read: (value, path) => (typeof value === 'string' && /^end$/i.test(value) ? 'end' : read(seconds, value, path)),
};

export const ASSERTION = fields({
  name: optional(described('What reports call it.', text)),
  at: optional(described('"that" holds at this time, or at the "end".', time)),
  by: optional(described('"that", or all of "inOrder", comes to hold by this time, or by the "end".', time)),
  that: optional(SUBJECT),
  always: optional(described('This holds after every step.', text)),
  never: optional(described('This holds after no step.', text)),
  inOrder: optional(
    described(
      'Each comes to hold after the one before it.',
      listUpTo(
        orShort(fields({ that: SUBJECT, ...COMPARISON }), (that) => ({ that })),
        100,
        2,
      ),
    ),
  ),
  from: optional(described('When to start looking.', seconds)),
  until: optional(described('When "always" or "never" stops looking.', time)),
  ...COMPARISON,
});

export type Assertion = Read<typeof ASSERTION>;

const COMPARISON_KEYS = Object.keys(COMPARISON);

const KEYS_OF_FORM = {
  at: ['that', ...COMPARISON_KEYS],
  by: ['that', 'from', ...COMPARISON_KEYS],
  always: ['from', 'until', ...COMPARISON_KEYS],
  never: ['from', 'until', ...COMPARISON_KEYS],
  inOrder: ['from', 'by'],
};

/** A key that the form would ignore is refused, since its author meant something by it. */
function formOf(assertion: Assertion): keyof typeof KEYS_OF_FORM {
  const form = assertion.inOrder ? 'inOrder' : onlyKey(assertion, ['at', 'by', 'always', 'never', 'inOrder']);
  const allowed = ['name', form, ...KEYS_OF_FORM[form]];
  const [stray] = Object.entries(assertion).find(([key, value]) => value !== undefined && !allowed.includes(key)) ?? [];
  if (stray !== undefined) throw refusal(`${quote(stray)} does not go with ${quote(form)}`);
  if (allowed.includes('that') && assertion.that === undefined) throw refusal(`${quote(form)} needs "that"`);
  return form;
}

export function bindAssertion(assertion: Assertion, path: string, simulation: Simulation, clock: Clock): Watch {
  const form = formOf(assertion);
  const tickOf = (key: 'at' | 'by' | 'from' | 'until', fallback: number | 'end'): number =>
    at(pathTo(path, key), () => clock.tickAt(assertion[key] ?? fallback));
  const bind = (that: string | undefined, comparison: Comparison, place: string) =>
    at(place, () => bindCondition(that ?? '', comparison, place, simulation));

  if (form === 'at') {
    const tick = tickOf('at', 'end');
    return throughout(bind(assertion.that, assertion, path), true, tick, tick, `at ${clock.show(tick)}`);
  }
  const endKey = form === 'always' || form === 'never' ? 'until' : 'by';
  const [start, last] = [tickOf('from', 0), tickOf(endKey, 'end')];
  if (start >= last) throw refusal(`there is no step from ${clock.show(start)} to ${clock.show(last)}`);
  // Nothing has been simulated at tick 0.
  const first = Math.max(1, start);
  const from = start === 0 ? '' : `from ${clock.show(start)} `;
  if (form === 'always' || form === 'never') {
    const until = last === clock.lastTick ? '' : `until ${clock.show(last)} `;
    const condition = bind(assertion[form], assertion, path);
    return throughout(condition, form === 'always', first, last, `${from}${until}${form}`);
  }
  const when = `${from}by ${clock.show(last)}`;
  if (form === 'by') return becoming(bind(assertion.that, assertion, path), first, last, when);
  const steps = (assertion.inOrder ?? []).map((step, i) => bind(step.that, step, pathTo(`${path}.inOrder`, i)));
  return inOrder(steps, first, last, when, clock);
}
