import { readVec3 } from '../../base/math/vec3';
import { GROUP_COUNT } from '../collision-filter';
import { readDragSettings } from '../joints/drag-settings';
import { MAX_SPEED } from '../limits';
import { LayerMatrix } from '../world/layer-matrix';
import { checkSetting, type WorldSettings } from '../world/settings';
import { type ByteReader, badSnapshot, encode, readWhole } from './bytes';

// These three lists are the format.
const NUMBERS = [
  'hertz',
  'substepCount',
  'maxStepsPerUpdate',
  'solverIterations',
  'jointHertz',
  'jointDampingRatio',
  'maxLinearSpeed',
  'maxAngularSpeed',
  'restitutionThreshold',
  'sleepLinearSpeed',
  'sleepAngularSpeed',
  'hitSpeed',
  'historyLength',
] as const;
const FLAGS = [
  'enableSleep',
  'enableContinuous',
  'enableCollisions',
  'enableSelfCollisions',
  'enableContactEvents',
] as const;
const DRAG_NUMBERS = [
  'biasRate',
  'positionSlop',
  'positionStiffness',
  'maxPositionCorrection',
  'maxBiasSpeed',
  'maxTargetSpeed',
  'maxVelocityImpulse',
  'relativeLinearDamping',
  'relativeAngularDamping',
] as const;

/** Settings are replaced, never changed, so each is encoded once. */
const encodings = new WeakMap<WorldSettings, Uint8Array>();

/** The number of threads is left out: it belongs to the machine. */
export function encodeSettings(settings: WorldSettings): Uint8Array {
  const bytes =
    encodings.get(settings) ??
    encode((out) => {
      out.vector(settings.gravity);
      for (const name of NUMBERS) out.f64(settings[name]);
      for (const name of FLAGS) out.flag(settings[name]);
      for (const name of DRAG_NUMBERS) out.f64(settings.drag[name]);
      for (const { low, high } of settings.layers.rows) {
        out.u32(low);
        out.u32(high);
      }
    });
  encodings.set(settings, bytes);
  return bytes;
}

function readLayers(input: ByteReader): LayerMatrix {
  const layers = new LayerMatrix(Array.from({ length: GROUP_COUNT }, () => ({ low: input.u32(), high: input.u32() })));
  for (let a = 0; a < GROUP_COUNT; a++) {
    for (let b = 0; b < a; b++)
      if (layers.collide(a, b) !== layers.collide(b, a)) throw badSnapshot('its layer matrix is not symmetric');
  }
  return layers;
}

export function decodeSettings(bytes: Uint8Array): Partial<WorldSettings> {
  return readWhole(bytes, (input) => ({
    gravity: readVec3(input.vector(), 'gravity', MAX_SPEED),
    ...Object.fromEntries(NUMBERS.map((name) => [name, checkSetting(name, input.f64())])),
    ...Object.fromEntries(FLAGS.map((name) => [name, input.flag()])),
    drag: readDragSettings(Object.fromEntries(DRAG_NUMBERS.map((name) => [name, input.f64()]))),
    layers: readLayers(input),
  }));
}
