import { checkList, checkName, checkNumber, checkObject, invalidArgument } from '../base/checks';
import { sum } from '../base/lists';
import { Frame } from '../base/math/frame';
import {
  composeMatrix,
  invertMatrix,
  MATRIX_SIZE,
  matrixPosition,
  multiplyMatrices,
  unmirroredRotation,
} from '../base/math/matrix';
import { quote } from '../base/text';
import { type Bone, type LocalTransform, readLocalTransform, type Skeleton } from './skeleton';
import { SkeletonPose } from './skeleton-pose';

/** A place to hang something on, such as a sword. Its transform is relative to its first bone, in the default pose. */
export interface AnchorDefinition extends LocalTransform {
  readonly name: string;
  /** One bone, or several that share it by weight, as they would a skinned vertex. */
  readonly bone: Bone | string | readonly { readonly bone: Bone | string; readonly weight: number }[];
}

export interface Anchor {
  readonly name: string;
  /** The weights add up to 1. An offset is the anchor's matrix as seen from that bone. */
  readonly bindings: readonly { readonly bone: Bone; readonly weight: number; readonly offset: Float64Array }[];
}

function readShares({ bone }: AnchorDefinition, skeleton: Skeleton, place: string): { bone: Bone; weight: number }[] {
  const isSingle = typeof bone === 'string' || 'index' in checkObject(bone, `the bone of ${place}`);
  const given = isSingle ? [{ bone, weight: 1 }] : checkList(bone as [], `the bone of ${place}`);
  const total = sum(given.map((share) => checkNumber(share?.weight, `a weight of ${place}`, 0, 1e6)));
  if (total === 0) throw invalidArgument(`the weights of ${place}`, 'more than 0 in all', total);
  return given.map((share) => ({ bone: skeleton.resolve(share.bone as Bone | string), weight: share.weight / total }));
}

export function bindAnchor(definition: AnchorDefinition, skeleton: Skeleton): Anchor {
  const name = checkName(checkObject(definition, 'anchor').name, "an anchor's name");
  const place = `anchor ${quote(name)}`;
  const shares = readShares(definition, skeleton, place);
  const { world } = new SkeletonPose(skeleton);
  const fromFirstBone = new Float64Array(MATRIX_SIZE);
  const inModel = new Float64Array(MATRIX_SIZE);
  composeMatrix(readLocalTransform(definition, place), 0, fromFirstBone, 0);
  multiplyMatrices(world, shares[0].bone.index * MATRIX_SIZE, fromFirstBone, 0, inModel, 0);

  const offsetFrom = (bone: Bone): Float64Array => {
    const offset = new Float64Array(MATRIX_SIZE);
    const inverse = new Float64Array(MATRIX_SIZE);
    if (!invertMatrix(world, bone.index * MATRIX_SIZE, inverse, 0)) {
      throw invalidArgument(`a further bone of ${place}`, 'one whose default scale is not 0', bone.name);
    }
    multiplyMatrices(inverse, 0, inModel, 0, offset, 0);
    return offset;
  };
  const bindings = shares.map((share, i) => ({ ...share, offset: i === 0 ? fromFirstBone : offsetFrom(share.bone) }));
  return { name, bindings };
}

const carried = new Float64Array(MATRIX_SIZE);
const blended = new Float64Array(MATRIX_SIZE);

/** Blends matrices as skinning does, so that an anchor stays on the skin. */
export function anchorFrame({ bindings }: Anchor, world: Float64Array): Frame {
  blended.fill(0);
  for (const { bone, weight, offset } of bindings) {
    multiplyMatrices(world, bone.index * MATRIX_SIZE, offset, 0, carried, 0);
    for (let i = 0; i < MATRIX_SIZE; i++) blended[i] += weight * carried[i];
  }
  return new Frame(matrixPosition(blended, 0), unmirroredRotation(blended, 0));
}
