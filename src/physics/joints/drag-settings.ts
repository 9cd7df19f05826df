import { checkNumber, checkObject, invalidArgument } from '../../base/checks';
import { MAX_COEFFICIENT } from '../limits';

const DEFAULT = Object.freeze({
  biasRate: 7,
  positionSlop: 0.002,
  positionStiffness: 0.16,
  maxPositionCorrection: 0.012,
  maxBiasSpeed: 4,
  maxTargetSpeed: 6,
  maxVelocityImpulse: 0.65,
  relativeLinearDamping: 12.643,
  relativeAngularDamping: 4.899,
});

/** Only `biasRate` acts: it is the frequency of a drag's spring, in hertz. The rest are only stored, as in Kasuga. */
export type DragSettings = Readonly<Record<keyof typeof DEFAULT, number>>;
export const DragSettings: { readonly DEFAULT: DragSettings } = Object.freeze({ DEFAULT });

/** What is left out takes its default. */
export function readDragSettings(settings: Partial<DragSettings>): DragSettings {
  const read = { ...DEFAULT, ...checkObject(settings, 'settings') };
  for (const [name, value] of Object.entries(read)) {
    if (!Object.hasOwn(DEFAULT, name)) {
      throw invalidArgument('each key of settings', 'one of DragSettings.DEFAULT', name);
    }
    checkNumber(value, name, 0, MAX_COEFFICIENT);
  }
  return Object.freeze(read);
}
