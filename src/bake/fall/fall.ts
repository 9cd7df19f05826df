import { DEGREE } from '../../base/units';
import type { StaticCollider } from '../../physics/bodies/static-collider';
import type { FallStyle } from '../../ragdoll/muscles/styles/styles';
import type { Shove } from '../blow/shove';
import { DataLog } from '../measure/data-log';
import { addImpacts, deepestPenetration } from '../measure/scenery-contacts';
import type { RecordSpec } from '../recipe';
import type { Impact, Quality } from '../take';
import type { Figure } from './figure';
import type { ReleasedRagdoll } from './release';
import { REST_FRAMES, Settling } from './settling';

export interface FallPlan {
  readonly figure: Figure;
  /** What stands on the ground, if anything does. */
  readonly feature: StaticCollider | null;
  readonly shove: Shove;
  readonly style: FallStyle;
  readonly styleSeed: number;
  readonly record: RecordSpec;
  readonly maxSeconds: number;
}

/** One ragdoll, from its release until it rests. */
export class Fall {
  readonly log: DataLog;
  readonly settling: Settling;
  readonly impacts: Impact[] = [];
  hasTouchedFeature = false;
  readonly #recordsEveryFrame: boolean;
  readonly #scenery: readonly StaticCollider[];
  #penetration = 0;
  #frame = 0;

  constructor(
    readonly released: ReleasedRagdoll,
    private readonly plan: FallPlan,
  ) {
    const { figure, record, shove, style } = plan;
    this.settling = new Settling(released, figure.profile.height, plan.maxSeconds);
    this.#recordsEveryFrame = !record.poses || record.joints || record.contacts || record.sensors !== undefined;
    this.#scenery = released.world.colliders();
    this.log = new DataLog(released, figure, record);
    if (this.#recordsEveryFrame) this.#record(1);
    if (shove.frame === 0) shove.deliver();
    if (style !== 'limp') released.ragdoll.muscles().play(style, plan.styleSeed);
  }

  /** Call it after each frame's steps. Returns whether the fall goes on. */
  afterFrame(): boolean {
    const { shove, style } = this.plan;
    const frame = ++this.#frame;
    this.#measure();
    const isLimp = style === 'limp' || this.released.ragdoll.muscles().style() === 'limp';
    const isOver = frame > shove.frame && this.settling.isOver(frame, isLimp);
    if (isOver || this.#recordsEveryFrame) this.#record(isOver ? 1 + REST_FRAMES : 1);
    if (frame === shove.frame) shove.deliver();
    return !isOver;
  }

  quality(): Quality {
    const { gap, violation } = this.released.strain;
    return { penetration: this.#penetration, jointGap: gap, limitViolation: violation / DEGREE };
  }

  #measure(): void {
    const { world, strain } = this.released;
    const { feature } = this.plan;
    strain.measure();
    this.#penetration = Math.max(this.#penetration, deepestPenetration(this.released, this.#scenery));
    addImpacts(this.impacts, this.released);
    if (feature !== null) this.hasTouchedFeature ||= world.contactEvents().some(({ collider }) => collider === feature);
  }

  #record(frames: number): void {
    this.released.ragdoll.writeBack(1);
    for (let i = 0; i < frames; i++) {
      this.released.recorder.recordFrame();
      this.log.recordFrame();
    }
  }
}
