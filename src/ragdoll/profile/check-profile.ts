/** Checks a profile that a caller made or changed, before anything is built from it. */

import { isPromise } from 'node:util/types';
import { checkBoolean, checkInteger, checkList, checkName, checkNumber, checkObject } from '../../base/checks';
import { checkChoice } from '../../base/choices';
import { messageOf, TumbleboneError } from '../../base/errors';
import { readQuat } from '../../base/math/quat';
import { readVec3 } from '../../base/math/vec3';
import { quote, suggestion } from '../../base/text';
import type { Skeleton } from '../../model/skeleton';
import {
  MAX_COEFFICIENT,
  MAX_COORDINATE,
  MAX_MASS,
  MAX_PUSH,
  MAX_SPEED,
  MAX_TWIST,
  MIN_MASS,
} from '../../physics/limits';
import { checkPrimitive } from '../../physics/shapes/primitives';
import { checkSetting, type NumericSetting } from '../../physics/world/settings';
import { BODY_ROLES, type ProfileBody, type ProfileJoint, type RagdollProfile } from './profile';
import type { RagdollSettings } from './settings';

type Check = (value: never, name: string) => unknown;

/** A check for each field, so that a new field cannot go without one. */
type Checks<T> = { readonly [Key in keyof T]-?: Check };

const between =
  (low: number, high?: number): Check =>
  (value, name) =>
    checkNumber(value, name, low, high);
const count =
  (low: number, high = Number.MAX_VALUE): Check =>
  (value, name) =>
    checkInteger(value, name, low, high);
const vector =
  (limit: number): Check =>
  (value, name) =>
    readVec3(value, name, limit);
const setting =
  (which: NumericSetting): Check =>
  (value, name) =>
    checkSetting(which, value, name);
const oneOf =
  (words: readonly string[]): Check =>
  (value, name) => {
    checkChoice(value, name, words);
  };
const coefficient = between(0, MAX_COEFFICIENT);
const aboveZero = between(Number.MIN_VALUE);

/** Only the fields that are there. */
function checkFields<T extends object>(value: T, prefix: string, checks: Partial<Checks<T>>): void {
  for (const [key, check] of Object.entries<Check | undefined>(checks)) {
    const field = value[key as keyof T];
    if (field !== undefined) check?.(field as never, prefix + key);
  }
}

function section<Name extends keyof RagdollSettings>(checks: Checks<NonNullable<RagdollSettings[Name]>>): Check {
  return (value, name) => checkFields<object>(checkObject(value, name), `${name}.`, checks);
}

const SETTINGS: Checks<RagdollSettings> = {
  updateMode: oneOf(['render_frame', 'manual']),
  world: section<'world'>({
    hertz: setting('hertz'),
    substeps: setting('substepCount'),
    solverIterations: setting('solverIterations'),
    constraintHertz: setting('jointHertz'),
    constraintDampingRatio: setting('jointDampingRatio'),
    maxLinearSpeed: setting('maxLinearSpeed'),
    maxAngularSpeed: setting('maxAngularSpeed'),
    maxFixedStepsPerUpdate: setting('maxStepsPerUpdate'),
    gravity: vector(MAX_SPEED),
    sleeping: checkBoolean,
    sleepLinearSpeed: setting('sleepLinearSpeed'),
    sleepAngularSpeed: setting('sleepAngularSpeed'),
    collisions: checkBoolean,
    continuous: checkBoolean,
  }),
  environment: section<'environment'>({
    enabled: checkBoolean,
    refreshIntervalTicks: count(1),
    padding: between(0),
    friction: coefficient,
    restitution: between(0, 1),
    maxScannedBlocks: count(1),
  }),
  initialState: section<'initialState'>({
    offset: vector(MAX_COORDINATE),
    rootLinearVelocity: vector(MAX_SPEED),
    rootAngularVelocity: vector(MAX_SPEED),
  }),
  dragging: section<'dragging'>({
    enabled: checkBoolean,
    mouseButton: count(0, 7),
    maxDistance: aboveZero,
    biasRate: coefficient,
  }),
};

const OF_BODY: Partial<Checks<ProfileBody>> = {
  role: oneOf(BODY_ROLES),
  friction: coefficient,
  restitution: between(0, 1),
  rollingResistance: coefficient,
  linearDamping: coefficient,
  angularDamping: coefficient,
};

function checkBone(bone: string, skeleton: Skeleton | null): void {
  if (skeleton === null) checkName(bone, 'each bone');
  else if (skeleton.bone(bone) === null) {
    const names = skeleton.bones.map(({ name }) => name);
    throw new Error(`the model has no bone ${quote(String(bone))}${suggestion(String(bone), names)}`);
  }
}

function checkJoint(joint: ProfileJoint, earlier: ReadonlySet<string>): void {
  if (!earlier.has(joint.parent)) throw new Error(`its parent ${quote(String(joint.parent))} is not an earlier body`);
  if (joint.type !== 'ball' && joint.type !== 'hinge') throw new Error('its joint type must be "ball" or "hinge"');
  readQuat(joint.parentFrame, 'parentFrame');
  readQuat(joint.frame, 'frame');
  checkNumber(joint.maxSwing, 'maxSwing', 0, Math.PI);
  checkNumber(joint.maxTwist, 'maxTwist', checkNumber(joint.minTwist, 'minTwist', -MAX_TWIST, MAX_TWIST), MAX_TWIST);
  checkNumber(joint.friction, 'friction', 0, MAX_PUSH);
  if (joint.spring === undefined) return;
  checkNumber(checkObject(joint.spring, 'spring').hertz, 'spring.hertz', 0, MAX_COEFFICIENT);
  checkNumber(joint.spring.dampingRatio, 'spring.dampingRatio', 0, MAX_COEFFICIENT);
}

function checkBody(
  body: ProfileBody,
  skeleton: Skeleton | null,
  earlier: ReadonlySet<string>,
  driven: Set<string>,
): void {
  for (const bone of [checkObject(body, 'it').bone, ...checkList(body.followers, 'followers')]) {
    checkBone(bone, skeleton);
    if (driven.has(bone)) throw new Error(`the bone ${quote(bone)} is used twice`);
    driven.add(bone);
  }
  checkNumber(body.mass, 'mass', 2 * MIN_MASS, MAX_MASS);
  checkFields(body, '', OF_BODY);
  if (checkList(body.shapes, 'shapes').length === 0) throw new Error('it has no shapes');
  for (const shape of body.shapes) checkPrimitive(shape, 'each shape');
  for (const trim of checkList(body.trims, 'trims')) {
    checkBone(checkObject(trim, 'each trim').bone, skeleton);
    checkPrimitive(trim.shape, "each trim's shape");
  }
  checkList(body.ignores, 'ignores');
  if ((body.joint === null) !== (earlier.size === 0)) {
    throw new Error('the first body, and no other, must have no joint');
  }
  if (body.joint !== null) checkJoint(checkObject(body.joint, 'joint'), earlier);
}

/** What is most often passed in place of a profile. */
function refuseLookalikes(given: unknown): void {
  if (typeof given === 'string') throw new Error('it is text. Read a file with loadProfile, or JSON with parseProfile');
  if (isPromise(given)) throw new Error('it is a promise. Await it first');
  const object = checkObject(given as object, 'it');
  if ('metresPerUnit' in object) return;
  if ('bodies' in object) throw new Error("it is a file's contents. Pass it through parseProfile(config, model) first");
  throw new Error('it has no bodies. Make one with autoProfile or loadProfile; options come after it');
}

/** With no skeleton, any name will do for a bone. */
export function checkProfile(profile: RagdollProfile, skeleton: Skeleton | null): void {
  let place = 'The ragdoll profile';
  try {
    refuseLookalikes(profile);
    checkNumber(profile.metresPerUnit, 'metresPerUnit', Number.MIN_VALUE);
    checkNumber(profile.height, 'height', Number.MIN_VALUE);
    checkBoolean(profile.selfCollision, 'selfCollision');
    checkFields(profile, '', { modelScale: aboveZero, includeSecondaryBodies: checkBoolean });
    checkFields(checkObject(profile.settings ?? {}, 'settings'), 'settings.', SETTINGS);
    if (checkList(profile.bodies, 'bodies').length === 0) throw new Error('it has no bodies');
    const bodies = new Set<string>();
    const driven = new Set<string>();
    for (const [index, body] of profile.bodies.entries()) {
      place = `The ragdoll profile's bodies[${index}]`;
      checkBody(body, skeleton, bodies, driven);
      bodies.add(body.bone);
    }
  } catch (cause) {
    throw new TumbleboneError('INVALID_PROFILE', `${place}: ${messageOf(cause)}`, { cause });
  }
}
