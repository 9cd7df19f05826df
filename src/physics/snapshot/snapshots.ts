import { isSharedArrayBuffer, isUint8Array } from 'node:util/types';
import { requireAddon } from '../../../binding/load';
import { checkBoolean, checkList, invalidArgument } from '../../base/checks';
import { checkKeys } from '../../base/choices';
import { messageOf, TumbleboneError } from '../../base/errors';
import type { Origin } from '../origin';
import { type BodyShape, checkShape } from '../shapes/body-shape';
import type { Recall } from '../world/participants';
import type { WorldCore } from '../world/world-core';
import { type BulkyShape, isBulky } from './bulky-shapes';
import { badSnapshot, bytesOf, encode, readWhole } from './bytes';
import { checksumOf, pack, type Section, STATE_SECTION, unpack } from './container';
import { DEFINITION_SECTIONS, Definitions, type Plan, type WorldObjects } from './definitions';
import { checkLimit, type Limits, NO_LIMITS, type RestoreLimits, readLimits } from './restore-limits';
import { isSnapshotSection, ORIGIN, readOrigin, type SnapshotSection, snapshotSections } from './sections';

export interface SnapshotOptions {
  /** False leaves out meshes and height fields, and names them by their hash, which suits a snapshot of every tick. */
  readonly meshes?: boolean;
  /** The snapshot is a view of this array if it fits there. That saves the cost of fresh memory. */
  readonly into?: Uint8Array;
}

export interface RestoreOptions extends RestoreLimits {
  /** Meshes and height fields that the snapshot left out and the world does not hold. */
  readonly shapes?: readonly BodyShape[];
}

export interface RestoreResult {
  /** Whether the world will go on bit for bit: it needs the exactRestore capability, and the snapshot's engine. */
  readonly exact: boolean;
}

/** A snapshot that has been read and checked, all but its native state. */
interface Prepared {
  readonly engine: string;
  readonly plan: Plan;
  readonly state: Uint8Array;
  readonly settlers: readonly (() => void)[];
}

/** What a world remembers of a snapshot that it took. */
interface Taken {
  readonly checksum: bigint;
  readonly objects: WorldObjects;
  readonly recall: Recall;
}

const ENGINE_SECTION = 'engine';
const NOTHING = new Uint8Array(0);

function isKnownSection(name: string): boolean {
  return [ENGINE_SECTION, STATE_SECTION, ...DEFINITION_SECTIONS].includes(name) || isSnapshotSection(name);
}

/** Not a Buffer, whose `slice` does not copy. */
function plainView(bytes: Uint8Array, name: string): Uint8Array {
  if (!isUint8Array(bytes)) throw invalidArgument(name, 'a Uint8Array', bytes);
  return bytes.length === 0 ? NOTHING : bytesOf(bytes);
}

export function originOfSnapshot(bytes: Uint8Array): Origin {
  const view = plainView(bytes, 'bytes');
  try {
    return readWhole(unpack(view, isKnownSection).get(ORIGIN.name) ?? NOTHING, readOrigin);
  } catch (error) {
    throw asSnapshotError(error);
  }
}

/** One world's side of saving and restoring. */
export class Snapshots {
  readonly #definitions: Definitions;
  /** For as long as a snapshot is kept, so are the objects that were in it. */
  readonly #taken = new WeakMap<Uint8Array, Taken>();

  /** `rehearse` restores bytes in a scratch world. */
  constructor(
    private readonly core: WorldCore,
    private readonly rehearse: (bytes: Uint8Array, options: RestoreOptions) => void,
  ) {
    this.#definitions = new Definitions(core);
  }

  take(options: SnapshotOptions): Uint8Array {
    const { meshes = true, into = NOTHING } = checkKeys(options, 'options', ['meshes', 'into']);
    checkBoolean(meshes, 'meshes');
    const room = plainView(into, 'into');
    this.core.synchronized();
    return this.#take(meshes, room);
  }

  hash(): string {
    const world = this.core.synchronized();
    const { hash } = requireAddon();
    const sections = [
      ...this.#definitions.hashedSections(),
      ...this.#write(snapshotSections().filter(({ isHashed }) => isHashed)),
    ];
    const digests = encode((out) => {
      for (const { name, parts } of sections) {
        out.name(name);
        for (const part of parts) out.u64(hash(part));
      }
      out.u64(world.hashState());
    });
    return hash(digests).toString(16).padStart(16, '0');
  }

  restore(given: Uint8Array, options: RestoreOptions): RestoreResult {
    const { shapes = [] } = checkKeys(options, 'options', ['shapes', 'maxBytes', 'maxBodies', 'maxJoints']);
    const bulky = Array.from(checkList(shapes, 'shapes'), (shape) => checkShape(shape, 'each of shapes')).filter(
      isBulky,
    );
    const view = plainView(given, 'bytes');
    const taken = this.#takenAs(given);
    const asked = readLimits(options);
    const limits = taken === undefined ? asked : NO_LIMITS;
    checkLimit(view.length, limits, 'maxBytes');
    // Another thread could change shared bytes after they were checked.
    const bytes = isSharedArrayBuffer(view.buffer) ? view.slice() : view;
    const { native, events, participants } = this.core;
    native.open();

    const original = taken?.objects;
    let prepared = this.#prepare(bytes, original, bulky, limits);
    // Only bytes that have been found sound may change anything, and the plan must be for the world as it then is.
    if (taken?.recall()) prepared = this.#prepare(bytes, original, bulky, limits);
    const isExact = native.engine.capabilities.includes('exactRestore');
    // The addon can judge the state only once the definitions match it, which is too late to leave the world as it
    // was. So there has to be a way back; and where that is not exact, a rehearsal of bytes from elsewhere.
    const isAtRisk = prepared.plan.changesWorld && !(isExact && original !== undefined);
    if (isAtRisk && !isExact && original === undefined)
      this.rehearse(bytes, { ...limits, shapes: [...bulky, ...this.#definitions.bulkyShapes()] });
    this.#commitOrGoBack(prepared, isAtRisk ? this.#take(false, NOTHING) : null);
    events.clear();
    participants.afterRestore();
    return { exact: prepared.engine === native.engine.name && isExact };
  }

  #write(sections: readonly SnapshotSection[]): Section[] {
    return sections
      .map((section) => ({ name: section.name, parts: [encode((out) => section.write(this.core, out))] }))
      .filter(({ parts }) => parts[0].length > 0);
  }

  #take(withMeshes: boolean, into: Uint8Array): Uint8Array {
    const { native, participants } = this.core;
    const sections = [
      { name: ENGINE_SECTION, parts: [encode((out) => out.name(native.engine.name))] },
      ...this.#definitions.hashedSections(),
      ...this.#definitions.otherSections(withMeshes),
      ...this.#write(snapshotSections()),
    ];
    const bytes = pack(sections, native.open(), into);
    const [objects, recall] = [this.#definitions.objects(), participants.bookmark()];
    this.#taken.set(bytes, { checksum: checksumOf(bytes), objects, recall });
    native.snapshotCount++;
    return bytes;
  }

  /** The caller may have written other bytes into an array that this world gave out. */
  #takenAs(bytes: Uint8Array): Taken | undefined {
    const taken = this.#taken.get(bytes);
    return taken !== undefined && bytes.length > 0 && taken.checksum === checksumOf(bytes) ? taken : undefined;
  }

  #prepare(
    bytes: Uint8Array,
    original: WorldObjects | undefined,
    shapes: readonly BulkyShape[],
    limits: Limits,
  ): Prepared {
    try {
      const sections = unpack(bytes, isKnownSection);
      const section = (name: string): Uint8Array => sections.get(name) ?? NOTHING;
      const plan = this.#definitions.plan(section, original, shapes, limits);
      const settlers = snapshotSections().map((each) =>
        readWhole(section(each.name), (input) => each.read(this.core, input, plan.bodyById)),
      );
      const engine = readWhole(section(ENGINE_SECTION), (input) => input.name());
      return { engine, plan, state: section(STATE_SECTION), settlers: [plan.settle, ...settlers] };
    } catch (error) {
      throw asSnapshotError(error);
    }
  }

  #commitOrGoBack(prepared: Prepared, wayBack: Uint8Array | null): void {
    try {
      this.#commit(prepared);
    } catch (error) {
      if (wayBack !== null) this.#commit(this.#prepare(wayBack, this.#takenAs(wayBack)?.objects, [], NO_LIMITS));
      throw asSnapshotError(error);
    }
  }

  #commit({ plan, state, settlers }: Prepared): void {
    const { native } = this.core;
    plan.apply();
    const problem = native.open().restoreState(state);
    if (problem !== null) throw badSnapshot(problem);
    native.tick = native.open().tick();
    native.epoch++;
    native.snapshotCount++;
    for (const settle of settlers) settle();
  }
}

/** A snapshot's numbers go through the same checks as a caller's. */
function asSnapshotError(error: unknown): unknown {
  const isBadValue =
    error instanceof TumbleboneError && (error.code === 'INVALID_ARGUMENT' || error.code === 'LIMIT_EXCEEDED');
  return isBadValue ? badSnapshot(messageOf(error), { cause: error }) : error;
}
