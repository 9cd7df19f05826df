import type { WarningListener } from '../../base/warnings';
import { MIN_HEIGHT } from '../../ragdoll/auto/auto-profile';
import type { Anatomy } from '../../ragdoll/config/anatomy';
import { modelScaleOf } from '../../ragdoll/config/model-scale';
import { USUAL_HEIGHT } from '../../ragdoll/stature';
import type { ProfileJson } from './shapes';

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

/** As in Kasuga, a file is in metres, so long as that is believable. */
function unstatedUnit(anatomy: Anatomy, warn: WarningListener): number {
  const fixed = anatomy.model.getData()?.metresPerUnit;
  if (fixed !== undefined) return fixed;
  const height = anatomy.height();
  const unit = height >= MIN_HEIGHT && height <= TALLEST_LIKELY ? 1 : anatomy.likelyMetresPerUnit();
  const [shownHeight, shownUnit] = [height, unit].map((value) => Number(value.toPrecision(3)));
  if (unit !== 1)
    warn(
      `the model is ${shownHeight} units tall, so a unit is taken to be ${shownUnit} m. State metres_per_unit or height`,
    );
  return unit;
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
  const stated = json.height === undefined ? undefined : json.height * rescale;
  const unit =
    json.metres_per_unit ??
    (stated === undefined
      ? unstatedUnit(anatomy, trueHeight === undefined ? warn : () => undefined)
      : stated / anatomy.height());
  const height = stated ?? anatomy.height() * unit;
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
