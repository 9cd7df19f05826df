import { checkChoice } from '../base/choices';
import { TRS_SIZE } from '../base/math/matrix';
import { copyTrs, multiplyTrs } from '../base/math/trs';
import type { PoseBuffer } from './pose-buffer';

/** How a transform is written to a bone. */
export const ApplyMode = Object.freeze({
  /** The bone takes its default pose, moved by the transform. */
  REPLACE: 'replace',
  /** The bone is moved on from where it is, along its own axes. */
  MULTIPLY: 'multiply',
  /** Only the translation counts, and is added to the bone's. */
  ADD: 'add',
} as const);
export type ApplyMode = (typeof ApplyMode)[keyof typeof ApplyMode];

export const APPLY_MODES: readonly ApplyMode[] = Object.values(ApplyMode);

export function checkApplyMode(mode: ApplyMode): ApplyMode {
  return checkChoice(mode, 'mode', APPLY_MODES);
}

export function applyToBone(pose: PoseBuffer, bone: number, trs: Float64Array, mode: ApplyMode): void {
  const at = bone * TRS_SIZE;
  if (mode === ApplyMode.REPLACE) copyTrs(pose.local, at, pose.skeleton.restPose, at);
  if (mode === ApplyMode.ADD) for (let axis = 0; axis < 3; axis++) pose.local[at + axis] += trs[axis];
  else multiplyTrs(pose.local, at, trs, 0);
  pose.markChanged();
}
