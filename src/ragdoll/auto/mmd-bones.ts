/** The habits of MMD's semi-standard skeleton that a rigger must know. */
import type { Bone, Skeleton } from '../../model/skeleton';

const D_BONE = /^(.*(?:足|ひざ|足首))[DＤ]$/;

/**
 * For each bone, the one that poses it. A leg's skin is often on a second chain, 左足D and below, which only copies
 * the first; motions and the model's own rigid bodies are on the first.
 */
export function findPosers(skeleton: Skeleton): Bone[] {
  const posers: Bone[] = [];
  for (const bone of skeleton.bones) {
    const source = skeleton.bone(D_BONE.exec(bone.name)?.[1] ?? '');
    const above = bone.parent === null ? null : posers[bone.parent.index];
    posers.push(source ?? (above === null || above === bone.parent ? bone : above));
  }
  return posers;
}

/** The legs cancel any turn of 腰, so it cannot carry a falling figure. */
export function carrierAtOrAbove(bone: Bone): Bone {
  return bone.name === '腰' ? (bone.parent ?? bone) : bone;
}
