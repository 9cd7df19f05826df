/** What an area of the API declares so that scenarios can use it. features/index.ts lists the areas. */
import type { JsonType } from '../base/json/json-type';
import type { Vec3 } from '../base/math/vec3';
import { PACKAGE_ROOT } from '../base/package-info';
import type { StaticCollider } from '../physics/bodies/static-collider';
import type { GenericRigidBody } from '../physics/generic-rigid-body';
import type { PhysicsJoint } from '../physics/joints/physics-joint';
import type { RigidBodyWorld } from '../physics/rigid-body-world';
import type { WorldOptions } from '../physics/world/options';
import type { Quantity } from './quantity';
import { atAsync, pathTo } from './reading/fault';
import { named, read } from './reading/shapes';
import type { Simulation } from './simulation';

export type Solid = GenericRigidBody | StaticCollider;

/** Draws a line in world space, for the replay. */
export type Pen = (from: Vec3, to: Vec3) => void;

/** What follows a dot. A function takes the text in brackets, as in `crate.touching(ledge)`. */
export type Member = Quantity | Thing | ((argument: string) => Quantity | Thing);

export type Members = Readonly<Record<string, Member>>;

/** Something that has a name in a scenario, or a part of one. */
export interface Thing<Subject = unknown> {
  readonly type: 'thing';
  readonly kind: Kind<Subject>;
  readonly subject: Subject;
}

export interface Action<Subject, Value = unknown> {
  readonly shape: JsonType<Value>;
  /** False means that it had no effect, which fails the check. So does an INVALID_STATE error. */
  perform(subject: Subject, value: Value, simulation: Simulation): unknown;
}

export interface Kind<Subject = unknown> {
  /** For messages, such as "body". */
  readonly noun: string;
  /** Called anew for each use, so a quantity may keep a memory of its own. */
  members(subject: Subject, simulation: Simulation): Members;
  readonly actions?: Readonly<Record<string, Action<Subject>>>;
  /** Why it cannot be measured now, such as "has been removed"; null if it can. */
  absence?(subject: Subject): string | null;
  /** What stands for it in contacts, sensors and casts; null if nothing ever will. */
  solids?(subject: Subject): readonly Solid[] | null;
  /** Only what the world's own debug lines leave out. */
  draw?(subject: Subject, pen: Pen): void;
}

export function thing<Subject>(kind: Kind<Subject>, subject: Subject): Thing<Subject> {
  return { type: 'thing', kind, subject };
}

export function action<Subject, Value>(
  shape: JsonType<Value>,
  perform: (subject: Subject, value: Value, simulation: Simulation) => unknown,
): Action<Subject, Value> {
  return { shape, perform };
}

/** Whatever owns the world, and steps it. */
export interface Host {
  readonly world: RigidBodyWorld;
  /** Takes just one fixed step. */
  step(seconds: number): void;
  addJoint?(joint: PhysicsJoint): void;
  removeJoint?(joint: PhysicsJoint): boolean;
  close(): void;
}

export interface Feature<Section = unknown> {
  /** Its key in a scenario. */
  readonly key: string;
  readonly shape: JsonType<Section>;
  /** Every kind of thing that has actions, for the schema. */
  readonly kinds: readonly Kind[];
  /** For a section that needs more than a bare world. A scenario can have only one such. */
  host?(section: Section, options: WorldOptions): Promise<Host>;
  build(section: Section, simulation: Simulation): Promise<void>;
  /** Makes a thing of an object that a module or a test has built; null if it is not this feature's. */
  adopt?(object: unknown): Thing | null;
}

/** For `adopt`. It names the class, because importing it would load its room for every scenario. */
export function isInstanceOf<T>(exportedName: string, object: unknown): object is T {
  return object instanceof require(PACKAGE_ROOT)[exportedName];
}

/** The usual section: things by name. Import anything heavy inside `make`, so that other scenarios start quickly. */
export function namedThings<Item>(
  key: string,
  description: string,
  item: JsonType<Item>,
  make: (item: Item, simulation: Simulation) => Thing | Promise<Thing>,
): Pick<Feature<Map<string, Item>>, 'key' | 'shape' | 'build'> {
  const section = named(item);
  return {
    key,
    shape: { schema: { description, ...section.schema }, read: (value, path) => read(section, value, path) },
    async build(items, simulation) {
      for (const [name, each] of items)
        await atAsync(pathTo(key, name), async () => simulation.name(name, await make(each, simulation)));
    },
  };
}
