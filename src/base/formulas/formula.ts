import type { EvalFunction, MathNode } from 'mathjs';
import { messageOf } from '../errors';
import { mathjs } from '../mathjs';
import { quote } from '../text';
import { DEGREE } from '../units';
import { invalidFormula, translateFormula } from './formula-syntax';
import type { FormulaFunction, Namespace } from './namespace';

const CONSTANTS: ReadonlyMap<string, number> = new Map(
  Object.entries({ pi: Math.PI, e: Math.E, True: 1, False: 0, true: 1, false: 0 }),
);

const { sin, cos, tan, asin, acos, atan, log, log10, exp, round, sqrt, floor, ceil, abs, pow, max, min } = Math;

const FUNCTIONS: ReadonlyMap<string, FormulaFunction> = new Map(
  Object.entries({
    ...{ sin, cos, tan, asin, acos, atan, log, lg: log10, exp, round, sqrt, floor, ceil, abs, pow, max, min },
    rad: (degrees: number) => degrees * DEGREE,
    deg: (radians: number) => radians / DEGREE,
  }),
);

/** The operators of mathjs would give a complex power, and a remainder with the sign of the divisor. */
const REAL_OPERATORS: Readonly<Record<string, FormulaFunction>> = { pow, mod: (a, b) => a % b };

const PLAIN_NODES = ['ConstantNode', 'SymbolNode', 'ParenthesisNode', 'OperatorNode', 'FunctionNode'];

function parse(source: string): MathNode {
  try {
    return mathjs().parse(source);
  } catch (error) {
    const isCutShort = /end of expression/.test(messageOf(error));
    throw invalidFormula(isCutShort ? 'it ends too soon' : 'a value or an operator is out of place');
  }
}

function checkNode(node: MathNode, functions: readonly string[], namespace: Namespace | null): void {
  const math = mathjs();
  if (math.isRelationalNode(node)) throw invalidFormula('comparisons cannot be chained; join them with "and"');
  if (!PLAIN_NODES.includes(node.type) || (math.isOperatorNode(node) && node.implicit)) {
    throw invalidFormula('an operator is missing');
  }
  if (math.isSymbolNode(node) && !/^[vf]\d+$/.test(node.name)) throw invalidFormula('an operator is out of place');
  if (!math.isFunctionNode(node)) return;
  const name = functions[Number(node.fn.name?.slice(1))];
  if (name === undefined) throw invalidFormula('an operator is out of place');
  if (namespace?.getFunction(name)) return;
  const standard = FUNCTIONS.get(name);
  if (standard === undefined) throw invalidFormula(`there is no function ${quote(name)}`);
  const takesAny = standard === max || standard === min;
  if (takesAny ? node.args.length === 0 : node.args.length !== standard.length) {
    throw invalidFormula(`${name} cannot take ${node.args.length} values`);
  }
}

function withRealOperators(node: MathNode): MathNode {
  const math = mathjs();
  const inner = node.map(withRealOperators);
  return math.isOperatorNode(inner) && inner.fn in REAL_OPERATORS ? new math.FunctionNode(inner.fn, inner.args) : inner;
}

/**
 * Arithmetic and logic that mathjs evaluates. It has no loops, lists, text or assignment, and can reach only the
 * standard functions and what a namespace holds, so it is safe to take from a file.
 */
export class Formula {
  readonly #compiled: EvalFunction;
  readonly #scope = new Map<string, number | FormulaFunction>(Object.entries(REAL_OPERATORS));
  readonly #variables: readonly { name: string; alias: string }[];
  #namespace: Namespace | null = null;

  /** It may call the standard functions, and those of `known`. The error of a broken one says only what is wrong. */
  constructor(text: string, known: Namespace | null) {
    const { source, variables, functions } = translateFormula(text);
    const root = parse(source);
    root.traverse((node) => checkNode(node, functions, known));
    this.#compiled = withRealOperators(root).compile();
    this.#variables = variables.map((name, i) => ({ name, alias: `v${i}` }));
    for (const [i, name] of functions.entries()) {
      const usual = known?.getFunction(name) ?? FUNCTIONS.get(name);
      this.#scope.set(`f${i}`, (...values) =>
        Number((this.#namespace?.getFunction(name) ?? usual)?.(...values.map(Number))),
      );
    }
  }

  /** True is 1, and false is 0. The result may be NaN or infinite. `own` holds variables that hide the namespace's. */
  evaluate(namespace: Namespace, own: Namespace): number {
    this.#namespace = namespace;
    for (const { name, alias } of this.#variables) {
      this.#scope.set(alias, CONSTANTS.get(name) ?? (own.has(name) ? own : namespace).get(name));
    }
    return Number(this.#compiled.evaluate(this.#scope));
  }
}
