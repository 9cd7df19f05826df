import { checkFunction } from '../../base/checks';
import { TumbleboneError } from '../../base/errors';
import { between, scaleRotation } from '../../base/math/in-place-rotations';
import { copy, subtract } from '../../base/math/in-place-vectors';
import { Quat } from '../../base/math/quat';
import { readDirection, Vec3, type Vec3Like } from '../../base/math/vec3';
import { type BoneReference, chainNames } from '../../model/bone-reference';
import { type BoneConstraint, readConstraints } from '../../model/dynamics/bone-constraint';
import { BoneChain } from '../chain/bone-chain';
import { ChainConstraints } from '../chain/chain-constraints';
import type { ChainJoint } from '../chain/chain-joint';
import { type IkTarget, resolveTarget } from '../ik-targets';
import type { ModifierPose, PoseModifier } from './modifier-pose';
import { onRestAxes } from './rest-axes';

interface Gaze {
  readonly chain: BoneChain;
  readonly forward: Vec3;
}

/** A constraint that takes the roll out of a turn also moves the gaze, so the last bone aims again. */
const AIMS_WHEN_CONSTRAINED = 6;

const eye = new Vec3();
const target = new Vec3();
const pivot = new Vec3();
const facing = new Vec3();
const wanted = new Vec3();
const turn = new Quat();
const share = { weight: 1 };

function turnToward({ chain, forward }: Gaze, link: ChainJoint, bonesLeft: number): void {
  chain.descendantToArm(link, chain.end, pivot.set(0, 0, 0));
  subtract(chain.descendantToArm(link, chain.end, copy(forward, facing)), pivot, facing);
  subtract(chain.toArm(link, copy(target, wanted)), pivot, wanted);
  share.weight = 1 / bonesLeft;
  link.rotate(scaleRotation(between(facing, wanted, turn), share));
  link.constrain();
}

/** Turns a chain so that its last bone faces a target. From the root, each bone takes an equal share of what is left. */
export class LookAt implements PoseModifier {
  /** @internal */
  constructor(
    private readonly bones: readonly string[],
    private readonly target: IkTarget,
    private readonly forward: Vec3 | null,
    private readonly constraints: readonly BoneConstraint[],
  ) {}

  /** Takes the bones from the root to the one that looks. */
  static builder(...bones: BoneReference[]): LookAtBuilder {
    return new LookAtBuilder(chainNames(bones, 'bones'));
  }

  apply(pose: ModifierPose): void {
    const gaze = pose.state(this.#bind, this);
    if (gaze === null) return;
    const { chain } = gaze;
    const { links, end } = chain;
    chain.reset();
    if (!resolveTarget(this.target, pose, chain.toModel(end, eye.set(0, 0, 0)), target)) return;
    for (let i = 0; i < links.length; i++) turnToward(gaze, links[i], links.length - i);
    if (end.limits.length > 0) for (let aim = 1; aim < AIMS_WHEN_CONSTRAINED; aim++) turnToward(gaze, end, 1);
    chain.apply();
  }

  readonly #bind = (pose: ModifierPose): Gaze | null => {
    const chain = BoneChain.resolve(pose, ...this.bones);
    if (chain === null) return null;
    // Made for its effect: it gives the chain's links their limits.
    new ChainConstraints(chain, this.constraints);
    // Models that face -Z keep their bones on the model's axes; in others, a bone's axes could point anywhere.
    const front =
      pose.context.facing < 0
        ? new Vec3(0, 0, -1)
        : onRestAxes(pose.skeleton, chain.end.bone, new Vec3(0, 0, 1), 'direction');
    return { chain, forward: this.forward ?? front };
  };
}

export class LookAtBuilder {
  #target: IkTarget | null = null;
  #forward: Vec3 | null = null;
  #constraints: readonly BoneConstraint[] = [];

  /** @internal */
  constructor(private readonly bones: readonly string[]) {}

  target(target: IkTarget): this {
    this.#target = checkFunction(target, 'target');
    return this;
  }

  /** The last bone's front, on its own axes. By default, the way that the model faces. */
  forward(direction: Vec3Like): this {
    this.#forward = readDirection(direction, 'forward');
    return this;
  }

  constraint(...constraints: BoneConstraint[]): this {
    this.#constraints = readConstraints([...this.#constraints, ...constraints], this.bones);
    return this;
  }

  build(): LookAt {
    if (this.#target === null) {
      throw new TumbleboneError('INVALID_STATE', 'A look-at needs a target before it is built');
    }
    return new LookAt(this.bones, this.#target, this.#forward, this.#constraints);
  }
}
