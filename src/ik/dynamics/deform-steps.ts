import { getOrAdd } from '../../base/lists';
import type { IkChainDefinition } from '../../model/dynamics/ik-chain-definition';
import type { DeformOrder, PoseConstraint, SkeletonDynamics } from '../../model/dynamics/skeleton-dynamics';
import type { Bone } from '../../model/skeleton';

export type DeformStep = { readonly isAfterPhysics: boolean } & (
  | { readonly constraint: PoseConstraint; readonly chain: null }
  | { readonly constraint: null; readonly chain: IkChainDefinition }
);

/** An append bone passes on its movement only once it has had its turn. Until then, it has none to give. */
function inheritableNow(constraint: PoseConstraint, waiting: ReadonlyMap<Bone, PoseConstraint>): PoseConstraint {
  const { inheritance } = constraint;
  const pending = inheritance?.inModelSpace === false ? waiting.get(inheritance.source)?.inheritance : null;
  if (!inheritance || !pending) return constraint;
  const translation = inheritance.translation && !pending.translation;
  const rotation = inheritance.rotation && !pending.rotation;
  return { ...constraint, inheritance: { ...inheritance, translation, rotation } };
}

/** A constraint runs at its bone's turn and a chain at its controller's. What has no turn runs last before physics. */
export function deformSteps(
  { skeleton, poseConstraints, ikChains }: SkeletonDynamics,
  order: DeformOrder,
): DeformStep[] {
  const waiting = new Map(poseConstraints.map((constraint) => [constraint.bone, constraint]));
  const listed = new Set([...order.beforePhysics, ...order.afterPhysics]);
  const chainsByController = new Map<Bone | null, IkChainDefinition[]>();
  for (const chain of ikChains) {
    const controller = chain.controller === null ? null : skeleton.resolve(chain.controller);
    const key = controller !== null && listed.has(controller) ? controller : null;
    getOrAdd(chainsByController, key, () => []).push(chain);
  }

  const steps: DeformStep[] = [];
  const addConstraint = (bone: Bone, isAfterPhysics: boolean): void => {
    const constraint = waiting.get(bone);
    if (constraint !== undefined) {
      steps.push({ constraint: inheritableNow(constraint, waiting), chain: null, isAfterPhysics });
    }
    waiting.delete(bone);
  };
  const addTurn = (bone: Bone | null, isAfterPhysics: boolean): void => {
    if (bone !== null) addConstraint(bone, isAfterPhysics);
    for (const chain of chainsByController.get(bone) ?? []) {
      // IK corrects what a link has inherited, so the link cannot wait for its own turn.
      for (const link of chain.links) addConstraint(skeleton.resolve(link.bone), isAfterPhysics);
      steps.push({ constraint: null, chain, isAfterPhysics });
    }
  };
  for (const bone of order.beforePhysics) addTurn(bone, false);
  for (const { bone } of poseConstraints) if (!listed.has(bone)) addConstraint(bone, false);
  addTurn(null, false);
  for (const bone of order.afterPhysics) addTurn(bone, true);
  return steps;
}
