/** What MMD's files hold that others do not. */
import { sum } from '../../base/lists';
import { printable, quote } from '../../base/text';
import type { OpenFile } from '../../formats/files';
import { MmdModelData } from '../../formats/mmd/model-data';
import { readMotion } from '../../formats/mmd/motion/load-motion';
import { isVmd } from '../../formats/mmd/motion/read-vmd';
import { lastVmdFrame, VMD_FRAME_RATE } from '../../formats/mmd/motion/vmd';
import type { Model } from '../../model/model';
import { rounded } from '../output';

export interface MmdContents {
  name: string;
  /** Authors state their terms of use here. */
  comment: string;
  metresPerMmdUnit: number;
  materials: number;
  morphs: number;
  ikChains: number;
  appendBones: number;
  rigidBodies: number;
  dynamicBodies: number;
  joints: number;
  softBodies: number;
}

interface MotionContents {
  format: 'VMD' | 'VPD';
  /** The one that it was made for. */
  model: string;
  duration: number;
  bones: number;
  boneKeys: number;
  morphs: number;
  morphKeys: number;
  ikAndDisplayKeys: number;
}

/** Null for a model of another format. */
export function mmdContentsOf(model: Model): MmdContents | null {
  const data = model.getData();
  if (!(data instanceof MmdModelData)) return null;
  const { name, comment, materials, morphs, ikChains, bones, bodies, joints, softBodies } = data.document;
  return {
    name,
    comment,
    metresPerMmdUnit: rounded(data.scale.y),
    materials: materials.length,
    morphs: morphs.length,
    ikChains: ikChains.length,
    appendBones: bones.filter(({ append }) => append !== null).length,
    rigidBodies: bodies.length,
    dynamicBodies: model.getPhysics()?.bodies.filter(({ mode }) => mode !== 'kinematic').length ?? 0,
    joints: joints.length,
    softBodies: softBodies.length,
  };
}

export function mmdText(mmd: MmdContents): string {
  const comment = mmd.comment.split(/\r?\n/).filter((line) => line.trim() !== '');
  return [
    `${quote(mmd.name)}: materials ${mmd.materials}, morphs ${mmd.morphs}, IK chains ${mmd.ikChains}, append bones ${mmd.appendBones}; read into metres, at ${mmd.metresPerMmdUnit} m for each MMD unit`,
    `Physics: rigid bodies ${mmd.rigidBodies} (${mmd.dynamicBodies} dynamic), joints ${mmd.joints}, soft bodies ${mmd.softBodies}`,
    ...comment.map((line) => `  > ${printable(line)}`),
  ].join('\n');
}

export function motionContentsOf(file: OpenFile): MotionContents {
  const motion = readMotion(file);
  const { model, bones, morphs, properties } = motion;
  return {
    format: isVmd(file.bytes) ? 'VMD' : 'VPD',
    model: model.name,
    duration: Number((lastVmdFrame(motion) / VMD_FRAME_RATE).toFixed(3)),
    bones: bones.length,
    boneKeys: sum(bones.map(({ frames }) => frames.length)),
    morphs: morphs.length,
    morphKeys: sum(morphs.map(({ frames }) => frames.length)),
    ikAndDisplayKeys: properties.length,
  };
}

export function motionText(file: string, motion: MotionContents): string {
  const { format, model, duration, bones, boneKeys, morphs, morphKeys, ikAndDisplayKeys } = motion;
  const tracks = `bones ${bones} (${boneKeys} keys), morphs ${morphs} (${morphKeys} keys), IK and display keys ${ikAndDisplayKeys}`;
  return `${printable(file)}: ${format} for ${quote(model)}; ${duration} s; ${tracks}`;
}
