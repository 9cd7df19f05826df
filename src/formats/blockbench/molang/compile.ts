import { getOrAdd } from '../../../base/lists';
import { plural, quote } from '../../../base/text';
import { invalidFile } from '../../file-errors';
import { fullName, type Machine, molangString, type Step, Variable } from './machine';
import { BINARY_OPERATORS, MATH_FUNCTIONS, MAX_DICE, UNARY_OPERATORS } from './operations';
import * as steps from './steps';
import { Tokens } from './tokens';

const MAX_NESTING = 64;
const CONSTANTS: ReadonlyMap<string, number> = new Map([
  ['true', 1],
  ['false', 0],
]);
const READ_ONLY = /^(query\.|math\.|context\.|this$)/;

export interface Formula {
  readonly run: Step;
  /** The most tokens that its loops can run through. */
  readonly loopWork: number;
  /** What it reads, `temp.` variables aside. */
  readonly inputs: ReadonlySet<Variable>;
}

/** Descends through the grammar, from statements to single values. */
class Compiler {
  readonly #temporaries = new Map<string, Variable>();
  readonly #inputs = new Set<Variable>();
  #depth = 0;
  #loopWork = 0;

  constructor(
    private readonly tokens: Tokens,
    private readonly machine: Machine,
  ) {}

  formula(): Formula {
    const body = this.#statements('');
    const temporaries = [...this.#temporaries.values()];
    const run: Step = (m) => {
      for (const temporary of temporaries) temporary.load(null);
      m.jump = null;
      body(m);
    };
    return { run, loopWork: this.#loopWork, inputs: this.#inputs };
  }

  #statements(end: string): Step {
    const statements: Step[] = [];
    while (!this.tokens.accept(end)) {
      if (this.tokens.accept(';')) continue;
      statements.push(this.#expression());
      if (!this.tokens.sees(end)) this.tokens.expect(';');
    }
    return steps.sequence(statements);
  }

  #expression(): Step {
    if (++this.#depth > MAX_NESTING) throw invalidFile(`it is nested deeper than the limit of ${MAX_NESTING}`);
    const step = this.#assignment() ?? this.#fallback() ?? this.#conditional();
    this.#depth--;
    return step;
  }

  #nameBefore(symbol: string): string | null {
    if (this.tokens.peek().kind !== 'name' || !this.tokens.sees(symbol, 1)) return null;
    const name = fullName(this.tokens.take().text);
    this.tokens.take();
    return name;
  }

  #assignment(): Step | null {
    const name = this.#nameBefore('=');
    if (name === null) return null;
    if (READ_ONLY.test(name)) throw invalidFile(`${quote(name)} cannot be assigned to`);
    return steps.assign(this.#variable(name), this.#expression());
  }

  #fallback(): Step | null {
    const name = this.#nameBefore('??');
    return name === null ? null : steps.readOr(this.#input(name), this.#expression());
  }

  #conditional(): Step {
    const condition = this.#logical('||', () => this.#logical('&&', () => this.#binary(0)));
    // Only a variable can lack a value, so after anything else the fallback is never needed.
    if (this.tokens.accept('??')) this.#expression();
    if (!this.tokens.accept('?')) return condition;
    return steps.choose(condition, this.#expression(), this.tokens.accept(':') ? this.#expression() : steps.ZERO);
  }

  #logical(symbol: '&&' | '||', operand: () => Step): Step {
    const operands = [operand()];
    while (this.tokens.accept(symbol)) operands.push(operand());
    return operands.length === 1 ? operands[0] : steps.shortCircuit(operands, symbol === '||');
  }

  #operator(table: ReadonlyMap<string, Step>): Step | undefined {
    const { text } = this.tokens.peek();
    return table.has(text) && this.tokens.accept(text) ? table.get(text) : undefined;
  }

  /** A run of operators becomes a list, so that its length does not deepen the stack. */
  #binary(level: number): Step {
    if (level === BINARY_OPERATORS.length) return this.#unary();
    const run = [this.#binary(level + 1)];
    const table = BINARY_OPERATORS[level];
    for (let operation = this.#operator(table); operation; operation = this.#operator(table)) {
      run.push(steps.combine(operation, this.#binary(level + 1)));
    }
    return steps.sequence(run);
  }

  #unary(): Step {
    const prefixes: Step[] = [];
    for (let prefix = this.#operator(UNARY_OPERATORS); prefix; prefix = this.#operator(UNARY_OPERATORS)) {
      prefixes.push(prefix);
    }
    return steps.sequence([this.#primary(), ...prefixes.reverse()]);
  }

  #primary(): Step {
    const { tokens } = this;
    const { kind } = tokens.peek();
    if (kind === 'number') return steps.constant(Number(tokens.take().text));
    if (kind === 'string') return steps.constant(molangString(tokens.take().text));
    if (kind === 'name') return this.#named(fullName(tokens.take().text));
    if (tokens.accept('{')) return this.#statements('}');
    tokens.expect('(');
    const inner = this.#expression();
    tokens.expect(')');
    return inner;
  }

  #named(name: string): Step {
    const constant = CONSTANTS.get(name);
    if (constant !== undefined) return steps.constant(constant);
    if (name === 'return') return steps.jump(name, this.#expression());
    if (name === 'break' || name === 'continue') return steps.jump(name, steps.ZERO);
    if (name === 'loop') return this.#loop();
    if (name.startsWith('math.')) return this.#math(name);
    if (!this.tokens.sees('(')) return steps.read(this.#input(name));
    if (!name.includes('.')) throw invalidFile(`there is no function ${quote(name)}`);
    return steps.callHost(this.#input(name), this.#parameters());
  }

  #parameters(): Step[] {
    const parameters: Step[] = [];
    if (!this.tokens.accept('(')) return parameters;
    while (!this.tokens.accept(')')) {
      if (parameters.length > 0) this.tokens.expect(',');
      parameters.push(this.#expression());
    }
    return parameters;
  }

  #math(name: string): Step {
    const known = MATH_FUNCTIONS.get(name);
    if (known === undefined) throw invalidFile(`there is no function ${quote(name)}`);
    const parameters = this.#parameters();
    if (parameters.length !== known.arity) throw invalidFile(`${name} takes ${plural(known.arity, 'argument')}`);
    if (name.startsWith('math.die_roll')) this.#loopWork += MAX_DICE;
    return steps.apply(known.operation, parameters);
  }

  #loop(): Step {
    const { tokens } = this;
    tokens.expect('(');
    const literal = tokens.peek().kind === 'number' && tokens.sees(',', 1) ? Number(tokens.peek().text) : Infinity;
    const count = this.#expression();
    tokens.expect(',');
    const start = tokens.position;
    const workBefore = this.#loopWork;
    const body = this.#expression();
    const workOfBody = tokens.position - start + this.#loopWork - workBefore;
    this.#loopWork = workBefore + Math.min(literal, steps.MAX_LOOP_COUNT) * workOfBody;
    tokens.expect(')');
    return steps.loop(count, body);
  }

  #input(name: string): Variable {
    const variable = this.#variable(name);
    if (!this.#temporaries.has(name)) this.#inputs.add(variable);
    return variable;
  }

  #variable(name: string): Variable {
    if (!name.startsWith('temp.')) return this.machine.variable(name);
    return getOrAdd(this.#temporaries, name, () => new Variable(name));
  }
}

/** Names are only ever keys of maps, so a formula can reach nothing but the machine's variables. Throws if it is broken. */
export function compileMolang(text: string, machine: Machine): Formula {
  return new Compiler(new Tokens(text), machine).formula();
}
