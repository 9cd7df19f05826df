import type { InspectOptions } from 'node:util';
import { TumbleboneError } from '../../base/errors';
import { Frame } from '../../base/math/frame';
import type { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import { INSPECT, summarize } from '../../base/summary';
import type { GenericRigidBody } from '../generic-rigid-body';
import { MAX_COORDINATE, MAX_POSITION } from '../limits';
import { jointRecord } from '../records';
import type { Link } from '../world/native-world';
import { checkEffort, type JointDefinition, type JointTuning } from './definition';

/** Null is the world itself. */
export type JointEnd = GenericRigidBody | null;

/** What a joint exerted on body B in the last fixed step. The torque leaves out the force's moment about the anchor. */
export interface JointLoad {
  readonly force: Vec3;
  readonly torque: Vec3;
}

const load = new Float64Array(6);

/** Splits the rotation from one joint frame to the other into a twist about z, and then a swing of that axis. */
export function swingAndTwist({ x, y, z, w }: Quat): { swing: number; twist: number } {
  return {
    swing: 2 * Math.atan2(Math.hypot(x, y), Math.hypot(z, w)),
    twist: 2 * Math.atan2(w < 0 ? -z : z, Math.abs(w)),
  };
}

export function frameOf(end: JointEnd): Frame {
  return end?.frame() ?? new Frame();
}

/** How far from an end its frame can be. The world's is in world space, and meets its range when the joint is added. */
export function reachOf(end: JointEnd): number {
  return end === null ? MAX_POSITION : MAX_COORDINATE;
}

/** Ties a frame on body B to one on body A, and measures B from A. Its setters throw unless it is in a world. */
export class PhysicsJoint {
  /** @internal */
  readonly definition: JointDefinition;
  /** @internal */
  link: Link | null = null;
  readonly bodyA: JointEnd;
  readonly bodyB: JointEnd;

  /** @internal */
  constructor(bodyA: JointEnd, bodyB: JointEnd, definition: JointDefinition) {
    this.bodyA = bodyA;
    this.bodyB = bodyB;
    this.definition = definition;
  }

  /** Null unless it is in a world, as it no longer is once it has broken. */
  id(): number | null {
    return this.link?.id ?? null;
  }

  /** How far apart the two anchors are now, in metres. */
  gap(): number {
    return this.relativeFrame().position.length();
  }

  /** Zero unless it is in a world. */
  load(): JointLoad {
    this.link?.world.open().readJointLoad(this.link.id, load);
    if (this.link === null) load.fill(0);
    return { force: Vec3.fromArray(load), torque: Vec3.fromArray(load, 3) };
  }

  /** In newtons; zero means never. */
  setBreakForce(force: number): this {
    return this.tune({ breakForce: checkEffort(force, 'force') });
  }

  /** In N·m; zero means never. */
  setBreakTorque(torque: number): this {
    return this.tune({ breakTorque: checkEffort(torque, 'torque') });
  }

  /** @internal */
  [INSPECT](_depth: number, options: InspectOptions): string {
    return summarize(this, () => ({ id: this.id(), bodyA: this.bodyA, bodyB: this.bodyB }), options);
  }

  /** @internal */
  tune(changes: Partial<JointTuning>): this {
    if (this.link === null) {
      throw new TumbleboneError('INVALID_STATE', 'The joint is not in a world; until it is, use its builder');
    }
    this.retune({ ...this.definition.tuning, ...changes });
    return this;
  }

  /** @internal Also sends frame A, which muscles and pins move in place. */
  retune(tuning: JointTuning): void {
    const { link } = this;
    link?.world.beginChange(link);
    this.definition.tuning = tuning;
    link?.world.open().tuneJoint(link.id, jointRecord(link.world.localDefinition(this)));
  }

  /** @internal */
  relativeFrame(): Frame {
    const { localFrameA, localFrameB } = this.definition;
    return frameOf(this.bodyA).compose(localFrameA).relate(frameOf(this.bodyB).compose(localFrameB));
  }
}
