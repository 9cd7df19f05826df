import { checkInteger, checkList, checkObject, invalidArgument } from '../../../base/checks';
import type { VmdMotion, VmdName } from './vmd';
import { CURVE_BYTES, STAGE_SECTIONS } from './vmd-layout';

const LAST_FRAME = 2 ** 32 - 1;

function checkVmdName(named: VmdName, place: string): void {
  const { name } = checkObject(named, place);
  if (typeof name !== 'string') throw invalidArgument(`${place}.name`, 'a string', name);
}

function checkNumbers(values: ArrayLike<number>, count: number, place: string): void {
  let fits = values?.length === count;
  for (let i = 0; fits && i < count; i++) fits = Number.isFinite(values[i]);
  if (!fits) throw invalidArgument(place, `${count} finite numbers`, values);
}

/** Returns how many there are. */
function checkFrames(frames: ArrayLike<number>, place: string): number {
  let fits = frames?.length !== undefined;
  for (let i = 0; fits && i < frames.length; i++) {
    const isUint32 = frames[i] >>> 0 === frames[i];
    fits = isUint32 && (i === 0 || frames[i] >= frames[i - 1]);
  }
  if (!fits) throw invalidArgument(place, 'whole numbers in ascending order', frames);
  return frames.length;
}

/** For a motion that a caller may have put together. */
export function checkVmd(motion: VmdMotion): VmdMotion {
  const { model, bones, morphs, properties, stage } = checkObject(motion, 'motion');
  checkVmdName(model, 'motion.model');
  for (const [index, track] of checkList(bones, 'motion.bones').entries()) {
    const place = `motion.bones[${index}]`;
    checkVmdName(track, place);
    const count = checkFrames(track.frames, `${place}.frames`);
    checkNumbers(track.translations, 3 * count, `${place}.translations`);
    checkNumbers(track.rotations, 4 * count, `${place}.rotations`);
    if (track.curves !== undefined) checkNumbers(track.curves, CURVE_BYTES * count, `${place}.curves`);
    if (track.physicsOff !== undefined) checkNumbers(track.physicsOff, count, `${place}.physicsOff`);
  }
  for (const [index, track] of checkList(morphs, 'motion.morphs').entries()) {
    const place = `motion.morphs[${index}]`;
    checkVmdName(track, place);
    checkNumbers(track.weights, checkFrames(track.frames, `${place}.frames`), `${place}.weights`);
  }
  for (const [index, key] of checkList(properties, 'motion.properties').entries()) {
    const place = `motion.properties[${index}]`;
    checkInteger(checkObject(key, place).frame, `${place}.frame`, properties[index - 1]?.frame ?? 0, LAST_FRAME);
    for (const ikSwitch of checkList(key.ik, `${place}.ik`)) checkVmdName(ikSwitch, `each of ${place}.ik`);
  }
  for (const [section, size] of stage === undefined ? [] : STAGE_SECTIONS) {
    const records = stage?.[section];
    if ((records?.length ?? 1) % size !== 0) {
      throw invalidArgument(`motion.stage.${section}`, `records of ${size} bytes`, records);
    }
  }
  return motion;
}
