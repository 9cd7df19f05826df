/** Expressions over a scenario's quantities. mathjs parses them, and only what is listed here is evaluated. */
import type { MathNode } from 'mathjs';
import { messageOf, TumbleboneError } from '../../base/errors';
import { Vec3 } from '../../base/math/vec3';
import { mathjs } from '../../base/mathjs';
import { plural, printable, quote } from '../../base/text';
import { dimension } from '../../base/units';
import { PATH } from '../paths';
import { flagOf, NotANumber, numberOf, type Quantity, vectorOf } from '../quantity';
import { PLAIN } from '../reading/dimensions';
import { oneOf, refusal } from '../reading/fault';
import { type Parameters, parameter } from '../reading/sweep';
import type { Simulation } from '../simulation';
import { FUNCTIONS, OPERATORS, sizeOf, truthOf, unitOf, type Value, withUnit } from './arithmetic';

const MAX_LENGTH = 1000;
const CONSTANTS: Readonly<Record<string, number>> = { pi: Math.PI, e: Math.E };
const PATH_OR_TEXT = new RegExp(String.raw`"[^"]*"|'[^']*'|(?<![\p{L}\d_$])${PATH}`, 'gu');

/** A trial reads nothing and skips nothing, so that a mistake anywhere shows before the run. */
type Evaluate = (isTrial: boolean) => Value;

interface Scope {
  readonly parameters: Parameters;
  /** By the symbols that stand for them. */
  readonly quantities: ReadonlyMap<string, Quantity>;
}

function checkLength(text: string): void {
  if (text.length > MAX_LENGTH) throw refusal(`an expression may have at most ${MAX_LENGTH} characters`);
}

function parse(source: string): MathNode {
  checkLength(source);
  // mathjs would drop the rest of the line as a comment.
  if (/#|&&|\|\|/.test(source)) throw refusal('an expression cannot hold "#", "&&" or "||"; write "and" and "or"');
  try {
    return mathjs().parse(source.replace(/\s+/g, ' '));
  } catch (error) {
    throw refusal(`the expression is not valid: ${printable(messageOf(error).replace(/ \(char \d+\)$/, ''))}`);
  }
}

function compileQuantity(quantity: Quantity): Evaluate {
  if (quantity.type === 'rotation') throw refusal('an expression cannot use a whole rotation; use its angle');
  if (quantity.type === 'flag') return (isTrial) => isTrial || quantity.read();
  if (quantity.type === 'choice') return (isTrial) => (isTrial ? '' : quantity.read());
  const measured = withUnit(quantity.dimension.unit);
  if (quantity.type === 'number') return (isTrial) => measured(isTrial ? 1 : quantity.read());
  return (isTrial) => (isTrial ? Vec3.X : quantity.read()).toArray().map(measured);
}

function compileSymbol(name: string, scope: Scope): Evaluate {
  const quantity = scope.quantities.get(name);
  if (quantity !== undefined) return compileQuantity(quantity);
  if (name.startsWith('$')) {
    const value = parameter(name.slice(1), scope.parameters);
    const isName = typeof value === 'string' && !/^\s*[+-]?\.?\d/.test(value);
    const source = typeof value === 'string' && !isName ? value : JSON.stringify(value);
    return compile(parse(source), { parameters: {}, quantities: new Map() });
  }
  if (Object.hasOwn(CONSTANTS, name)) return () => CONSTANTS[name];
  if (!mathjs().Unit.isValuelessUnit(name))
    throw refusal(`${quote(name)} is not a unit, a $parameter or a path such as crate.speed; a name needs quotes`);
  const unit = mathjs().unit(1, name);
  return () => unit;
}

/** A misspelt name would never be equal to anything. */
function checkChoices(operands: readonly MathNode[], scope: Scope): void {
  const math = mathjs();
  const [quantity] = operands.flatMap((node) => (math.isSymbolNode(node) && scope.quantities.get(node.name)) || []);
  if (quantity?.type !== 'choice') return;
  for (const node of operands) {
    if (node.filter((each) => math.isSymbolNode(each) && scope.quantities.has(each.name)).length === 0)
      oneOf('value', String(compile(node, scope)(true)), quantity.choices);
  }
}

function compileCall(name: string, nodes: readonly MathNode[], scope: Scope): Evaluate {
  const operands = nodes.map((node) => compile(node, scope));
  if (name === 'and' || name === 'or') {
    return (isTrial) => {
      const first = truthOf(operands[0](isTrial));
      return !isTrial && first === (name === 'or') ? first : truthOf(operands[1](isTrial));
    };
  }
  if (name === 'equal' || name === 'unequal') checkChoices(nodes, scope);
  const operation = OPERATORS.get(name) ?? FUNCTIONS.get(name);
  if (operation === undefined) throw refusal(`an expression cannot use the operator ${quote(name)}`);
  if (operation.length > 0 && operation.length !== nodes.length)
    throw refusal(`${name} takes ${plural(operation.length, 'value')}`);
  return (isTrial) => {
    const result = operation(...operands.map((operand) => operand(isTrial)));
    const isUnreal = (part: Value): boolean => typeof part !== 'boolean' && Number.isNaN(sizeOf(part));
    if (!isTrial && [result].flat().some(isUnreal)) throw new NotANumber(`${name} gives NaN`);
    return result;
  };
}

function compile(node: MathNode, scope: Scope): Evaluate {
  const math = mathjs();
  if (math.isParenthesisNode(node)) return compile(node.content, scope);
  if (math.isSymbolNode(node)) return compileSymbol(node.name, scope);
  if (math.isOperatorNode(node)) return compileCall(node.fn, node.args, scope);
  if (math.isFunctionNode(node))
    return compileCall(oneOf('function', String(node.fn.name), [...FUNCTIONS.keys()]), node.args, scope);
  if (math.isRelationalNode(node)) {
    const links = node.conditionals.map((name, i) => compileCall(name, node.params.slice(i, i + 2), scope));
    return (isTrial) => links.map((link) => link(isTrial)).every(Boolean);
  }
  if (math.isArrayNode(node) && node.items.length === 3) {
    const items = node.items.map((item) => compile(item, scope));
    return (isTrial) => items.map((item) => item(isTrial)) as Value;
  }
  if (math.isConstantNode(node)) {
    const { value }: { value: unknown } = node;
    if (typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return () => value as Value;
    throw refusal(`an expression cannot hold ${value}`);
  }
  throw refusal(
    node.type === 'AssignmentNode' ? 'to compare, write "=="' : 'it is not an expression that gives one value',
  );
}

function evaluator(source: string, scope: Scope): Evaluate {
  const evaluate = compile(parse(source), scope);
  return (isTrial) => {
    try {
      return evaluate(isTrial);
    } catch (error) {
      if (error instanceof TumbleboneError) throw error;
      throw refusal(`the expression cannot be worked out: ${printable(messageOf(error))}`);
    }
  };
}

function asQuantity(evaluate: Evaluate): Quantity {
  const trial = evaluate(true);
  if (typeof trial === 'boolean') return flagOf(() => truthOf(evaluate(false)));
  const unit = unitOf([trial].flat()[0]);
  const of = unit === '' ? PLAIN : dimension(unit, `"2 ${unit}"`, {});
  if (!Array.isArray(trial)) return numberOf(of, () => sizeOf(evaluate(false)));
  return vectorOf(of, () => Vec3.fromArray([evaluate(false)].flat().map(sizeOf)));
}

/** Gives the expression as a quantity, and those that it reads by their paths. */
export function compileExpression(
  text: string,
  simulation: Simulation,
): { quantity: Quantity; quantities: Map<string, Quantity> } {
  checkLength(text);
  const quantities = new Map<string, Quantity>();
  const source = text.replace(PATH_OR_TEXT, (path) => {
    if (/^["']/.test(path)) return path;
    if (!quantities.has(path)) quantities.set(path, simulation.quantity(path));
    return `_${[...quantities.keys()].indexOf(path)}`;
  });
  const bySymbol = new Map([...quantities.values()].map((quantity, i) => [`_${i}`, quantity]));
  const quantity = asQuantity(evaluator(source, { parameters: simulation.parameters, quantities: bySymbol }));
  if (quantities.size === 0) throw refusal(`${quote(text)} measures nothing; it needs a path such as crate.speed`);
  return { quantity, quantities };
}

/** Works out a formula of parameters, and gives the result as it would stand in a file. */
export function calculate(formula: string, parameters: Parameters): unknown {
  const written = (value: Value): unknown => {
    if (Array.isArray(value)) return value.map(written);
    return typeof value === 'object' ? `${sizeOf(value)} ${unitOf(value)}` : value;
  };
  try {
    return written(evaluator(formula, { parameters, quantities: new Map() })(false));
  } catch (error) {
    throw error instanceof NotANumber ? refusal(error.message) : error;
  }
}
