import { parse } from 'node:path';
import { checkInstance, checkName } from '../../../base/checks';
import { checkKeys } from '../../../base/choices';
import { printable } from '../../../base/text';
import { warningAbout } from '../../../base/warnings';
import type { Clip } from '../../../model/animation-library';
import { Model } from '../../../model/model';
import { blame } from '../../blame';
import { invalidFile, unsupportedFile } from '../../file-errors';
import { type ModelFile, type OpenFile, openFile } from '../../files';
import { recogniseForeignFile } from '../../recognise';
import { bindMotion, type MotionReport } from './bind-motion';
import { isVmd, readVmd } from './read-vmd';
import { isVpd, readVpd } from './read-vpd';
import { VmdSampler } from './samplers';
import type { VmdMotion } from './vmd';
import { motionOfPose } from './vpd';

export interface MotionOptions {
  /** Of the clip. By default the file's name without its ending, or "motion" for bytes. */
  readonly name?: string;
}

export interface LoadedMotion extends MotionReport {
  /** Its `data` is the motion. A pose is a motion of one frame. */
  readonly clip: Clip<VmdMotion>;
  /** The report, in sentences. */
  readonly warnings: readonly string[];
}

function parseMotion(bytes: Uint8Array): VmdMotion {
  if (bytes.length === 0) throw invalidFile('the file is empty');
  if (isVpd(bytes)) return motionOfPose(readVpd(bytes));
  if (!isVmd(bytes)) {
    const kind = recogniseForeignFile(bytes);
    throw unsupportedFile(`it is ${kind === null ? '' : `${kind}, `}not a VMD motion or a VPD pose`);
  }
  const motion = readVmd(bytes);
  const { bones, morphs, stage } = motion;
  if (bones.length + morphs.length === 0 && Object.values(stage ?? {}).some((records) => records.length > 0)) {
    throw unsupportedFile('it is a VMD for the camera and lights, with no keys for a model');
  }
  return motion;
}

/** @internal */
export function readMotion({ path, bytes }: OpenFile): VmdMotion {
  try {
    return parseMotion(bytes);
  } catch (cause) {
    throw blame(path ?? 'The motion', cause);
  }
}

/** @internal */
export function clipNameOf(path: string | null): string {
  return parse(path ?? '').name.trim() || 'motion';
}

function describe({ missingBones, missingMorphs, ambiguous }: MotionReport, label: string): string[] {
  return [
    ...warningAbout(`${label} names bones that the model lacks`, missingBones),
    ...warningAbout(`${label} names morphs that the model lacks`, missingMorphs),
    ...warningAbout(
      `${label} has names that fit several of the model's once cut to 15 bytes of Shift-JIS, and are ignored`,
      [...ambiguous.keys()],
    ),
  ];
}

/** @internal */
export function addMotion(model: Model, file: OpenFile, name: string): LoadedMotion {
  const motion = readMotion(file);
  const { report } = bindMotion(motion, model.poseLayout);
  const clip = model.getAnimations().register(name, VmdSampler.INSTANCE, motion);
  return { clip, ...report, warnings: describe(report, printable(parse(file.path ?? 'The motion').base)) };
}

/** Reads a VMD motion or a VPD pose, which it tells by content, into the model's clip library. */
export async function loadMotion(model: Model, file: ModelFile, options: MotionOptions = {}): Promise<LoadedMotion> {
  checkInstance(model, 'model', Model);
  const { name } = checkKeys(options, 'options', ['name']);
  if (name !== undefined) checkName(name, 'name');
  const opened = await openFile(file, 'file');
  return addMotion(model, opened, name ?? clipNameOf(opened.path));
}
