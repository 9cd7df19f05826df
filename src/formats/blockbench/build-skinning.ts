import { sum } from '../../base/lists';
import { invertMatrix, MATRIX_SIZE, multiplyMatrices } from '../../base/math/matrix';
import type { Skin, SkinWeights } from '../../model/meshes/mesh';
import type { Bone } from '../../model/skeleton';
import type { SkeletonPose } from '../../model/skeleton-pose';
import type { Corner, Influence } from './figure';

/** As many as Blockbench deforms by. */
const INFLUENCES = 4;

/** The vertices stay in their carrier's axes, so each inverse bind starts from there. */
function buildSkin(parts: Iterable<number>, carrier: Bone, { skeleton, world }: SkeletonPose): Skin {
  const bones = Int32Array.from(parts, (part) => skeleton.boneAtSource(part).index);
  const inverseBinds = new Float64Array(bones.length * MATRIX_SIZE);
  const inverse = new Float64Array(MATRIX_SIZE);
  for (const [joint, bone] of bones.entries()) {
    invertMatrix(world, bone * MATRIX_SIZE, inverse, 0);
    multiplyMatrices(inverse, 0, world, carrier.index * MATRIX_SIZE, inverseBinds, joint * MATRIX_SIZE);
  }
  return { bones, inverseBinds };
}

function strongestInfluences({ influences = [] }: Corner, carrier: Bone): Influence[] {
  const strongest = influences.filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight);
  return strongest.length > 0 ? strongest.slice(0, INFLUENCES) : [{ part: carrier.sourceIndex, weight: 1 }];
}

/** Null unless an armature weighs some corner. The others stay with the bone that carries the mesh. */
export function buildSkinning(corners: readonly Corner[], carrier: Bone, rest: SkeletonPose): SkinWeights | null {
  if (corners.every(({ influences }) => influences === undefined)) return null;
  const jointOfPart = new Map<number, number>();
  const joints = new Uint16Array(corners.length * INFLUENCES);
  const weights = new Float32Array(joints.length);
  for (const [vertex, corner] of corners.entries()) {
    const influences = strongestInfluences(corner, carrier);
    const total = sum(influences.map(({ weight }) => weight));
    for (const [i, { part, weight }] of influences.entries()) {
      const joint = jointOfPart.get(part) ?? jointOfPart.size;
      jointOfPart.set(part, joint);
      joints[vertex * INFLUENCES + i] = joint;
      weights[vertex * INFLUENCES + i] = weight / total;
    }
  }
  return { skin: buildSkin(jointOfPart.keys(), carrier, rest), influences: INFLUENCES, joints, weights };
}
