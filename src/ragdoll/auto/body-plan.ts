import type { Quat } from '../../base/math/quat';
import type { Vec3 } from '../../base/math/vec3';
import type { Bone } from '../../model/skeleton';
import type { BodyRole, Side } from '../profile/profile';
import { type Figure, type FigureNode, lineageOf } from './figure';

/** A joint's frames in model space, in the figure's pose. Angles are as in a profile. */
export interface PlannedJoint {
  readonly type: 'ball' | 'hinge';
  readonly parentFrame: Quat;
  readonly frame: Quat;
  readonly maxSwing: number;
  readonly minTwist: number;
  readonly maxTwist: number;
}

/** A body before it has shapes. Lengths are in the file's units, in model space. */
export interface PlannedBody {
  /** This node and all below it belong to the body, up to the next bodies. */
  readonly node: FigureNode;
  /** The bone that it drives: the node's own, except that a pelvis may drive one higher up. */
  readonly bone: Bone;
  readonly role: BodyRole;
  readonly side: Side | null;
  /** Kilograms over the square of the figure's height in metres; null to weigh it by its volume. */
  readonly massIndex: number | null;
  /** A limb is a capsule from `start` to `end`, a sole is a box, and a lump is whatever fits its skin best. */
  readonly form: 'limb' | 'lump' | 'sole';
  readonly start: Vec3;
  readonly end: Vec3;
  /** The axes along which a lump or a sole is measured. */
  readonly axes: Quat;
  /** For a body with no skin to measure, as a share of the height. */
  readonly usualRadius: number;
  readonly joint: PlannedJoint | null;
  /** A sword or the like: it goes with the body, but is no part of its shape. */
  readonly held?: FigureNode;
  readonly reason: string;
  /** What a person should check. */
  readonly doubt?: string;
}

export interface BodyPlan {
  readonly figure: Figure;
  /** In the file's units. */
  readonly height: number;
  readonly isHumanoid: boolean;
  /** Parents first. */
  readonly bodies: readonly PlannedBody[];
  readonly warnings: readonly string[];
}

/** The nearest body above it in the figure, or else the first. */
export function parentOf(body: PlannedBody, bodies: readonly PlannedBody[]): PlannedBody | null {
  if (body === bodies[0]) return null;
  for (const node of lineageOf(body.node).slice(1)) {
    const above = bodies.find((other) => other.node === node);
    if (above !== undefined) return above;
  }
  return bodies[0];
}
