import { clamp } from '../../base/math/scalar';
import type { WarningListener } from '../../base/warnings';
import { MIN_HEIGHT } from '../../ragdoll/auto/auto-profile';
import type { Anatomy } from '../../ragdoll/config/anatomy';
import { modelScaleOf } from '../../ragdoll/config/model-scale';
import { USUAL_HEIGHT } from '../../ragdoll/profile/stature';
import { invalidProfile } from './faults';
import type { ProfileJson } from './file-format';

export interface Size {
  readonly metresPerUnit: number;
  /** In metres. */
  readonly height: number;
  /** The manifest's. */
  readonly modelScale: number;
  /** For the lengths that the file states. */
  readonly lengthScale: number;
  /** For the radii that it leaves out. */
  readonly girth: number;
}

/** In metres. Anything taller is sooner in centimetres. */
const TALLEST_LIKELY = 20;

/** Kasuga's radii are a person's, times the manifest's scale. They would not do for a figure this far from that. */
const MISFIT = 4;

/** In metres: past these, its shapes would not fit in a world. */
const HEIGHT_RANGE = [0.01, 1000] as const;

const shown = (value: number): number => Number(value.toPrecision(3));

/** As in Kasuga, a file is in metres, so long as that is believable. */
function unstatedUnit(anatomy: Anatomy, warn: WarningListener | null): number {
  const fixed = anatomy.model.getData()?.metresPerUnit;
  if (fixed !== undefined) return fixed;
  const height = anatomy.height();
  const unit = height >= MIN_HEIGHT && height <= TALLEST_LIKELY ? 1 : anatomy.likelyMetresPerUnit();
  const guess = `the model is ${shown(height)} units tall, so a unit is taken to be ${shown(unit)} m`;
  if (unit !== 1) warn?.(`${guess}. State metres_per_unit or height`);
  return unit;
}

/** Of the figure as the file has it, in metres. */
function measure(
  json: ProfileJson,
  anatomy: Anatomy,
  rescale: number,
  warn: WarningListener | null,
): { height: number; unit: number } {
  if (json.height !== undefined) {
    const height = json.height * rescale;
    return { height, unit: json.metres_per_unit ?? height / anatomy.height() };
  }
  const unit = json.metres_per_unit ?? unstatedUnit(anatomy, warn);
  const height = anatomy.height() * unit;
  const nearest = clamp(height, ...HEIGHT_RANGE);
  if (nearest === height || json.metres_per_unit === undefined) return { height, unit };
  const advice = `the nearest valid value is about ${shown(nearest / anatomy.height())}`;
  throw invalidProfile(`metres_per_unit makes the figure ${shown(height)} m tall; ${advice}`);
}

/** `trueHeight` is the caller's, and resizes whatever the file says. */
export function readSize(
  json: ProfileJson,
  anatomy: Anatomy,
  trueHeight: number | undefined,
  warn: WarningListener,
): Size {
  const modelScale = modelScaleOf(anatomy.pose.skeleton);
  const rescale = modelScale / json.model_scale;
  const { height, unit } = measure(json, anatomy, rescale, trueHeight === undefined ? warn : null);
  const resize = (trueHeight ?? height) / height;
  const stature = height / USUAL_HEIGHT;
  const isMisfit = stature > MISFIT * modelScale || stature < modelScale / MISFIT;
  return {
    metresPerUnit: unit * resize,
    height: trueHeight ?? height,
    modelScale,
    lengthScale: rescale * resize,
    girth: (isMisfit ? stature : modelScale) * resize,
  };
}
