import { indexOfId } from '../../../binding/addon';
import { TumbleboneError } from '../../base/errors';
import { defineBody } from '../bodies/body-definition';
import { GenericRigidBody } from '../generic-rigid-body';
import { isDrag } from '../joints/definition';
import type { JointEnd, PhysicsJoint } from '../joints/physics-joint';
import type { BodyLink, NativeWorld } from './native-world';
import { Roster, RosterSubset, sortAsRoster } from './roster';
import { filtersDiffer, type WorldSettings } from './settings';

/** What a world holds, hidden bodies and joints included, and what else goes when one is removed. */
export class WorldContents {
  readonly bodies = new Roster<GenericRigidBody>();
  readonly joints = new Roster<PhysicsJoint>();
  /** The bodies that callers know as such, kept apart so that listing them costs nothing for terrain. */
  readonly publicBodies = new RosterSubset<GenericRigidBody>();
  readonly kinematicBodies = new Set<GenericRigidBody>();
  readonly drags = new Set<PhysicsJoint>();
  /** By id, the bodies removed since the last fixed step, which the next one's events may name. */
  readonly removedBodies = new Map<number, GenericRigidBody>();
  #worldAnchor: GenericRigidBody | null = null;

  constructor(private readonly native: NativeWorld) {}

  /** Null for a body that is not in this world. */
  linkOf(body: GenericRigidBody): BodyLink | null {
    return body.link?.world === this.native ? body.link : null;
  }

  /** For an id that the addon gave. */
  bodyWithId(id: number): GenericRigidBody {
    return this.bodies.atIndex(indexOfId(id)) as GenericRigidBody;
  }

  /** The body that stands for an end of a joint. That of the world itself is made when it is first needed. */
  bodyAt(end: JointEnd): GenericRigidBody {
    return end ?? this.#worldAnchor ?? this.#addWorldAnchor();
  }

  configure(changes: Partial<WorldSettings>): void {
    const before = this.native.settings;
    this.native.configure({ ...before, ...changes });
    if (!filtersDiffer(before, this.native.settings)) return;
    for (const { link, definition } of this.bodies.list()) if (link !== null) this.native.sendFilters(link, definition);
  }

  /** A restore gives the id. */
  addBody(body: GenericRigidBody, id?: number): boolean {
    this.native.open();
    if (this.bodies.has(body)) return false;
    if (body.link !== null) {
      throw new TumbleboneError('INVALID_STATE', 'The body is in another world; remove it there first');
    }
    this.bodies.add(body, id === undefined ? body.enter(this.native) : body.reenter(this.native, id));
    if (body.definition.role === 'body') this.publicBodies.add(body);
    if (body.type() === 'kinematic') this.kinematicBodies.add(body);
    if (body.definition.role === 'worldAnchor') this.#worldAnchor = body;
    return true;
  }

  removeBody(body: GenericRigidBody): boolean {
    const addon = this.native.open();
    const link = this.linkOf(body);
    if (link === null) return false;
    for (const joint of body.joints.toReversed()) this.removeJoint(joint);
    body.leave();
    addon.destroyBody(link.id);
    this.bodies.delete(body, link);
    this.publicBodies.delete(body);
    this.kinematicBodies.delete(body);
    if (body === this.#worldAnchor) this.#worldAnchor = null;
    if (link.epochAtEntry !== this.native.epoch && body.definition.shapes.length > 0) {
      this.removedBodies.set(link.id, body);
    }
    return true;
  }

  /** A restore gives the id. */
  addJoint(joint: PhysicsJoint, id = 0): boolean {
    this.native.open();
    if (this.joints.has(joint)) return false;
    this.#checkIsHere(joint.bodyA, 'bodyA');
    this.#checkIsHere(joint.bodyB, 'bodyB');
    const definition = this.native.localDefinition(joint);
    const a = this.bodyAt(joint.bodyA);
    const b = this.bodyAt(joint.bodyB);
    joint.link = this.native.createJoint(id, a.link as BodyLink, b.link as BodyLink, definition);
    this.joints.add(joint, joint.link);
    joint.bodyA?.joints.push(joint);
    joint.bodyB?.joints.push(joint);
    if (isDrag(joint.definition)) this.drags.add(joint);
    return true;
  }

  /** A drag takes its anchor with it. */
  removeJoint(joint: PhysicsJoint): boolean {
    this.native.open();
    if (!this.joints.has(joint)) return false;
    this.destroyJoint(joint);
    if (isDrag(joint.definition) && joint.bodyA?.joints.length === 0) this.removeBody(joint.bodyA);
    return true;
  }

  destroyJoint(joint: PhysicsJoint): void {
    if (joint.link !== null) this.native.open().destroyJoint(joint.link.id);
    this.forgetJoint(joint);
  }

  /** For one that the addon no longer has. */
  forgetJoint(joint: PhysicsJoint): void {
    if (joint.link !== null) this.joints.delete(joint, joint.link);
    for (const end of [joint.bodyA, joint.bodyB]) end?.joints.splice(end.joints.lastIndexOf(joint), 1);
    this.drags.delete(joint);
    joint.link = null;
  }

  /** Takes the same bodies and joints in another order. */
  reorder(bodies: readonly GenericRigidBody[], joints: readonly PhysicsJoint[]): void {
    this.bodies.reorder(bodies);
    this.joints.reorder(joints);
    this.publicBodies.forgetOrder();
    sortAsRoster(this.kinematicBodies);
    sortAsRoster(this.drags);
    this.native.revision++;
  }

  /** Lets go of everything without telling the addon, which is about to free it all. */
  clear(): void {
    for (const joint of this.joints.list()) joint.link = null;
    for (const body of this.bodies.list()) {
      body.leave();
      body.joints.length = 0;
    }
    const { bodies, joints, publicBodies, kinematicBodies, drags, removedBodies } = this;
    for (const list of [bodies, joints, publicBodies, kinematicBodies, drags, removedBodies]) list.clear();
  }

  #checkIsHere(end: JointEnd, name: string): void {
    if (end !== null && this.linkOf(end) === null) {
      throw new TumbleboneError('INVALID_ARGUMENT', `${name} must be added to this world first`);
    }
  }

  #addWorldAnchor(): GenericRigidBody {
    const anchor = new GenericRigidBody(defineBody('worldAnchor', 'static', [])).at(this.native.origin.point);
    this.addBody(anchor);
    return anchor;
  }
}
