import { checkList, checkName, invalidArgument } from '../base/checks';
import type { Bone } from './skeleton';

/** A bone or its name. Definitions keep the name, so that one serves every model that has such a bone. */
export type BoneReference = Bone | string;

export function boneName(bone: BoneReference, name: string): string {
  return checkName(typeof bone === 'object' && bone !== null ? bone.name : bone, name);
}

/** The names of a chain's bones: at least one, and none twice. */
export function chainNames(bones: readonly BoneReference[], name: string): readonly string[] {
  const names = checkList(bones, name).map((bone) => boneName(bone, `each of ${name}`));
  if (names.length > 0 && new Set(names).size === names.length) return Object.freeze(names);
  throw invalidArgument(name, 'one or more distinct bones', names);
}

/** Parents come first in a skeleton, so the search ends once it is past the ancestor's place. */
export function isBelow(bone: Bone, ancestor: Bone): boolean {
  let above = bone.parent;
  while (above !== null && above.index > ancestor.index) above = above.parent;
  return above === ancestor;
}
