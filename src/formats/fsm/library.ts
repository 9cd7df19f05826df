import { fileURLToPath } from 'node:url';
import { isUint8Array } from 'node:util/types';
import type { AnimationClip, FormulaOptions } from '../../animation/animation-clip';
import type { StateMachineDefinition } from '../../animation/fsm/definition';
import type { Action, Guard } from '../../animation/fsm/state';
import { checkFunction, checkInstance, checkName, checkObject } from '../../base/checks';
import { checkKeys } from '../../base/choices';
import { messageOf, TumbleboneError } from '../../base/errors';
import { Namespace } from '../../base/formulas/namespace';
import { checkFormatVersion } from '../../base/json/format-version';
import { valueAt } from '../../base/json/lenient-json';
import { parseTypedJson } from '../../base/json/typed-text';
import { MEBIBYTE, tallyUpTo } from '../../base/limits';
import { printable, quote } from '../../base/text';
import { type WarningListener, warningListener } from '../../base/warnings';
import { blame } from '../blame';
import { invalidFile } from '../file-errors';
import { readWholeFile } from '../files';
import { fullId, MachineConverter, type RegisteredVariable, toClip } from './convert';
import { CLIP, FILE, FORMAT_VERSION, MACHINE } from './file-format';

const MAX_BYTES = 16 * MEBIBYTE;
const MAX_WARNINGS = 2000;

/** What files may name by id. `onWarning` hears of all that is skipped or ignored, and of broken formulas. */
export interface StateMachineFileOptions<Owner> extends FormulaOptions {
  readonly guards?: Readonly<Record<string, Guard<Owner>>>;
  readonly actions?: Readonly<Record<string, Action<Owner>>>;
  readonly variables?: Readonly<Record<string, RegisteredVariable>>;
}

/** The text of a file, its bytes, or its parsed JSON. */
type Contents = string | Uint8Array | object;

interface Source {
  readonly label: string;
  readonly contents: Contents;
}

/** One machine or clip, not yet read. */
interface Element {
  readonly json: unknown;
  readonly path: string;
  readonly id: string | null;
  readonly warn: WarningListener;
}

function readFile({ label, contents }: Source, report: WarningListener): { machines: Element[]; clips: Element[] } {
  const tally = tallyUpTo(MAX_WARNINGS, 'unknown keys and other slips');
  const warn: WarningListener = (message) => {
    tally(1);
    report(`${printable(label)}: ${message}`);
  };
  const elementsOf = (list: unknown[] | undefined, key: string): Element[] =>
    (list ?? []).map((json, i) => {
      const id = valueAt(json, 'id');
      return { json, path: `${key}[${i}]`, id: ['string', 'number'].includes(typeof id) ? String(id) : null, warn };
    });
  try {
    const json =
      typeof contents === 'string' || isUint8Array(contents) ? parseTypedJson(contents, MAX_BYTES) : contents;
    checkFormatVersion(json, FORMAT_VERSION);
    if (!(valueAt(json, 'state_machines') ?? valueAt(json, 'animation_clips'))) {
      throw invalidFile('it must be an object with "state_machines" or "animation_clips"');
    }
    const { state_machines, animation_clips } = FILE.read(json, '', warn);
    return {
      machines: elementsOf(state_machines, 'state_machines'),
      clips: elementsOf(animation_clips, 'animation_clips'),
    };
  } catch (cause) {
    throw blame(label, cause);
  }
}

/** By full id, where the last of one id wins. One that is malformed is null, unless it has a sound namesake. */
function readElements<Item>(elements: readonly Element[], read: (element: Element) => Item): Map<string, Item | null> {
  const items = new Map<string, Item | null>();
  for (const element of elements) {
    const { id, path, warn } = element;
    const key = fullId(id ?? '');
    try {
      items.set(key, read(element));
    } catch (error) {
      if (!(error instanceof TumbleboneError)) throw error;
      warn(`${id === null ? path : quote(id)} is skipped: ${printable(messageOf(error))}`);
      if (!items.has(key)) items.set(key, null);
    }
  }
  return items;
}

function byFullId<Item>(
  items: Readonly<Record<string, Item>> = {},
  name: string,
  check: (item: Item, name: string) => Item,
): Map<string, Item> {
  return new Map(
    Object.entries(checkObject(items, name)).map(([id, item]) => [fullId(id), check(item, `${name}[${quote(id)}]`)]),
  );
}

function validIds(items: ReadonlyMap<string, unknown>): string[] {
  return [...items].flatMap(([id, item]) => (item === null ? [] : id));
}

/** The machines and clips of some files. An id is `namespace:path`, and `minecraft:` may be left off. */
export class StateMachineLibrary<Owner = unknown> {
  readonly #machines: ReadonlyMap<string, StateMachineDefinition<Owner> | null>;
  readonly #clips: ReadonlyMap<string, AnimationClip | null>;

  /** @internal */
  constructor(sources: readonly Source[], options: StateMachineFileOptions<Owner>) {
    const { namespace, onWarning } = checkKeys(options, 'options', [
      'guards',
      'actions',
      'variables',
      'namespace',
      'onWarning',
    ]);
    if (namespace !== undefined) checkInstance(namespace, 'namespace', Namespace);
    const registered = {
      guards: byFullId(options.guards, 'guards', checkFunction),
      actions: byFullId(options.actions, 'actions', checkFunction),
      variables: byFullId(options.variables, 'variables', checkObject),
    };
    const files = sources.map((source) => readFile(source, warningListener(onWarning)));

    this.#clips = readElements(
      files.flatMap((file) => file.clips),
      ({ json, path, warn }) => toClip(CLIP.read(json, path, warn), { namespace, onWarning: warn }),
    );
    const registry = { ...registered, namespace, clips: this.#clips };
    this.#machines = readElements(
      files.flatMap((file) => file.machines),
      ({ json, path, warn }) => {
        const machine = MACHINE.read(json, path, warn);
        return new MachineConverter(registry, (message) => warn(`in ${quote(machine.id)}, ${message}`)).convert(
          machine,
        );
      },
    );
  }

  /** Null if there is none of that id, or it was skipped. */
  machine(id: string): StateMachineDefinition<Owner> | null {
    return this.#machines.get(fullId(checkName(id, 'id'))) ?? null;
  }

  clip(id: string): AnimationClip | null {
    return this.#clips.get(fullId(checkName(id, 'id'))) ?? null;
  }

  machineIds(): string[] {
    return validIds(this.#machines);
  }

  clipIds(): string[] {
    return validIds(this.#clips);
  }
}

/** Reads the contents of one file or several: text, bytes or parsed JSON. A machine may play a clip of any of them. */
export function parseStateMachines<Owner = unknown>(
  contents: Contents | readonly Contents[],
  options: StateMachineFileOptions<Owner> = {},
): StateMachineLibrary<Owner> {
  const all: readonly Contents[] = Array.isArray(contents) ? contents : [contents];
  const labelOf = (i: number): string => (all.length === 1 ? 'The JSON' : `JSON ${i + 1}`);
  return new StateMachineLibrary(
    all.map((each, i) => ({ label: labelOf(i), contents: each })),
    options,
  );
}

/** The same, from one path or several. */
export async function loadStateMachines<Owner = unknown>(
  paths: string | URL | readonly (string | URL)[],
  options: StateMachineFileOptions<Owner> = {},
): Promise<StateMachineLibrary<Owner>> {
  const read = async (path: string | URL): Promise<Source> => {
    const label = path instanceof URL && path.protocol === 'file:' ? fileURLToPath(path) : checkName(path, 'path');
    return { label, contents: await readWholeFile(label, MAX_BYTES) };
  };
  return new StateMachineLibrary(await Promise.all([paths].flat().map(read)), options);
}
