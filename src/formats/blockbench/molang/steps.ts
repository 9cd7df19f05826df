/** The pieces that a formula is compiled into. */
import { type Jump, type Step, shortName, type Variable } from './machine';

export const MAX_LOOP_COUNT = 1024;

export function constant(value: number): Step {
  return (m) => {
    m.a = value;
  };
}

export const ZERO = constant(0);

export function read(variable: Variable): Step {
  return (m) => {
    m.a = variable.value;
  };
}

export function readOr(variable: Variable, fallback: Step): Step {
  return (m) => {
    if (variable.isSet) m.a = variable.value;
    else fallback(m);
  };
}

export function assign(variable: Variable, value: Step): Step {
  return (m) => {
    value(m);
    variable.value = m.a;
    variable.isSet = true;
  };
}

export function apply(operation: Step, [first = ZERO, second = ZERO, third = ZERO]: readonly Step[]): Step {
  return (m) => {
    first(m);
    const a = m.a;
    second(m);
    const b = m.a;
    third(m);
    m.c = m.a;
    m.b = b;
    m.a = a;
    operation(m);
  };
}

/** Combines the result so far with a further operand. */
export function combine(operation: Step, right: Step): Step {
  return (m) => {
    const left = m.a;
    right(m);
    m.b = m.a;
    m.a = left;
    operation(m);
  };
}

/** `&&` stops at the first false operand, and `||` at the first true one. */
export function shortCircuit(operands: readonly Step[], stopsAt: boolean): Step {
  return (m) => {
    for (const operand of operands) {
      operand(m);
      if ((m.a !== 0) === stopsAt) break;
    }
    m.a = m.a === 0 ? 0 : 1;
  };
}

export function choose(condition: Step, ifTrue: Step, ifFalse: Step): Step {
  return (m) => {
    condition(m);
    if (m.a !== 0) ifTrue(m);
    else ifFalse(m);
  };
}

export function sequence(steps: readonly Step[]): Step {
  if (steps.length <= 1) return steps[0] ?? ZERO;
  return (m) => {
    for (let i = 0; i < steps.length && m.jump === null; i++) steps[i](m);
  };
}

export function jump(kind: Jump, value: Step): Step {
  return (m) => {
    value(m);
    m.jump = kind;
  };
}

export function loop(count: Step, body: Step): Step {
  return (m) => {
    count(m);
    for (let left = Math.min(m.a, MAX_LOOP_COUNT); left >= 1 && m.jump === null; left--) {
      body(m);
      if (m.jump === 'continue') m.jump = null;
    }
    if (m.jump === 'break') m.jump = null;
  };
}

/** Calls a function of the caller's namespace. Without one, it reads the variable of the same name. */
export function callHost(variable: Variable, parameters: readonly Step[]): Step {
  const alias = shortName(variable.name);
  const values = parameters.map(() => 0);
  return (m) => {
    for (let i = 0; i < parameters.length; i++) {
      parameters[i](m);
      values[i] = m.a;
    }
    const implementation = m.namespace?.getFunction(variable.name) ?? m.namespace?.getFunction(alias);
    if (implementation) m.a = Number(implementation(...values));
    else m.a = variable.value;
  };
}
