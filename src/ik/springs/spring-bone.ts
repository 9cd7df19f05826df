import { checkBoolean, checkNumber } from '../../base/checks';
import { add, copy, readPoint, subtract } from '../../base/math/in-place-vectors';
import { clamp } from '../../base/math/scalar';
import { Vec3, type Vec3Like } from '../../base/math/vec3';
import { type BoneReference, chainNames } from '../../model/bone-reference';
import { type BoneConstraint, readConstraints } from '../../model/dynamics/bone-constraint';
import { readColliders, type SpringCollider } from '../../model/dynamics/spring-chain';
import { BoneChain } from '../chain/bone-chain';
import { ChainConstraints } from '../chain/chain-constraints';
import { checkSpace, ModelSpace } from '../model-space';
import type { ModifierPose, PoseModifier } from '../modifiers/modifier-pose';
import { STEP_SECONDS, STEP_TICKS } from './spring-clock';
import { type SpringLaw, type SpringSetup, SpringSimulation } from './spring-simulation';

interface Settings extends SpringSetup {
  readonly bones: readonly string[];
  readonly stiffness: number;
  readonly damping: number;
  readonly gravity: number;
  readonly inertia: number;
  readonly radius: number;
  readonly ground: boolean;
  readonly constraints: readonly BoneConstraint[];
}

interface Swing {
  readonly simulation: SpringSimulation;
  readonly lastPosition: Vec3;
}

const travel = new Vec3();
const goAlong = (point: Vec3): void => void add(point, travel, point);

/** AzureLib's rule: a pull toward the rest point that grows with the distance from it. */
function lawOf({ bones, stiffness, damping, gravity, radius, ground }: Settings): SpringLaw {
  const gain = stiffness * STEP_TICKS * STEP_TICKS;
  const fall = gravity * STEP_SECONDS * STEP_SECONDS;
  const kept = 1 - damping * STEP_TICKS;
  return {
    inheritsSwing: false,
    isSolid: true,
    staysAboveGround: ground,
    radii: bones.map(() => radius),
    accelerate(_segment, movement, _rest, { x, y, z }) {
      movement.set(
        (movement.x + gain * x) * kept,
        (movement.y + gain * y - fall) * kept,
        (movement.z + gain * z) * kept,
      );
    },
  };
}

/** Bones that swing behind the animation and the entity's travel, such as a tail or a braid. */
export class SpringBone implements PoseModifier {
  readonly #law: SpringLaw;

  /** @internal */
  constructor(private readonly settings: Settings) {
    this.#law = lawOf(settings);
  }

  /** Takes the bones from the root down. */
  static chain(...bones: BoneReference[]): SpringBoneBuilder {
    return new SpringBoneBuilder(chainNames(bones, 'bones'));
  }

  apply(pose: ModifierPose): void {
    const swing = pose.state(this.#bind, this);
    if (swing === null) return;
    const { position } = pose.context.placement;
    const ignored = 1 - this.settings.inertia;
    const { x, y, z } = subtract(position, swing.lastPosition, travel);
    travel.set(x * ignored, y * ignored, z * ignored);
    if (ignored > 0) swing.simulation.carry(goAlong);
    copy(position, swing.lastPosition);
    swing.simulation.run();
  }

  readonly #bind = (pose: ModifierPose): Swing | null => {
    const chain = BoneChain.resolve(pose, ...this.settings.bones);
    if (chain === null) return null;
    new ChainConstraints(chain, this.settings.constraints);
    return { simulation: new SpringSimulation(chain, this.#law, this.settings), lastPosition: new Vec3() };
  };
}

const readShare = (value: number, name: string): number => clamp(checkNumber(value, name), 0, 1);

export class SpringBoneBuilder {
  #settings: Settings;

  /** @internal */
  constructor(bones: readonly string[]) {
    const motion = { stiffness: 0.2, damping: 0.25, gravity: 0, inertia: 1 };
    const contact = { radius: 0, ground: false, colliders: [], constraints: [] };
    this.#settings = { bones, tip: null, space: ModelSpace.DEFAULT, ...motion, ...contact };
  }

  /** Where the last bone ends, on its own axes. Without it that bone does not swing. */
  tip(offset: Vec3Like): this {
    return this.#with({ tip: readPoint(offset, 'tip', new Vec3()) });
  }

  /** A share for each 1/20 s, clamped to 0..1; 0.2 by default. */
  stiffness(stiffness: number): this {
    return this.#with({ stiffness: readShare(stiffness, 'stiffness') });
  }

  /** A share for each 1/20 s, clamped to 0..1; 0.25 by default. */
  damping(damping: number): this {
    return this.#with({ damping: readShare(damping, 'damping') });
  }

  /** Downward, in m/s²; 0 by default. */
  gravity(gravity: number): this {
    return this.#with({ gravity: checkNumber(gravity, 'gravity', -1e9, 1e9) });
  }

  /** How much the entity's travel swings it, clamped to 0..1; 1 by default. */
  inertia(inertia: number): this {
    return this.#with({ inertia: readShare(inertia, 'inertia') });
  }

  /** Its thickness against colliders and the ground; 0 by default. */
  radius(radius: number): this {
    return this.#with({ radius: checkNumber(radius, 'radius', 0, 1e9) });
  }

  /** Keeps it above the entity's feet. */
  ground(ground = true): this {
    return this.#with({ ground: checkBoolean(ground, 'ground') });
  }

  collider(...colliders: SpringCollider[]): this {
    return this.#with({ colliders: readColliders([...this.#settings.colliders, ...colliders]) });
  }

  constraint(...added: BoneConstraint[]): this {
    const { constraints, bones } = this.#settings;
    return this.#with({ constraints: readConstraints([...constraints, ...added], bones) });
  }

  space(space: ModelSpace): this {
    return this.#with({ space: checkSpace(space) });
  }

  build(): SpringBone {
    return new SpringBone(this.#settings);
  }

  #with(change: Partial<Settings>): this {
    this.#settings = { ...this.#settings, ...change };
    return this;
  }
}
