/** GANDER's twelve parts, and the ways of naming one of a profile's bodies. */
import { invalidArgument } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { best, range } from '../base/lists';
import type { Vec3 } from '../base/math/vec3';
import { suggestion } from '../base/text';
import type { Bone, Skeleton } from '../model/skeleton';
import { GenericRigidBody } from '../physics/generic-rigid-body';
import type { BodyRole, ProfileBody } from './profile/profile';
import { signedDistance } from './profile/shape-geometry';

/** A part's number is its place here. */
export const RAGDOLL_PARTS = Object.freeze([
  'pelvis',
  'spine',
  'chest',
  'head',
  'l_upperarm',
  'l_forearm',
  'r_upperarm',
  'r_forearm',
  'l_thigh',
  'l_shin',
  'r_thigh',
  'r_shin',
] as const);

export type PartName = (typeof RAGDOLL_PARTS)[number];

/** A part's name or number, a bone or its name, or the body itself. A bone with no body stands for the body that carries it. */
export type PartReference = PartName | number | (string & {}) | Bone | GenericRigidBody;

export interface BoneHit {
  /** From 0 to 11: its place in `RAGDOLL_PARTS`. */
  readonly part: number;
  readonly partName: PartName;
  readonly bone: string;
  readonly body: GenericRigidBody;
  /** From the point to the body's surface; negative inside. */
  readonly distance: number;
}

/** The part on the left, if there are two. A segment belongs to its parent's. */
const PART_OF_ROLE: Readonly<Record<Exclude<BodyRole, 'segment'>, PartName>> = {
  pelvis: 'pelvis',
  tail: 'pelvis',
  spine: 'spine',
  chest: 'chest',
  shoulder: 'chest',
  neck: 'head',
  head: 'head',
  upper_arm: 'l_upperarm',
  wing: 'l_upperarm',
  lower_arm: 'l_forearm',
  hand: 'l_forearm',
  upper_leg: 'l_thigh',
  lower_leg: 'l_shin',
  foot: 'l_shin',
  toe: 'l_shin',
};

/** These share a part with a body that the part is really named for. */
const MINOR_ROLES: readonly BodyRole[] = ['tail', 'shoulder', 'neck', 'wing', 'hand', 'foot', 'toe', 'segment'];

export class Parts {
  /** For each body, the index of the one that it hangs from; -1 for the first. */
  readonly parents: readonly number[];

  constructor(
    private readonly plans: readonly ProfileBody[],
    private readonly bodies: readonly GenericRigidBody[],
    private readonly skeleton: Skeleton,
  ) {
    this.parents = plans.map(({ joint }) => plans.findIndex(({ bone }) => bone === joint?.parent));
  }

  partOf(body: number): PartName {
    const { role, side } = this.plans[body];
    if (role === 'segment') return body === 0 ? 'pelvis' : this.partOf(this.parents[body]);
    return side === 'right' ? (PART_OF_ROLE[role].replace(/^l_/, 'r_') as PartName) : PART_OF_ROLE[role];
  }

  /** The index of its body. */
  resolve(part: PartReference): number {
    const index = part instanceof GenericRigidBody ? this.bodies.indexOf(part) : this.#find(part);
    if (index >= 0) return index;
    const { message } = invalidArgument('part', 'a part, a bone or a body of this ragdoll', part);
    const own = [...new Set(this.#all().map((body) => this.partOf(body)))];
    const meant = typeof part === 'string' ? suggestion(part, [...own, ...this.plans.map(({ bone }) => bone)]) : '';
    throw new TumbleboneError('INVALID_ARGUMENT', message + (meant || `; its parts are ${own.join(', ')}`));
  }

  /** For each body, whether it is that one or hangs from it. */
  branchFrom(root: number): boolean[] {
    const isInBranch: boolean[] = [];
    for (const [body, parent] of this.parents.entries()) isInBranch.push(body === root || isInBranch[parent] === true);
    return isInBranch;
  }

  nearest(point: Vec3): BoneHit {
    const distances = this.plans.map(({ shapes }, body) => {
      const local = this.bodies[body].toLocalPoint(point);
      return Math.min(...shapes.map((shape) => signedDistance(shape, local)));
    });
    const index = best(this.#all(), (body) => -distances[body]) ?? 0;
    const partName = this.partOf(index);
    const { bone } = this.plans[index];
    return {
      part: RAGDOLL_PARTS.indexOf(partName),
      partName,
      bone,
      body: this.bodies[index],
      distance: distances[index],
    };
  }

  #all(): number[] {
    return range(this.plans.length);
  }

  #find(part: number | string | Bone): number {
    const wanted = typeof part === 'number' ? RAGDOLL_PARTS[part] : part;
    const named = this.#all().filter((body) => this.partOf(body) === wanted);
    if (named.length > 0) return named.find((body) => !MINOR_ROLES.includes(this.plans[body].role)) ?? named[0];
    let bone =
      typeof part === 'string' ? this.skeleton.bone(part) : (this.skeleton.bones.find((own) => own === part) ?? null);
    for (; bone !== null; bone = bone.parent) {
      const { name } = bone;
      const carrier = this.plans.findIndex((plan) => plan.bone === name || plan.followers.includes(name));
      if (carrier >= 0) return carrier;
    }
    return -1;
  }
}
