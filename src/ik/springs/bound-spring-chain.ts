import { copyRotation } from '../../base/math/in-place-rotations';
import { copy, transformPoint } from '../../base/math/in-place-vectors';
import { invertMatrix, MATRIX_SIZE } from '../../base/math/matrix';
import type { Vec3 } from '../../base/math/vec3';
import type { SpringChain } from '../../model/dynamics/spring-chain';
import type { Bone } from '../../model/skeleton';
import { BoneChain } from '../chain/bone-chain';
import { EntityState } from '../entity';
import type { IkContext } from '../ik-context';
import { ModelSpace } from '../model-space';
import type { ModifierPose } from '../modifiers/modifier-pose';
import { STEP_SECONDS } from './spring-clock';
import { type SpringLaw, SpringSimulation } from './spring-simulation';

/** VRM's rule: stiffness and gravity are speeds, which grow with the entity so that a giant's hair moves alike. */
function vrmLaw({ joints }: SpringChain, context: IkContext): SpringLaw {
  return {
    inheritsSwing: true,
    isSolid: false,
    staysAboveGround: false,
    radii: joints.map(({ hitRadius }) => hitRadius),
    accelerate(segment, movement, { x, y, z }) {
      const { stiffness, gravity, drag } = joints[segment];
      const step = STEP_SECONDS * context.placement.scale;
      const pull = stiffness / (Math.sqrt(x * x + y * y + z * z) || 1);
      movement.set(
        movement.x * (1 - drag) + (x * pull + gravity.x) * step,
        movement.y * (1 - drag) + (y * pull + gravity.y) * step,
        movement.z * (1 - drag) + (z * pull + gravity.z) * step,
      );
    },
  };
}

/** The space of a chain's centre bone, which carries the chain's past along with it. */
class Center {
  readonly #lastInverse = new Float64Array(MATRIX_SIZE);
  readonly #lastPlacement = new EntityState();
  #isKnown = false;

  constructor(
    private readonly bone: Bone,
    private readonly pose: ModifierPose,
  ) {}

  carry(simulation: SpringSimulation): void {
    const { edits, placement, pose } = this.pose.context;
    const at = edits.ensureWorld(this.bone);
    if (this.#isKnown) simulation.carry(this.#move);
    this.#isKnown = invertMatrix(pose.world, at, this.#lastInverse, 0);
    copy(placement.position, this.#lastPlacement.position);
    copyRotation(placement.rotation, this.#lastPlacement.rotation);
    this.#lastPlacement.scale = placement.scale;
  }

  readonly #move = (point: Vec3): void => {
    const { placement, pose } = this.pose.context;
    transformPoint(this.#lastInverse, 0, ModelSpace.DEFAULT.enter(this.#lastPlacement, point));
    ModelSpace.DEFAULT.leave(placement, transformPoint(pose.world, this.bone.index * MATRIX_SIZE, point));
  };
}

/** One of a skeleton's spring chains on one instance. */
export class BoundSpringChain {
  readonly bones: BoneChain;
  readonly #simulation: SpringSimulation;
  readonly #center: Center | null;

  constructor(definition: SpringChain, pose: ModifierPose) {
    const { joints, tip, center, colliders } = definition;
    this.bones = BoneChain.resolve(pose, ...joints.map(({ bone }) => bone)) as BoneChain;
    const law = vrmLaw(definition, pose.context);
    this.#simulation = new SpringSimulation(this.bones, law, { tip, colliders, space: ModelSpace.DEFAULT });
    this.#center = center === null ? null : new Center(pose.skeleton.resolve(center), pose);
  }

  /** Returns its bones' rotations to the default pose. */
  straighten(): void {
    for (const link of this.bones.links) link.load(this.bones.pose.skeleton.restPose);
    this.bones.apply();
  }

  run(): void {
    this.bones.pose.enter();
    this.#center?.carry(this.#simulation);
    this.#simulation.run();
  }
}
