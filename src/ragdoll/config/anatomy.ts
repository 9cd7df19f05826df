/** What a list of bones and roles does not say: how big the figure is, and which way its limbs bend. */

import { TumbleboneError } from '../../base/errors';
import { sum } from '../../base/lists';
import { Vec3 } from '../../base/math/vec3';
import type { Model } from '../../model/model';
import { SkeletonPose } from '../../model/skeleton-pose';
import type { PrimitiveShape } from '../../physics/shapes/primitives';
import { autoProfile } from '../auto/auto-profile';
import { TELLING_BEND } from '../auto/joint-plans';
import type { ProfileBody, RagdollProfile, Side } from '../profile/profile';
import { BODY_MASS_INDEX } from '../profile/stature';
import { segmentOf } from './capsules';
import type { Part } from './part';
import { scaleShape } from './scale-shape';

/** Asks the rigger, which weighs the skin and the clips, and makes do with the bones where that has no answer. */
export class Anatomy {
  readonly pose: SkeletonPose;
  #rig: RagdollProfile | null | undefined;

  constructor(readonly model: Model) {
    this.pose = new SkeletonPose(model.getSkeleton());
  }

  /** In the file's units. */
  height(): number {
    const rig = this.#automatic();
    if (rig !== null) return rig.height / rig.metresPerUnit;
    const positions = this.pose.skeleton.bones.map((bone) => this.pose.worldPosition(bone));
    const reach = (direction: Vec3): number =>
      positions.reduce((most, position) => Math.max(most, position.dot(direction)), -Infinity);
    return Math.max(...[Vec3.X, Vec3.Y, Vec3.Z].map((axis) => reach(axis) + reach(axis.scale(-1)))) || 1;
  }

  /** The unit that would give the figure a likely size. */
  likelyMetresPerUnit(): number {
    return this.#automatic()?.metresPerUnit ?? 1;
  }

  /** Bare bones tell the rigger nothing of bulk, so they weigh as a person does. */
  usualMass(height: number): number {
    const rig = this.model.getMeshes().length > 0 ? this.#automatic() : null;
    return height ** 2 * (rig === null ? BODY_MASS_INDEX : sum(rig.bodies.map(({ mass }) => mass)) / rig.height ** 2);
  }

  sideOf(part: Part): Side | null {
    return this.#counterpart(part)?.side ?? null;
  }

  /** The rigger's shapes for a foot, within its bone; null if it found no foot there. */
  soleOf(part: Part, metresPerUnit: number): PrimitiveShape[] | null {
    const rig = this.#automatic();
    const foot = this.#counterpart(part);
    if (rig === null || foot?.role !== 'foot') return null;
    return foot.shapes.map((shape) => scaleShape(shape, metresPerUnit / rig.metresPerUnit));
  }

  /** In model space. The part bends about it by the right-hand rule. */
  hingeAxis(part: Part, upper: Vec3): Vec3 {
    const joint = this.#counterpart(part)?.joint;
    if (joint?.type === 'hinge') return part.frame.rotation.multiply(joint.frame).rotate(Vec3.Z);
    const lower = segmentOf(part).normalize();
    if (upper.angleTo(lower) > TELLING_BEND) return upper.cross(lower).normalize(upper.perpendicular());
    // An elbow brings the hand forward, and a knee takes the foot back.
    const toward = Vec3.Z.scale((this.model.getData()?.facing ?? 1) * (part.role === 'lower_arm' ? 1 : -1));
    return lower.cross(toward).normalize(lower.cross(Vec3.Y));
  }

  #counterpart({ bone }: Part): ProfileBody | undefined {
    return this.#automatic()?.bodies.find((body) => body.bone === bone.name);
  }

  #automatic(): RagdollProfile | null {
    if (this.#rig !== undefined) return this.#rig;
    try {
      this.#rig = autoProfile(this.model);
    } catch (error) {
      if (!(error instanceof TumbleboneError)) throw error;
      this.#rig = null;
    }
    return this.#rig;
  }
}
