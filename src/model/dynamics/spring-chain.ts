/** Spring bones as VRM defines them. Points are on a bone's own axes, and lengths are in its units. */
import { checkBoolean, checkInstance, checkList, checkNumber } from '../../base/checks';
import { checkKeys } from '../../base/choices';
import { readDirection, readVec3, Vec3, type Vec3Like } from '../../base/math/vec3';
import { type BoneReference, boneName, chainNames } from '../bone-reference';

/** Keeps the simulation's squares finite. */
const MAX_MAGNITUDE = 1e30;

/** A shape that follows a bone. Chains that list the same one share it, so a collider group is just an array. */
export class SpringCollider {
  readonly bone: string;

  private constructor(
    readonly shape: 'sphere' | 'capsule' | 'plane',
    bone: BoneReference,
    /** A sphere's centre, one end of a capsule, or a point on a plane. */
    readonly start: Readonly<Vec3>,
    /** The sphere's centre again, the capsule's other end, or the point on the plane plus its unit normal. */
    readonly end: Readonly<Vec3>,
    readonly radius: number,
    /** Whether it keeps chains in, instead of out. */
    readonly inside: boolean,
  ) {
    this.bone = boneName(bone, 'bone');
    checkNumber(radius, 'radius', 0, MAX_MAGNITUDE);
    checkBoolean(inside, 'inside');
  }

  static sphere(bone: BoneReference, center: Vec3Like, radius: number, inside = false): SpringCollider {
    const point = readVec3(center, 'center');
    return new SpringCollider('sphere', bone, point, point, radius, inside);
  }

  static capsule(bone: BoneReference, start: Vec3Like, end: Vec3Like, radius: number, inside = false): SpringCollider {
    return new SpringCollider('capsule', bone, readVec3(start, 'start'), readVec3(end, 'end'), radius, inside);
  }

  /** Keeps chains on the side that `normal` points to. */
  static plane(bone: BoneReference, point: Vec3Like, normal: Vec3Like): SpringCollider {
    const start = readVec3(point, 'point');
    return new SpringCollider('plane', bone, start, start.add(readDirection(normal, 'normal')), 0, false);
  }
}

export function readColliders(colliders: readonly SpringCollider[]): readonly SpringCollider[] {
  const distinct = [...new Set(checkList(colliders, 'colliders'))];
  return Object.freeze(distinct.map((each) => checkInstance(each, 'each of colliders', SpringCollider)));
}

/** The settings are those of the segment from this bone to the next. */
export interface SpringJointOptions {
  readonly bone: BoneReference;
  /** How hard it returns to the animated direction; 1 by default. */
  readonly stiffness?: number;
  /** In world space: VRM's gravityDir times its gravityPower. None by default. */
  readonly gravity?: Vec3Like;
  /** The share of its speed that it loses in 1/60 s, from 0 to 1; 0.5 by default. */
  readonly drag?: number;
  /** The radius of the segment's far end against colliders; 0 by default. */
  readonly hitRadius?: number;
}

export interface SpringJoint extends Required<SpringJointOptions> {
  readonly bone: string;
  readonly gravity: Readonly<Vec3>;
}

export interface SpringChainOptions {
  readonly name?: string;
  /** From the root, each below the one before. A branching tree is several chains, given in any order. */
  readonly joints: readonly SpringJointOptions[];
  /** Where the last bone's segment ends. With none, that bone only marks the end of the one before. */
  readonly tip?: Vec3Like | null;
  /** Inertia is measured against this bone, so that its own movement does not swing the chain. */
  readonly center?: BoneReference | null;
  readonly colliders?: readonly SpringCollider[];
}

const JOINT_KEYS = ['bone', 'stiffness', 'gravity', 'drag', 'hitRadius'] as const;
const CHAIN_KEYS = ['name', 'joints', 'tip', 'center', 'colliders'] as const;

function readJoint(joint: SpringJointOptions): SpringJoint {
  const {
    bone,
    stiffness = 1,
    gravity = Vec3.ZERO,
    drag = 0.5,
    hitRadius = 0,
  } = checkKeys(joint, 'a joint', JOINT_KEYS);
  return Object.freeze({
    bone: boneName(bone, 'bone'),
    stiffness: checkNumber(stiffness, 'stiffness', 0, MAX_MAGNITUDE),
    gravity: readVec3(gravity, 'gravity', MAX_MAGNITUDE),
    drag: checkNumber(drag, 'drag', 0, 1),
    hitRadius: checkNumber(hitRadius, 'hitRadius', 0, MAX_MAGNITUDE),
  });
}

export class SpringChain implements Required<SpringChainOptions> {
  readonly name: string;
  readonly joints: readonly SpringJoint[];
  readonly tip: Readonly<Vec3> | null;
  readonly center: string | null;
  readonly colliders: readonly SpringCollider[];

  constructor(options: SpringChainOptions) {
    const { name, joints, tip = null, center = null, colliders = [] } = checkKeys(options, 'options', CHAIN_KEYS);
    this.joints = Object.freeze(checkList(joints, 'joints').map(readJoint));
    const [root] = chainNames(
      this.joints.map(({ bone }) => bone),
      'joints',
    );
    this.name = String(name ?? root);
    this.tip = tip === null ? null : readVec3(tip, 'tip');
    this.center = center === null ? null : boneName(center, 'center');
    this.colliders = readColliders(colliders);
  }
}
