import { checkFunction, checkInstance, checkName, checkNumber } from '../checks';

export type FormulaFunction = (...values: number[]) => number;

/** The variables and functions that formulas may use. Names may contain dots, as in `query.speed`. */
export class Namespace {
  /** A number in a cell changes in place, where a number in a map would be allocated anew. */
  readonly #variables = new Map<string, { value: number }>();
  readonly #functions: Map<string, FormulaFunction>;

  /** A child starts with a copy of what its parent holds. */
  constructor(parent: Namespace | null = null) {
    if (parent !== null) checkInstance(parent, 'parent', Namespace);
    this.#functions = new Map(parent === null ? [] : parent.#functions);
    for (const [name, { value }] of parent === null ? [] : parent.#variables) this.set(name, value);
  }

  has(name: string): boolean {
    return this.#variables.has(name);
  }

  /** A variable that has never been set is 0. */
  get(name: string): number {
    return this.#variables.get(name)?.value ?? 0;
  }

  set(name: string, value: number): this {
    if (!Number.isFinite(value)) checkNumber(value, `the value of ${name}`);
    this.cell(name).value = value;
    return this;
  }

  /** @internal Makes the variable if there is none. */
  cell(name: string): { value: number } {
    const known = this.#variables.get(name);
    if (known !== undefined) return known;
    const cell = { value: 0 };
    this.#variables.set(checkName(name, 'name'), cell);
    return cell;
  }

  getFunction(name: string): FormulaFunction | null {
    return this.#functions.get(name) ?? null;
  }

  setFunction(name: string, implementation: FormulaFunction): this {
    checkFunction(implementation, 'implementation');
    this.#functions.set(checkName(name, 'name'), implementation);
    return this;
  }
}
