import { checkNumber, invalidArgument } from '../../base/checks';
import { Frame } from '../../base/math/frame';
import { Quat } from '../../base/math/quat';
import { isFiniteVec3, readAnyVec3, type Vec3Like } from '../../base/math/vec3';
import { dynamicLink } from '../bodies/body-control';
import { defineBody } from '../bodies/body-definition';
import { GenericRigidBody } from '../generic-rigid-body';
import { MAX_MOVE_SECONDS } from '../limits';
import type { RayHit } from '../queries/casts';
import type { WorldCore } from '../world/world-core';
import { frameWithin } from './builder';
import { readSpring, type Spring, UNTUNED } from './definition';
import type { DragSettings } from './drag-settings';
import { PhysicsJoint } from './physics-joint';

const DAMPING_RATIO = 2;

/** What to take hold of: where a ray hit, or a body and a point on it in world space. */
export type Grip = [hit: RayHit] | [body: GenericRigidBody, worldPoint: Vec3Like];

const handles = new WeakMap<PhysicsJoint, Drag>();

function springOf({ biasRate }: DragSettings): Spring {
  return readSpring(true, biasRate, DAMPING_RATIO);
}

/** A spring from a point on a body to a target. It is a soft ball joint to a hidden kinematic anchor. */
export class Drag {
  /** @internal */
  core: WorldCore;
  readonly #joint: PhysicsJoint;

  /** @internal */
  constructor(core: WorldCore, joint: PhysicsJoint) {
    this.core = core;
    this.#joint = joint;
  }

  body(): GenericRigidBody {
    return this.#joint.bodyB as GenericRigidBody;
  }

  /** False once it has ended, or its body has been removed. */
  active(): boolean {
    return this.#joint.link !== null;
  }

  /** Moves the target there over that time. Returns false if the drag has ended or a number is not finite. */
  updateTarget(target: Vec3Like, frameSeconds: number): boolean {
    const point = readAnyVec3(target, 'target');
    if (typeof frameSeconds !== 'number') throw invalidArgument('frameSeconds', 'a number', frameSeconds);
    if (!this.active() || !isFiniteVec3(point) || !Number.isFinite(frameSeconds)) return false;
    this.core.native.origin.readLocal(point, 'target');
    checkNumber(frameSeconds, 'frameSeconds', 0, MAX_MOVE_SECONDS);

    const anchor = this.#joint.bodyA as GenericRigidBody;
    const { maxLinearSpeed } = this.core.native.settings;
    // An anchor that travels lends the body its speed. One that cannot arrive in time jumps.
    if (anchor.position().distanceTo(point) > (maxLinearSpeed * frameSeconds) / 2) anchor.teleport(point);
    anchor.moveTo(point, null, frameSeconds);
    return this.core.world.setAwake(this.body(), true);
  }

  /** The body keeps its velocity. Returns false if the drag had already ended. */
  end(): boolean {
    return this.active() && this.core.contents.removeJoint(this.#joint);
  }
}

function handleOf(core: WorldCore, joint: PhysicsJoint): Drag {
  const drag = handles.get(joint) ?? new Drag(core, joint);
  handles.set(joint, drag);
  return drag;
}

export function listDrags(core: WorldCore): Drag[] {
  core.native.open();
  return Array.from(core.contents.drags, (joint) => handleOf(core, joint));
}

export function mainDrag(core: WorldCore): Drag | null {
  core.native.open();
  for (const joint of core.contents.drags) if (joint.definition.type === 'mainDrag') return handleOf(core, joint);
  return null;
}

function readGrip([first, worldPoint]: Grip): [body: GenericRigidBody | null, point: Vec3Like] {
  if (first instanceof GenericRigidBody) return [first, worldPoint as Vec3Like];
  if (typeof first === 'object' && first !== null && 'body' in first) return [first.body, first.point];
  throw invalidArgument('the first argument', 'a ray hit or a body', first);
}

/** Null if the body is not a dynamic body of the world, the point is not finite, or there is a main drag already. */
export function startDrag(core: WorldCore, type: 'drag' | 'mainDrag', grip: Grip): Drag | null {
  const [body, worldPoint] = readGrip(grip);
  const point = readAnyVec3(worldPoint, 'worldPoint');
  if (mainDrag(core) !== null && type === 'mainDrag') return null;
  if (body === null || dynamicLink(core, body) === null || !isFiniteVec3(point)) return null;

  core.native.origin.readLocal(point, 'worldPoint');
  const anchor = new GenericRigidBody(defineBody('dragAnchor', 'kinematic', [])).at(point);
  const joint = new PhysicsJoint(anchor, body, {
    type,
    localFrameA: new Frame(),
    localFrameB: frameWithin(body, point, Quat.IDENTITY),
    collideConnected: false,
    tuning: { ...UNTUNED, anchorSpring: springOf(core.native.settings.drag) },
  });
  core.contents.addBody(anchor);
  core.contents.addJoint(joint);
  core.world.setAwake(body, true);
  return handleOf(core, joint);
}

/** Takes up a drag that ended when its body left another world. That of `beginDrag` gives way to one that is here. */
export function resumeDrag(core: WorldCore, joint: PhysicsJoint): void {
  if (joint.definition.type === 'mainDrag' && mainDrag(core) !== null) return;
  core.contents.addBody(joint.bodyA as GenericRigidBody);
  core.contents.addJoint(joint);
  handleOf(core, joint).core = core;
}

export function tuneDrags({ contents }: WorldCore, drag: DragSettings): void {
  contents.configure({ drag });
  for (const joint of contents.drags) joint.tune({ anchorSpring: springOf(drag) });
}
