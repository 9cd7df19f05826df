/** A channel as Bedrock plays it: three numbers a key, each moving in a straight line to the next. */
import { KeyTable } from '../../../animation/key-table';
import { TRS_SIZE } from '../../../base/math/matrix';
import { Quat } from '../../../base/math/quat';
import { Vec3 } from '../../../base/math/vec3';
import { DEGREE } from '../../../base/units';
import { fromEuler, toEuler } from '../../../ik/math/euler';
import { type Channel, PATH_LAYOUT } from '../../../model/keyframes';
import type { Skeleton } from '../../../model/skeleton';
import { fromExported, METRES_PER_PIXEL } from '../axes';

export interface LinearKey {
  readonly time: number;
  readonly value: Vec3;
}

/** How one kind of channel is written, and how far a written value is from the true one, in tolerances. */
interface Notation {
  readonly start: Vec3;
  nearest(exact: Float64Array, previous: Vec3): Vec3;
  error(value: Vec3, exact: Float64Array): number;
  inFile(value: Vec3): Vec3;
}

const ANGLE_TOLERANCE = 0.1 * DEGREE;
/** In metres, or as a factor of scale. */
const LENGTH_TOLERANCE = 1e-4;
const TICKS_PER_SECOND = 1e6;
const MIN_GAP = 1e-4;
/** An error that is symmetric about the middle can vanish there. */
const PROBES = [0.5, 0.2, 0.8];

/** Angles run on past 180°, to whichever of their many equal forms is nearest the last. */
function angles(restDegrees: Vec3): Notation {
  const turn = new Quat();
  return {
    start: restDegrees.scale(DEGREE),
    nearest: (exact, previous) => toEuler(Quat.fromArray(exact), previous, new Vec3()),
    error(value, exact) {
      const cosine = Math.abs(fromEuler(value, turn).dot(Quat.fromArray(exact)));
      return (2 * Math.acos(Math.min(cosine, 1))) / ANGLE_TOLERANCE;
    },
    inFile: (value) => fromExported('rotation', value.scale(1 / DEGREE).sub(restDegrees)),
  };
}

function vectors(inFile: Notation['inFile']): Notation {
  return {
    start: new Vec3(),
    nearest: (exact) => Vec3.fromArray(exact),
    error: (value, exact) => value.distanceTo(Vec3.fromArray(exact)) / LENGTH_TOLERANCE,
    inFile,
  };
}

function notationOf({ bone, path }: Channel, { restPose }: Skeleton, restDegrees: Vec3): Notation {
  if (path === 'rotation') return angles(restDegrees);
  if (path === 'scale') return vectors((value) => value);
  const rest = Vec3.fromArray(restPose, bone * TRS_SIZE);
  return vectors((value) => fromExported('position', value.sub(rest).scale(1 / METRES_PER_PIXEL)));
}

const onTick = (seconds: number): number => Math.round(seconds * TICKS_PER_SECOND) / TICKS_PER_SECOND;

/** The channel's keys, with more wherever straight lines would stray: in fast turns, and near gimbal lock. */
export function linearKeys(channel: Channel, skeleton: Skeleton, restDegrees: Vec3): LinearKey[] {
  const { start, nearest, error, inFile } = notationOf(channel, skeleton, restDegrees);
  const { size } = PATH_LAYOUT[channel.path];
  const table = new KeyTable([{ ...channel, at: 0, size, isRotation: channel.path === 'rotation' }]);
  const exact = new Float64Array(size);
  const exactAt = (seconds: number): Float64Array => {
    table.sample({ seconds }, exact);
    return exact;
  };

  const keys: LinearKey[] = [];
  const addKeysUpTo = (time: number): void => {
    const last = keys.at(-1);
    const value = nearest(exactAt(time), last?.value ?? start);
    const gap = time - (last?.time ?? time);
    const strays = (from: LinearKey): boolean =>
      PROBES.some((share) => error(from.value.lerp(value, share), exactAt(from.time + share * gap)) > 1);
    if (last && gap > MIN_GAP && channel.interpolation !== 'STEP' && strays(last)) {
      addKeysUpTo(last.time + gap / 2);
      addKeysUpTo(time);
    } else {
      keys.push({ time, value });
    }
  };
  for (const time of channel.times) addKeysUpTo(time);
  return keys.map(({ time, value }) => ({ time: onTick(time), value: inFile(value) }));
}
