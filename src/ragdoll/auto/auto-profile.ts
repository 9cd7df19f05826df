import { checkInstance, checkNumber } from '../../base/checks';
import { checkKeys } from '../../base/choices';
import { TumbleboneError } from '../../base/errors';
import { Model } from '../../model/model';
import type { Bone } from '../../model/skeleton';
import { SkeletonPose } from '../../model/skeleton-pose';
import { modelScaleOf } from '../config/model-scale';
import { roundProfile } from '../config/round-profile';
import type { RagdollProfile } from '../profile/profile';
import { USUAL_HEIGHT } from '../profile/stature';
import { distinctBindPose } from './bind-pose';
import type { BodyPlan } from './body-plan';
import { planExtraLimbs } from './creature/extra-limbs';
import { planCreature } from './creature/plan-creature';
import { findBearings } from './facing';
import { buildFigure, type Figure } from './figure';
import { type Flesh, sampleFlesh } from './flesh';
import { fleshOut } from './flesh-out';
import { findHumanoid, type Humanoid, isWellNamed } from './humanoid';
import { isImpostor } from './impostors';
import { planHumanoid } from './plan-humanoid';
import { relinkBareEnds, relinkLoosePieces } from './relink';
import { findRightingTurn, turnedPose } from './stand-up';

export interface AutoProfileOptions {
  /** The figure's true height in metres. By default the file is taken to be in metres, unless that is implausible. */
  readonly height?: number;
}

/** Below this, limbs are thinner than Box3D's collision tolerance. */
export const MIN_HEIGHT = 0.25;
export const MAX_HEIGHT = 100;

/** No character comes near this, and the search grows faster than the number of bones. */
const MAX_BONES = 5000;

/** In metres. A horse is longer than any person is tall. */
const LARGEST_PERSON = 3;
const LARGEST_CREATURE = 12;

const Z_UP_WARNING = 'The figure stands on z = 0, so it will start its falls tipped over. Export it with +y up.';

/** Metres, or one of the ways in which exporters confuse them with centimetres and millimetres. */
function inferMetresPerUnit({ height, isHumanoid }: BodyPlan): number {
  const largest = isHumanoid ? LARGEST_PERSON : LARGEST_CREATURE;
  if (height >= 0.5 && height <= largest) return 1;
  return [0.01, 100, 0.001].find((unit) => height * unit >= 0.9 && height * unit <= largest) ?? USUAL_HEIGHT / height;
}

/** The figure with the file's own hierarchy, and with its loose pieces rehung. */
function viewsOf(pose: SkeletonPose, flesh: Flesh, bareBones?: readonly Bone[]): Figure[] {
  const plain = buildFigure(pose, flesh, { bareBones });
  const parents = plain.hasFlesh ? relinkLoosePieces(plain) : relinkBareEnds(plain);
  return parents.size === 0 ? [plain] : [plain, buildFigure(pose, flesh, { parents, bareBones })];
}

function spansBones({ surface }: Flesh): boolean {
  return surface.some(({ bone }) => bone !== surface[0].bone);
}

/** A pose to search in, and where the skin is in it. */
interface Stance {
  readonly pose: SkeletonPose;
  readonly flesh: Flesh;
  readonly wasStoodUp: boolean;
}

function uprightStance(model: Model, given: SkeletonPose): Stance {
  const flesh = sampleFlesh(model, given);
  const bareBones = spansBones(flesh) ? undefined : given.skeleton.bones.filter((bone) => bone.isJoint);
  const turn = findRightingTurn(buildFigure(given, flesh, { bareBones }));
  if (turn === null) return { pose: given, flesh, wasStoodUp: false };
  const pose = turnedPose(given, turn);
  return { pose, flesh: sampleFlesh(model, pose), wasStoodUp: true };
}

function planStances(model: Model, stances: readonly Stance[]): BodyPlan {
  const { bones } = model.getSkeleton();
  const joints = bones.filter((bone) => bone.isJoint);
  const fleshed = stances.flatMap(({ pose, flesh }) => (spansBones(flesh) ? viewsOf(pose, flesh) : []));
  const bare = (kept: readonly Bone[]): Figure[] => stances.flatMap(({ pose, flesh }) => viewsOf(pose, flesh, kept));

  // A mesh that shows no person may be a placeholder, but only the names can overrule it.
  const searchBare = (kept: readonly Bone[]): Humanoid | null => {
    const found = findHumanoid(bare(kept));
    return found !== null && (fleshed.length === 0 || isWellNamed(found)) ? found : null;
  };
  // A skin may list only some of the figure's joints.
  const humanoid = findHumanoid(fleshed) ?? searchBare(joints) ?? searchBare(bones);
  if (humanoid !== null && !isImpostor(humanoid)) {
    const bearings = findBearings(model, humanoid);
    const person = planHumanoid(humanoid, bearings);
    return { ...person, bodies: [...person.bodies, ...planExtraLimbs(model, humanoid, bearings, person)] };
  }

  const plan = planCreature(model, fleshed.length > 0 ? fleshed : bare(joints));
  if (plan !== null) return plan;
  const problem = joints.length > 0 ? "The model's skeleton has no two parts to join" : 'The model has no skeleton';
  throw new TumbleboneError('NO_SKELETON', `${problem}. Export a rigged character, with its armature and skin`);
}

function planBodies(model: Model): BodyPlan {
  const { bones } = model.getSkeleton();
  if (bones.length > MAX_BONES) {
    const problem = `The model has ${bones.length} bones; automatic rigging takes at most ${MAX_BONES}`;
    throw new TumbleboneError('LIMIT_EXCEEDED', problem);
  }
  const poses = [distinctBindPose(model), new SkeletonPose(model.getSkeleton())].filter((pose) => pose !== null);
  const stances = poses.map((pose) => uprightStance(model, pose));
  const plan = planStances(model, stances);
  return stances.at(-1)?.wasStoodUp ? { ...plan, warnings: [Z_UP_WARNING, ...plan.warnings] } : plan;
}

/** Rigs a character from the shape of its skeleton and skin. It needs no addon. docs/profiles.md tells how it decides. */
export function autoProfile(model: Model, options: AutoProfileOptions = {}): RagdollProfile {
  const { height } = checkKeys(options, 'options', ['height']);
  if (height !== undefined) checkNumber(height, 'height', MIN_HEIGHT, MAX_HEIGHT);
  const plan = planBodies(checkInstance(model, 'model', Model));
  const metresPerUnit = model.getData()?.metresPerUnit ?? inferMetresPerUnit(plan);
  return roundProfile({
    ...fleshOut(plan, height === undefined ? metresPerUnit : height / plan.height),
    modelScale: modelScaleOf(model.getSkeleton()),
    ...(model.getPhysics()?.bodies.some(({ mode }) => mode !== 'kinematic') && { includeSecondaryBodies: true }),
  });
}
