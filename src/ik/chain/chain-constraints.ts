import { copy } from '../../base/math/in-place-vectors';
import type { Vec3 } from '../../base/math/vec3';
import type { BoneConstraint } from '../../model/dynamics/bone-constraint';
import type { IkLink } from '../../model/dynamics/ik-chain-definition';
import { Rotor } from '../../model/dynamics/link-limits';
import type { BoneChain } from './bone-chain';
import type { ChainJoint, JointLimit } from './chain-joint';
import { ConstraintLimit } from './constraint-limit';
import { CorrectionLimit, HingeLimit, RotorLimit } from './link-limits';

function limitsOf({ directionLimit, rotationLimit }: IkLink, previous: ChainJoint | null): JointLimit[] {
  const limits: JointLimit[] = [];
  if (directionLimit instanceof Rotor) limits.push(new RotorLimit(directionLimit, previous));
  else if (directionLimit !== null) limits.push(new HingeLimit(directionLimit));
  if (rotationLimit !== null) limits.push(new CorrectionLimit(rotationLimit));
  return limits;
}

/** Every limit and constraint on a chain's bones. */
export class ChainConstraints {
  /** @internal */
  readonly isEmpty: boolean;

  /** @internal */
  constructor(
    private readonly chain: BoneChain,
    constraints: readonly BoneConstraint[],
    definitions: readonly IkLink[] = [],
  ) {
    for (const [i, link] of chain.links.entries()) {
      const own = constraints.filter(({ bone }) => bone === link.bone.name);
      const limits = [
        ...(i < definitions.length ? limitsOf(definitions[i], chain.links[i - 1] ?? null) : []),
        ...own.map((constraint) => new ConstraintLimit(constraint, link.bone, chain.pose.skeleton)),
      ];
      if (limits.length > 0) link.limits = limits;
      link.hinge = limits.find(({ hinge }) => hinge !== null)?.hinge ?? null;
    }
    this.isEmpty = chain.links.every(({ limits }) => limits.length === 0);
  }

  /** Brings one bone of the chain within its limits. */
  apply(index: number): void {
    this.chain.link(index).constrain();
  }

  applyAll(): void {
    if (!this.isEmpty) for (const link of this.chain.links) link.constrain();
  }

  /** @internal Call it after each reset, with the tip in the space of the chain's end. */
  measureSegments(tip: Vec3): void {
    const { chain } = this;
    const { links } = chain;
    for (let i = 0; i < links.length; i++) {
      const link = links[i];
      const { segment, scale } = link;
      const isLast = i + 1 === links.length;
      if (isLast) copy(tip, segment);
      else copy(links[i + 1].translation, segment);
      let below = isLast ? chain.end : (links[i + 1].parent as ChainJoint);
      for (; below !== link; below = below.parent as ChainJoint) below.pointToParent(segment);
      segment.set(segment.x * scale.x, segment.y * scale.y, segment.z * scale.z);
    }
  }
}
