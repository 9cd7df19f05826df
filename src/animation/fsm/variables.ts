import { checkBoolean, checkInteger, checkName, checkNumber, invalidArgument } from '../../base/checks';
import { checkChoice, checkKeys } from '../../base/choices';
import { TumbleboneError } from '../../base/errors';
import { readVec3, Vec3, type Vec3Like } from '../../base/math/vec3';
import { quote } from '../../base/text';

export type VariableValue = number | boolean | string | Readonly<Vec3>;
export type VariableInput = number | boolean | string | Vec3Like;

function checkText(value: unknown, name: string): string {
  if (typeof value === 'string') return value;
  throw invalidArgument(name, 'a string', value);
}

const TYPES = {
  float: { zero: 0, read: (value: unknown, name: string) => checkNumber(value, name) },
  int: {
    zero: 0,
    read: (value: unknown, name: string) => checkInteger(value, name, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
  },
  bool: { zero: false, read: checkBoolean },
  string: { zero: '', read: checkText },
  vec3: { zero: Vec3.ZERO, read: (value: unknown, name: string): Readonly<Vec3> => readVec3(value as Vec3Like, name) },
};

export type VariableType = keyof typeof TYPES;
export const VARIABLE_TYPES = Object.keys(TYPES) as VariableType[];

export interface VariableDefinition {
  readonly name: string;
  /** `float` when left out. */
  readonly type?: VariableType;
  /** The type's zero when left out. */
  readonly default?: VariableInput;
  /** Whether it returns to its default after each tick. */
  readonly ephemeral?: boolean;
  /** When false, only the machine's own actions may set it. */
  readonly externalWritable?: boolean;
  /** Whether `syncedValues` lists it. */
  readonly sync?: boolean;
}

export interface Variable extends Required<VariableDefinition> {
  readonly default: VariableValue;
  /** Names it in messages. */
  readonly label: string;
}

const KEYS = ['name', 'type', 'default', 'ephemeral', 'externalWritable', 'sync'] as const;

export function readVariable(definition: VariableDefinition): Variable {
  const {
    name,
    type = 'float',
    ephemeral = false,
    externalWritable = true,
    sync = false,
  } = checkKeys(definition, 'a variable', KEYS);
  const label = `variable ${quote(checkName(name, "a variable's name"))}`;
  checkChoice(type, `the type of ${label}`, VARIABLE_TYPES);
  for (const [flag, value] of Object.entries({ ephemeral, externalWritable, sync })) {
    checkBoolean(value, `${flag} of ${label}`);
  }
  const initial = TYPES[type].read(definition.default ?? TYPES[type].zero, `the default of ${label}`);
  return { name, label, type, default: initial, ephemeral, externalWritable, sync };
}

/** @internal */
export interface Slot {
  readonly variable: Variable;
  value: VariableValue;
  /** How a true value that was not simply set goes away. */
  lasts: 'this tick' | 'until consumed' | null;
}

/** @internal One machine's values. */
export class Variables {
  readonly slots: readonly Slot[];
  /** True while the machine's own actions may be running. */
  isTicking = false;
  readonly #byName: ReadonlyMap<string, Slot>;

  constructor(variables: readonly Variable[]) {
    this.slots = variables.map((variable) => ({ variable, value: variable.default, lasts: null }));
    this.#byName = new Map(this.slots.map((slot) => [slot.variable.name, slot]));
  }

  has(name: string): boolean {
    return this.#byName.has(name);
  }

  get(name: string): VariableValue {
    const { value } = this.#slot(name);
    return typeof value === 'object' ? value.clone() : value;
  }

  set(name: string, value: VariableInput, lasts: Slot['lasts'] = null): void {
    const slot = this.#slot(name);
    const { type, label, externalWritable } = slot.variable;
    if (!externalWritable && !this.isTicking) {
      throw new TumbleboneError('INVALID_STATE', `Only the machine's own actions may set ${label}`);
    }
    slot.value = TYPES[type].read(value, label);
    slot.lasts = lasts;
  }

  /** A latch stays up for the rest of this tick, so that every layer sees it. */
  consume(name: string): void {
    const slot = this.#slot(name);
    if (slot.lasts === 'until consumed') slot.lasts = 'this tick';
  }

  endTick(): void {
    for (let i = 0; i < this.slots.length; i++) {
      const slot = this.slots[i];
      if (slot.lasts === 'until consumed') continue;
      if (slot.lasts === 'this tick') slot.value = false;
      else if (slot.variable.ephemeral) slot.value = slot.variable.default;
      slot.lasts = null;
    }
  }

  #slot(name: string): Slot {
    const slot = this.#byName.get(name);
    if (slot !== undefined) return slot;
    throw invalidArgument(
      'name',
      `a variable of this machine (${[...this.#byName.keys()].map(quote).join(', ')})`,
      name,
    );
  }
}
