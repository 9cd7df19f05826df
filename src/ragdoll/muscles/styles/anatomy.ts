import { Vec3 } from '../../../base/math/vec3';
import type { BodyRole } from '../../profile/profile';
import type { Musculature } from '../musculature';
import { REGION_ROLES, type Region } from '../regions';
import type { Segment } from '../segment';
import { Limb } from './limb';

/** The parts that styles speak of. A creature may lack any of them but the chest, for which its first body will do. */
export class Anatomy {
  readonly arms: readonly Limb[];
  readonly legs: readonly Limb[];
  readonly chest: Segment;

  /** The segments' goals must be the pose that the figure is in. */
  constructor(private readonly musculature: Musculature) {
    this.arms = this.withRole('upper_arm').map((upper) => this.#limbFrom(upper));
    this.legs = this.withRole('upper_leg').map((upper) => this.#limbFrom(upper));
    this.chest = this.withRole('chest').at(-1) ?? musculature.segments[0];
  }

  hasLimbs(): boolean {
    return this.arms.length + this.legs.length > 0;
  }

  withRole(...roles: readonly BodyRole[]): Segment[] {
    const { segments, rig } = this.musculature;
    return segments.filter((segment, i) => roles.includes(rig.plans[i].role) && (i === 0 || segment.muscle !== null));
  }

  region(name: Region): Segment[] {
    return this.withRole(...REGION_ROLES[name]);
  }

  /** Toward the figure's left as it now stands; zero if it has no sides. */
  left(): Vec3 {
    const origin = this.chest.body.position();
    const sideOf = (limb: Limb): Vec3 => limb.upper.body.positionFrom(origin).scale(limb.side === 'left' ? 1 : -1);
    const limbs = [...this.arms, ...this.legs].filter(({ side }) => side !== null);
    return limbs.reduce((total, limb) => total.add(sideOf(limb)), new Vec3()).normalize();
  }

  #limbFrom(upper: Segment): Limb {
    const { segments, masses, rig } = this.musculature;
    const childOf = (parent: Segment): Segment | null => segments.find((each) => each.parent === parent) ?? null;
    const lower = childOf(upper);
    const last = lower ?? upper;
    const tip = childOf(last)?.goal.position.scale(1) ?? masses[segments.indexOf(last)].center.scale(2);
    return new Limb(upper, lower, tip, rig.plans[segments.indexOf(upper)].side);
  }
}
