/** Gives each piece of the skin to a body, so that none is left hanging in the air or sunk in the ground. */

import { best, getOrAdd } from '../../base/lists';
import { Frame } from '../../base/math/frame';
import type { Model } from '../../model/model';
import type { Bone } from '../../model/skeleton';
import type { SkeletonPose } from '../../model/skeleton-pose';
import type { PrimitiveShape } from '../../physics/shapes/primitives';
import { lineageOf } from '../auto/figure';
import { fitTrims, type SkinPoint } from '../auto/fit-shapes';
import { sampleFlesh } from '../auto/flesh';
import type { ProfileTrim } from '../profile/profile';
import { distanceToSegment, placeShape } from '../profile/shape-geometry';
import { segmentOf } from './capsules';
import type { Part } from './part';

const topJointOf = (bone: Bone): Bone =>
  lineageOf(bone).findLast(({ isJoint }) => isJoint) ?? lineageOf(bone).slice(-1)[0];

export class SkinCover {
  readonly #followers = new Map<Part, Bone[]>();
  /** In model space, in metres. */
  readonly #points = new Map<Part | undefined, SkinPoint[]>();

  /** `claims` has the bones that the profile has already given to bodies. */
  constructor(
    model: Model,
    private readonly pose: SkeletonPose,
    private readonly metresPerUnit: number,
    parts: readonly Part[],
    claims: ReadonlyMap<Bone, Part>,
  ) {
    const flesh = sampleFlesh(model, pose);
    const rigs = new Set(parts.map(({ bone }) => topJointOf(bone)));
    const owners = new Map<Bone | null, Part>();
    for (const bone of pose.skeleton.bones) {
      const carrier = claims.get(bone) ?? owners.get(bone.parent);
      const isLoose = carrier === undefined && flesh.weighted.has(bone) && rigs.has(topJointOf(bone));
      const owner = isLoose ? this.#adopt(bone, parts) : carrier;
      if (owner !== undefined) owners.set(bone, owner);
    }
    for (const { bone, position } of [...flesh.surface, ...flesh.vertices()]) {
      getOrAdd(this.#points, owners.get(bone), () => []).push({ bone, position: position.scale(metresPerUnit) });
    }
  }

  /** The bones that move the mesh, have no body above them, and lie nearest to this one. */
  followersOf(part: Part): readonly Bone[] {
    return this.#followers.get(part) ?? [];
  }

  trimsOf(part: Part, shapes: readonly PrimitiveShape[], height: number): ProfileTrim[] {
    const placed = shapes.map((shape) => placeShape(part.frame, shape));
    return fitTrims(placed, this.#points.get(part) ?? [], height).map(({ bone, shape }) => ({
      bone: bone.name,
      shape: placeShape(this.pose.frameInMetres(bone, this.metresPerUnit).relate(new Frame()), shape),
    }));
  }

  #adopt(bone: Bone, parts: readonly Part[]): Part {
    const origin = this.pose.worldPosition(bone).scale(this.metresPerUnit);
    const distanceTo = (part: Part): number =>
      distanceToSegment(origin, part.frame.position, part.frame.position.add(segmentOf(part)));
    const isAboveRoot = lineageOf(parts[0].bone).includes(bone);
    const owner = (isAboveRoot ? null : best(parts, (part) => -distanceTo(part))) ?? parts[0];
    getOrAdd(this.#followers, owner, () => []).push(bone);
    return owner;
  }
}
