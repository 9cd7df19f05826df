/** Spring bones and their colliders. What points at no node is left out, as VRM's own loaders leave it. */

import type { Fields } from '../../base/json/lenient-json';
import { tallyUpTo } from '../../base/limits';
import { determinant, invertMatrix, MATRIX_SIZE } from '../../base/math/matrix';
import { clamp } from '../../base/math/scalar';
import { Vec3 } from '../../base/math/vec3';
import { SkeletonDynamics } from '../../model/dynamics/skeleton-dynamics';
import { type SpringChainOptions, SpringCollider, type SpringJointOptions } from '../../model/dynamics/spring-chain';
import type { Bone, Skeleton } from '../../model/skeleton';
import { SkeletonPose } from '../../model/skeleton-pose';
import type { GltfJson } from '../gltf/json';
import { fieldsOf, itemAt, itemsOf, nameOr, numberOr, numbersOr } from '../gltf/loose';
import { boneOfNode } from '../gltf/read-skeleton';
import { vrmExtensions } from './extensions';

/** VRM 0.x swings a last bone too, as if it were this long, in metres. */
const VRM0_TIP_LENGTH = 0.07;
const MAX_COLLIDER_USES = 1_000_000;
const MAX_HIERARCHY_STEPS = 1_000_000;
const DOWN = [0, -1, 0];

const vectorOr = (value: unknown, fallback = [0, 0, 0]): Vec3 => Vec3.fromArray(numbersOr(value, fallback));

/** VRM 0.x keeps these in Unity's axes, where z is reversed. */
function vrm0VectorOr(value: unknown, fallback = [0, 0, 0]): Vec3 {
  const { x, y, z } = fieldsOf(value);
  const vector = vectorOr([x, y, z], fallback);
  return vector.set(vector.x, vector.y, 0 - vector.z);
}

class SpringReader {
  readonly #rest: SkeletonPose;
  readonly #addColliders = tallyUpTo(MAX_COLLIDER_USES, 'colliders in its springs');
  readonly #addSteps = tallyUpTo(MAX_HIERARCHY_STEPS, "nodes between its springs' joints");
  /** How many bones are above each. */
  readonly #depths: number[] = [];

  constructor(
    private readonly skeleton: Skeleton,
    private readonly modelScale: number,
  ) {
    this.#rest = new SkeletonPose(skeleton);
    for (const { parent } of skeleton.bones) this.#depths.push(parent === null ? 0 : this.#depths[parent.index] + 1);
  }

  chains({ colliders, colliderGroups, springs }: Fields): SpringChainOptions[] {
    const all = itemsOf(colliders).map((collider) => this.#collider(fieldsOf(collider)));
    const groups = itemsOf(colliderGroups).map((group) =>
      itemsOf(fieldsOf(group).colliders).flatMap((index) => itemAt(all, index) ?? []),
    );
    return itemsOf(springs)
      .map(fieldsOf)
      .flatMap((spring) => {
        const joints = this.#descendingJoints(itemsOf(spring.joints).map(fieldsOf));
        return joints.length < 2 ? [] : [this.#chain(spring, spring.name, joints, groups)];
      });
  }

  /** A group lists only roots. Each bone below swings toward its first child, and other children start chains. */
  vrm0Chains({ boneGroups, colliderGroups }: Fields): SpringChainOptions[] {
    const groups = itemsOf(colliderGroups).map((group) => this.#vrm0Colliders(fieldsOf(group)));
    const chains: SpringChainOptions[] = [];
    const taken = new Set<Bone>();
    for (const group of itemsOf(boneGroups).map(fieldsOf)) {
      // The format itself spells it "stiffiness".
      const settings = { stiffness: group.stiffiness, dragForce: 0.4, ...group };
      const direction = vrm0VectorOr(group.gravityDir, DOWN);
      const roots = itemsOf(group.bones).flatMap((node) => this.#boneAt(node) ?? []);
      for (const root of roots) {
        const joints: SpringJointOptions[] = [];
        let last = root;
        for (let bone: Bone | undefined = root; bone !== undefined && !taken.has(bone); bone = bone.children[0]) {
          taken.add(bone);
          joints.push(this.#joint(bone, settings, direction));
          for (const branch of bone.children.slice(1)) roots.push(branch);
          last = bone;
        }
        if (joints.length > 0) {
          chains.push({ ...this.#chain(group, group.comment, joints, groups), tip: this.#tip(last) });
        }
      }
    }
    return chains;
  }

  #chain(spring: Fields, name: unknown, joints: SpringJointOptions[], groups: SpringCollider[][]): SpringChainOptions {
    const used = itemsOf(spring.colliderGroups).map((index) => itemAt(groups, index) ?? []);
    for (const { length } of used) this.#addColliders(1 + length);
    return { name: nameOr(name, '') || undefined, joints, center: this.#boneAt(spring.center), colliders: used.flat() };
  }

  #descendingJoints(listed: readonly Fields[]): SpringJointOptions[] {
    let above: Bone | null = null;
    return listed.flatMap((joint) => {
      const bone = this.#boneAt(joint.node);
      if (bone === null || (above !== null && !this.#descends(bone, above))) return [];
      above = bone;
      return [this.#joint(bone, joint, vectorOr(joint.gravityDir, DOWN))];
    });
  }

  /** Each test walks up the hierarchy, which may be as deep as the file has nodes. */
  #descends(bone: Bone, ancestor: Bone): boolean {
    const steps = this.#depths[bone.index] - this.#depths[ancestor.index];
    this.#addSteps(Math.max(0, steps));
    let above: Bone | null = bone;
    for (let step = 0; step < steps && above !== null; step++) above = above.parent;
    return steps > 0 && above === ancestor;
  }

  #joint(bone: Bone, { stiffness, gravityPower, dragForce, hitRadius }: Fields, direction: Vec3): SpringJointOptions {
    return {
      bone,
      stiffness: Math.max(0, numberOr(stiffness, 1)),
      gravity: direction.scale(numberOr(gravityPower, 0)),
      drag: clamp(numberOr(dragForce, 0.5), 0, 1),
      hitRadius: this.#lengthOn(bone, hitRadius),
    };
  }

  /** It continues the line from the bone's parent. */
  #tip(bone: Bone): Vec3 | null {
    const { world } = this.#rest;
    const inverse = new Float64Array(MATRIX_SIZE);
    if (bone.parent === null || !invertMatrix(world, bone.index * MATRIX_SIZE, inverse, 0)) return null;
    const line = this.#rest.worldPosition(bone).sub(this.#rest.worldPosition(bone.parent));
    if (line.length() === 0) return null;
    const { x, y, z } = line.normalize().scale(VRM0_TIP_LENGTH * this.modelScale);
    return Vec3.fromArray([0, 1, 2].map((row) => inverse[row] * x + inverse[4 + row] * y + inverse[8 + row] * z));
  }

  #collider({ node, shape, extensions }: Fields): SpringCollider | null {
    const bone = this.#boneAt(node);
    const extended = fieldsOf(fieldsOf(extensions).VRMC_springBone_extended_collider).shape;
    const { sphere, capsule, plane } = fieldsOf(extended ?? shape);
    if (bone === null || !(plane ?? capsule ?? sphere)) return null;
    const { offset, tail, normal, radius, inside } = fieldsOf(plane ?? capsule ?? sphere);
    const start = vectorOr(offset);
    if (plane) return SpringCollider.plane(bone, start, vectorOr(normal, [0, 0, 1]).normalize(new Vec3(0, 0, 1)));
    return capsule
      ? SpringCollider.capsule(bone, start, vectorOr(tail), this.#lengthOn(bone, radius), inside === true)
      : SpringCollider.sphere(bone, start, this.#lengthOn(bone, radius), inside === true);
  }

  #vrm0Colliders({ node, colliders }: Fields): SpringCollider[] {
    const bone = this.#boneAt(node);
    if (bone === null) return [];
    return itemsOf(colliders)
      .map(fieldsOf)
      .map(({ offset, radius }) => SpringCollider.sphere(bone, vrm0VectorOr(offset), this.#lengthOn(bone, radius)));
  }

  /** VRM gives radii in metres whatever a node's scale, and ours are in the bone's units. */
  #lengthOn({ index }: Bone, metres: unknown): number {
    const scale = Math.cbrt(Math.abs(determinant(this.#rest.world, index * MATRIX_SIZE))) / this.modelScale;
    return Math.max(0, numberOr(numberOr(metres, 0) / scale, 0));
  }

  #boneAt(node: unknown): Bone | null {
    return boneOfNode(this.skeleton, node);
  }
}

export function addSpringBones(json: GltfJson, skeleton: Skeleton, modelScale: number): void {
  const { vrm0, springs } = vrmExtensions(json);
  if (springs.springs === undefined && vrm0.secondaryAnimation === undefined) return;
  const reader = new SpringReader(skeleton, modelScale);
  const chains = springs.springs ? reader.chains(springs) : reader.vrm0Chains(fieldsOf(vrm0.secondaryAnimation));
  const builder = SkeletonDynamics.builder(skeleton);
  for (const chain of chains) builder.springChain(chain);
  skeleton.setDynamics(builder.build());
}
