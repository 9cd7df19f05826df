import { quote } from '../base/text';
import { GenericRigidBody } from '../physics/generic-rigid-body';
import type { RigidBodyWorld } from '../physics/rigid-body-world';
import type { Host, Solid, Thing } from './feature';
import type { WorldSettings } from './features/world';
import { followPath } from './paths';
import type { Quantity } from './quantity';
import { refusal } from './reading/fault';
import { fileFrom } from './reading/shapes';
import type { Parameters } from './reading/sweep';

/** What the runs of one scenario share. */
export interface Surroundings {
  /** Where its paths start. */
  readonly folder: string;
  readonly cache: Map<string, unknown>;
  warn(message: string): void;
}

/** One run of a scenario: a world, the things that have names in it, and its clock. */
export class Simulation {
  readonly world: RigidBodyWorld;
  readonly things = new Map<string, Thing>();
  /** The steps taken since the run began. A restore does not turn it back. */
  tick = 0;
  /** The scenario's `world` section, for a feature that makes more worlds. */
  settings: WorldSettings | null = null;
  readonly #unfinished: (() => void)[] = [];
  readonly #before: ((seconds: number) => void)[] = [];
  readonly #after: ((seconds: number) => void)[] = [];
  readonly #shared = new Map<unknown, unknown>();

  constructor(
    readonly host: Host,
    readonly parameters: Parameters,
    readonly surroundings: Surroundings,
  ) {
    this.world = host.world;
  }

  hertz(): number {
    return this.world.simulationHertz();
  }

  name(name: string, thing: Thing): void {
    const other = this.things.get(name);
    if (other !== undefined) throw refusal(`the name ${quote(name)} is taken by a ${other.kind.noun}`);
    this.things.set(name, thing);
  }

  /** By a name or a path, such as `knight.part(head)`. */
  thing(path: string): Thing {
    const found = followPath(path, this);
    if (found.type !== 'thing') throw refusal(`${quote(path)} is a quantity, and a body or the like is needed`);
    return found;
  }

  quantity(path: string): Quantity {
    const found = followPath(path, this);
    if (found.type !== 'thing') return found;
    const members = Object.keys(found.kind.members(found.subject, this));
    throw refusal(`${quote(path)} is a ${found.kind.noun}; add a dot and one of ${members.join(', ')}`);
  }

  /** The list can change from step to step. */
  solids(path: string): () => readonly Solid[] {
    const { kind, subject } = this.thing(path);
    if (!kind.solids?.(subject))
      throw refusal(`${quote(path)} is a ${kind.noun} with no bodies, so nothing can meet it`);
    return () => kind.solids?.(subject) ?? [];
  }

  body(path: string): GenericRigidBody {
    const solids = this.solids(path)();
    if (solids.length === 1 && solids[0] instanceof GenericRigidBody) return solids[0];
    throw refusal(`${quote(path)} is a ${this.thing(path).kind.noun}, and a single body is needed`);
  }

  /** The whole path of a file that the scenario names. */
  file(path: string): string {
    return fileFrom(this.surroundings.folder, path);
  }

  /** Made once for all the runs of a sweep, so it must never change. */
  cached<T>(key: readonly unknown[], make: () => T): T {
    const [{ cache }, text] = [this.surroundings, JSON.stringify(key)];
    if (!cache.has(text)) cache.set(text, make());
    return cache.get(text) as T;
  }

  /** This run's one object of a class, which is made when it is first asked for. */
  shared<T>(type: new (simulation: Simulation) => T): T {
    if (!this.#shared.has(type)) this.#shared.set(type, new type(this));
    return this.#shared.get(type) as T;
  }

  /** For what may name things that are built later. */
  whenBuilt(work: () => void): void {
    this.#unfinished.push(work);
  }

  finishBuilding(): void {
    for (const work of this.#unfinished.splice(0)) work();
  }

  /** It runs after the actions that are due. */
  beforeStep(work: (seconds: number) => void): void {
    this.#before.push(work);
  }

  /** It runs before the assertions look. */
  afterStep(work: (seconds: number) => void): void {
    this.#after.push(work);
  }

  step(): void {
    const seconds = 1 / this.hertz();
    for (const work of this.#before) work(seconds);
    const before = this.world.tick();
    this.host.step(seconds);
    const taken = this.world.tick() - before;
    if (taken !== 1)
      throw refusal(`step(seconds) took ${taken} fixed steps; it must call world.step(seconds) once before it returns`);
    this.tick++;
    for (const work of this.#after) work(seconds);
  }
}
