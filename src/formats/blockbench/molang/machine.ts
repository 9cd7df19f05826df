import { invalidArgument } from '../../../base/checks';
import type { Namespace } from '../../../base/formulas/namespace';
import { Random } from '../../../base/random';

/** A compiled piece of a formula. It leaves its result in `a`, because a returned number would be allocated. */
export type Step = (machine: Machine) => void;

export type Jump = 'break' | 'continue' | 'return';

const SHORT_PREFIXES: ReadonlyMap<string, string> = new Map([
  ['query', 'q'],
  ['variable', 'v'],
  ['temp', 't'],
  ['context', 'c'],
]);
const LONG_PREFIXES = new Map([...SHORT_PREFIXES].map(([long, short]) => [short, long]));

function respell(name: string, prefixes: ReadonlyMap<string, string>): string {
  return name.replace(/^\w+(?=\.)/, (prefix) => prefixes.get(prefix) ?? prefix);
}

/** Turns `q.is_alive` into `query.is_alive`. */
export function fullName(name: string): string {
  return respell(name, LONG_PREFIXES);
}

export function shortName(name: string): string {
  return respell(name, SHORT_PREFIXES);
}

/** The number that stands for a string in a formula, to give to a variable or compare with a function's argument. */
export function molangString(text: string): number {
  if (typeof text !== 'string') throw invalidArgument('text', 'a string', text);
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}

/** Queries for which 0 would be a strange answer. */
const DEFAULTS: ReadonlyMap<string, number> = new Map([
  ['query.delta_time', 1 / 20],
  ['query.health', 20],
  ['query.is_alive', 1],
  ['query.is_on_ground', 1],
  ['query.max_health', 20],
  ['query.model_scale', 1],
]);

export class Variable {
  value = 0;
  /** By the caller or by a formula, in this sample. */
  isSet = false;
  readonly #shortName: string;
  readonly #default: number;

  constructor(readonly name: string) {
    this.#shortName = shortName(name);
    this.#default = DEFAULTS.get(name) ?? 0;
  }

  load(namespace: Namespace | null): void {
    const name = namespace?.has(this.name) ? this.name : this.#shortName;
    this.isSet = namespace?.has(name) ?? false;
    if (namespace !== null && this.isSet) this.value = namespace.get(name);
    else this.value = this.#default;
  }
}

/** The registers and variables of one clip's formulas. Nothing in it outlasts a sample. */
export class Machine {
  a = 0;
  b = 0;
  c = 0;
  /** Set while statements are being skipped. */
  jump: Jump | null = null;
  namespace: Namespace | null = null;
  readonly random = new Random();
  readonly #byName = new Map<string, Variable>();
  readonly #variables: Variable[] = [];
  readonly animTime = new Variable('query.anim_time');
  readonly keyProgress = new Variable('query.key_frame_lerp_time');
  readonly self = new Variable('this');
  readonly lifeTime = this.variable('query.life_time');
  readonly #seed = this.variable('query.random_seed');

  constructor() {
    for (const own of [this.animTime, this.keyProgress, this.self]) this.#byName.set(own.name, own);
  }

  variable(name: string): Variable {
    let variable = this.#byName.get(name);
    if (variable === undefined) {
      variable = new Variable(name);
      this.#byName.set(name, variable);
      this.#variables.push(variable);
    }
    return variable;
  }

  /** Whether the sampler sets it, so that the caller cannot. */
  provides(variable: Variable): boolean {
    return variable === this.animTime || variable === this.keyProgress || variable === this.self;
  }

  /** Starts a sample at `animTime`. */
  begin(namespace: Namespace | null): void {
    this.namespace = namespace;
    for (const variable of this.#variables) variable.load(namespace);
    if (!this.lifeTime.isSet) this.lifeTime.value = this.animTime.value;
    this.random.restart(this.#seed.value | 0, (this.lifeTime.value * 1000) | 0);
  }
}
