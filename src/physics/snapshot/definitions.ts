/** The sections that say what a world holds, and how to make a world hold just that. */
import type { GenericRigidBody } from '../generic-rigid-body';
import type { PhysicsJoint } from '../joints/physics-joint';
import type { WorldCore } from '../world/world-core';
import { Assignment, objectFor } from './assignment';
import { SavedBody, writeBody } from './body-codec';
import { type BulkyShape, bulkyShapesOf, encodeBulkyShapes, ShapeLibrary } from './bulky-shapes';
import { ByteReader, badSnapshot, encode, readWhole, sameBytes } from './bytes';
import type { Section } from './container';
import { SavedJoint, writeJoint } from './joint-codec';
import { RecordList, writeRecord } from './record-list';
import { checkLimit, type Limits } from './restore-limits';
import { decodeSettings, encodeSettings } from './settings-codec';

export const DEFINITION_SECTIONS = ['settings', 'bodies', 'joints', 'departed', 'shapes'];

/** The objects of a world at some moment. */
export interface WorldObjects {
  readonly bodies: readonly GenericRigidBody[];
  readonly joints: readonly PhysicsJoint[];
  readonly departed: ReadonlyMap<number, GenericRigidBody>;
}

/** What a restore is to do, before it does any of it. */
export interface Plan {
  readonly changesWorld: boolean;
  /** The object that a saved id is to mean. Throws if the snapshot has no such body. */
  bodyById(id: number): GenericRigidBody;
  apply(): void;
  /** For when the restore has succeeded. */
  settle(): void;
}

export class Definitions {
  readonly #bodies: RecordList<GenericRigidBody>;
  readonly #joints: RecordList<PhysicsJoint>;

  constructor(private readonly core: WorldCore) {
    const { native, contents } = core;
    this.#bodies = new RecordList(native, contents.bodies, writeBody);
    this.#joints = new RecordList(native, contents.joints, (out, joint) => writeJoint(out, joint, contents));
  }

  objects(): WorldObjects {
    const { bodies, joints, removedBodies: departed } = this.core.contents;
    return { bodies: bodies.list(), joints: joints.list(), departed: new Map(departed) };
  }

  /** They name every hull and mesh by its hash. */
  hashedSections(): Section[] {
    return [
      { name: 'settings', parts: [encodeSettings(this.core.native.settings)] },
      { name: 'bodies', parts: [this.#bodies.bytes()] },
      { name: 'joints', parts: [this.#joints.bytes()] },
    ];
  }

  otherSections(withMeshes: boolean): Section[] {
    const { removedBodies: departed } = this.core.contents;
    const records = encode((out) => {
      for (const [id, body] of departed) writeRecord(out, id, body, writeBody);
    });
    const shapes = this.bulkyShapes().filter((shape) => withMeshes || shape.type === 'hull');
    return [
      { name: 'departed', parts: [records] },
      { name: 'shapes', parts: encodeBulkyShapes(shapes) },
    ];
  }

  /** `original` is known for a snapshot that this world took, and `shapes` are the caller's. */
  plan(
    section: (name: string) => Uint8Array,
    original: WorldObjects | undefined,
    shapes: readonly BulkyShape[],
    limits: Limits,
  ): Plan {
    const { native, contents } = this.core;
    const library = new ShapeLibrary(section('shapes'), () => [
      ...shapes,
      ...this.bulkyShapes(),
      ...bulkyShapesOf([...(original?.bodies ?? []), ...(original?.departed.values() ?? [])]),
    ]);
    const settings = sameBytes(section('settings'), encodeSettings(native.settings))
      ? null
      : decodeSettings(section('settings'));
    const assigned = this.#isAsSaved(section, original) ? null : this.#assign(section, original, library, limits);
    const departed = this.#assignDeparted(section('departed'), original, library);
    return {
      changesWorld: settings !== null || assigned !== null,
      bodyById: (id) => checkFound((assigned?.bodies ?? contents.bodies).byId(id)),
      apply: () => {
        if (settings !== null) contents.configure(settings);
        if (assigned !== null) this.#reconcile(assigned.bodies, assigned.joints);
      },
      settle: () => {
        contents.removedBodies.clear();
        for (const [id, body] of departed) contents.removedBodies.set(id, body);
      },
    };
  }

  bulkyShapes(): BulkyShape[] {
    const { bodies, removedBodies: departed } = this.core.contents;
    return bulkyShapesOf([...bodies.list().filter(({ link }) => link?.hasHullOrMesh), ...departed.values()]);
  }

  #isAsSaved(section: (name: string) => Uint8Array, original: WorldObjects | undefined): boolean {
    const { bodies, joints } = this.core.contents;
    if (!sameBytes(section('bodies'), this.#bodies.bytes()) || !sameBytes(section('joints'), this.#joints.bytes()))
      return false;
    return (
      original === undefined || (sameItems(original.bodies, bodies.list()) && sameItems(original.joints, joints.list()))
    );
  }

  #assign(
    section: (name: string) => Uint8Array,
    original: WorldObjects | undefined,
    library: ShapeLibrary,
    limits: Limits,
  ): { bodies: Assignment<GenericRigidBody>; joints: Assignment<PhysicsJoint> } {
    const { native, contents } = this.core;
    const bodies = new Assignment(section('bodies'), {
      native,
      records: this.#bodies,
      original: original?.bodies,
      read: (input) => new SavedBody(input, library),
      canStay: () => true,
      checkSlots: (count) => checkLimit(count, limits, 'maxBodies'),
    });
    if (bodies.members.filter(({ definition }) => definition.role === 'worldAnchor').length > 1)
      throw badSnapshot('it has two world anchors');
    const joints = new Assignment(section('joints'), {
      native,
      records: this.#joints,
      original: original?.joints,
      read: (input) => new SavedJoint(input, (id) => checkFound(bodies.byId(id))),
      canStay: ({ bodyA, bodyB }) => bodies.keeps(contents.bodyAt(bodyA)) && bodies.keeps(contents.bodyAt(bodyB)),
      checkSlots: (count) => checkLimit(count, limits, 'maxJoints'),
    });
    return { bodies, joints };
  }

  /** These only lend their objects to events, so one that lives on elsewhere is left as it is. */
  #assignDeparted(
    section: Uint8Array,
    original: WorldObjects | undefined,
    library: ShapeLibrary,
  ): ReadonlyMap<number, GenericRigidBody> {
    if (original !== undefined) return original.departed;
    const departed = new Map<number, GenericRigidBody>();
    for (const input = new ByteReader(section); input.left() > 0; ) {
      const [id, saved] = readWhole(input.sized(), (record) => [record.id(), new SavedBody(record, library)] as const);
      const { bodies, removedBodies: present } = this.core.contents;
      const candidates = [bodies.byId(id) ?? [], present.get(id) ?? [], bodies.formerHolders(id)].flat();
      const body = objectFor(saved, candidates);
      if (!candidates.includes(body)) saved.apply(body);
      departed.set(id, body);
    }
    return departed;
  }

  #reconcile(bodies: Assignment<GenericRigidBody>, joints: Assignment<PhysicsJoint>): void {
    const { contents } = this.core;
    for (const joint of contents.joints.list()) if (!joints.keeps(joint)) contents.destroyJoint(joint);
    for (const body of contents.bodies.list()) if (!bodies.keeps(body)) contents.removeBody(body);
    bodies.apply((body, id) => contents.addBody(body, id));
    joints.apply((joint, id) => contents.addJoint(joint, id));
    contents.reorder(bodies.members, joints.members);
  }
}

function checkFound(body: GenericRigidBody | undefined): GenericRigidBody {
  if (body === undefined) throw badSnapshot('it names a body that it does not hold');
  return body;
}

function sameItems<T>(a: readonly T[], b: readonly T[]): boolean {
  return a === b || (a.length === b.length && a.every((item, i) => item === b[i]));
}
