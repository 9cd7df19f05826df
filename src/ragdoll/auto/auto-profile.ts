import { checkInstance, checkNumber, checkObject } from '../../base/checks';
import { TumbleboneError } from '../../base/errors';
import { Model } from '../../model/model';
import { SkeletonPose } from '../../model/skeleton-pose';
import type { RagdollProfile } from '../profile';
import { distinctBindPose } from './bind-pose';
import type { BodyPlan } from './body-plan';
import { findBearings } from './facing';
import { buildFigure, type Figure } from './figure';
import { sampleFlesh } from './flesh';
import { fleshOut } from './flesh-out';
import { findHumanoid } from './humanoid';
import { planCreature } from './plan-creature';
import { planHumanoid } from './plan-humanoid';
import { relinkLoosePieces } from './relink';

export interface AutoProfileOptions {
  /** The figure's true height in metres. By default the file is taken to be in metres, unless that is implausible. */
  readonly height?: number;
}

export const MIN_HEIGHT = 0.1;
export const MAX_HEIGHT = 100;

/** No character comes near this, and the search grows faster than the number of bones. */
const MAX_BONES = 5000;

const USUAL_HEIGHT = 1.75;

/** Metres, or one of the ways in which exporters confuse them with centimetres and millimetres. */
function inferMetresPerUnit(height: number): number {
  if (height >= 0.5 && height <= 3) return 1;
  return [0.01, 100, 0.001].find((unit) => height * unit >= 0.9 && height * unit <= 3) ?? USUAL_HEIGHT / height;
}

/** The model in its bind pose and its default pose, each with its own hierarchy and with loose pieces rehung. */
function viewsOf(model: Model): Figure[] {
  const poses = [distinctBindPose(model), new SkeletonPose(model.getSkeleton())].filter((pose) => pose !== null);
  return poses.flatMap((pose) => {
    const plain = buildFigure(pose, sampleFlesh(model, pose));
    const parents = relinkLoosePieces(plain);
    return parents.size === 0 ? [plain] : [plain, buildFigure(pose, plain.flesh, { parents })];
  });
}

function planBodies(model: Model): BodyPlan {
  const { bones } = model.getSkeleton();
  if (bones.length > MAX_BONES) {
    throw new TumbleboneError(
      'LIMIT_EXCEEDED',
      `The model has ${bones.length} bones; automatic rigging takes at most ${MAX_BONES}`,
    );
  }
  const views = viewsOf(model);
  const bare = (): Figure[] => views.map(({ pose, flesh }) => buildFigure(pose, flesh, { ignoreFlesh: true }));
  const humanoid = findHumanoid(views) ?? findHumanoid(bare());
  if (humanoid !== null) return planHumanoid(humanoid, findBearings(model, humanoid));

  const hasJoints = bones.some((bone) => bone.isJoint);
  const plan = hasJoints ? planCreature(views[views.length - 1]) : null;
  if (plan !== null) return plan;
  const problem = hasJoints ? "The model's skeleton is too slight to make a ragdoll of" : 'The model has no skeleton';
  throw new TumbleboneError('NO_SKELETON', `${problem}. Export a rigged character, with its armature and skin`);
}

/** Rigs a character from the shape of its skeleton and skin. It needs no addon. docs/rigging.md tells how it decides. */
export function autoProfile(model: Model, options: AutoProfileOptions = {}): RagdollProfile {
  const { height } = checkObject(options, 'options');
  if (height !== undefined) checkNumber(height, 'height', MIN_HEIGHT, MAX_HEIGHT);
  const plan = planBodies(checkInstance(model, 'model', Model));
  return fleshOut(plan, height === undefined ? inferMetresPerUnit(plan.height) : height / plan.height);
}
