import {
  checkBoolean,
  checkInstance,
  checkInteger,
  checkList,
  checkName,
  checkNumber,
  invalidArgument,
} from '../../base/checks';
import { checkChoice, checkKeys } from '../../base/choices';
import { readVec3, Vec3, type Vec3Like } from '../../base/math/vec3';
import { type BoneReference, boneName, chainNames } from '../bone-reference';
import { type BoneConstraint, readConstraints } from './bone-constraint';
import { Hinge, RotationLimit, Rotor } from './link-limits';

export const MAX_IK_ITERATIONS = 256;

/** The stock solvers, by name, so that a definition is plain data. */
const IK_METHODS = ['fabrik', 'ccd', 'two-bone', 'mmd'] as const;
export type IkMethod = (typeof IK_METHODS)[number];

const TARGET_MODES = ['POSITION', 'DIRECTION'] as const;
export type IkTargetMode = (typeof TARGET_MODES)[number];

export interface IkLinkOptions {
  readonly bone: BoneReference;
  readonly rotationLimit?: RotationLimit | null;
  readonly directionLimit?: Rotor | Hinge | null;
}

export interface IkLink extends Required<IkLinkOptions> {
  readonly bone: string;
}

export interface IkChainOptions {
  readonly name: string;
  /** The bones that turn, from base to tip, each below the one before. Bones between them are carried along. */
  readonly links: readonly (BoneReference | IkLinkOptions)[];
  /** The bone that touches the target: one below the last link, or by default that link itself. */
  readonly effector?: BoneReference;
  /** The point that touches the target, on the effector's own axes. */
  readonly effectorOffset?: Vec3Like;
  /** The bone that gives the default target. With none, the chain rests until it is given a target. */
  readonly controller?: BoneReference | null;
  /** FABRIK by default. "mmd" is MikuMikuDance's own CCD, whose only limits are the links' `rotationLimit`. */
  readonly method?: IkMethod;
  /** From 1 to 256; 32 by default. */
  readonly iterations?: number;
  /** In model units; 1e-4 by default. */
  readonly tolerance?: number;
  /** The most that one alignment turns a link; π by default. */
  readonly maxRotationStep?: number;
  /** Starts from the links' default pose, discarding their animation. */
  readonly replaceAuthoredRotation?: boolean;
  /** DIRECTION follows the controller's rotation and ignores its position. */
  readonly targetMode?: IkTargetMode;
  readonly constraints?: readonly BoneConstraint[];
}

const LINK_KEYS = ['bone', 'rotationLimit', 'directionLimit'] as const;
const CHAIN_KEYS = [
  'name',
  'links',
  'effector',
  'effectorOffset',
  'controller',
  'method',
  'iterations',
  'tolerance',
  'maxRotationStep',
  'replaceAuthoredRotation',
  'targetMode',
  'constraints',
] as const;

function readLink(link: BoneReference | IkLinkOptions): IkLink {
  const options: IkLinkOptions = typeof link === 'object' && link !== null && 'bone' in link ? link : { bone: link };
  const { rotationLimit = null, directionLimit = null } = checkKeys(options, 'a link', LINK_KEYS);
  if (rotationLimit !== null) checkInstance(rotationLimit, 'rotationLimit', RotationLimit);
  if (!(directionLimit === null || directionLimit instanceof Rotor || directionLimit instanceof Hinge)) {
    throw invalidArgument('directionLimit', 'a Rotor or a Hinge', directionLimit);
  }
  return Object.freeze({ bone: boneName(options.bone, 'each of links'), rotationLimit, directionLimit });
}

/** The constant part of an IK chain, checked and with its defaults filled in. */
export class IkChainDefinition implements Required<IkChainOptions> {
  readonly name: string;
  readonly links: readonly IkLink[];
  readonly effector: string;
  readonly effectorOffset: Readonly<Vec3>;
  readonly controller: string | null;
  readonly method: IkMethod;
  readonly iterations: number;
  readonly tolerance: number;
  readonly maxRotationStep: number;
  readonly replaceAuthoredRotation: boolean;
  readonly targetMode: IkTargetMode;
  readonly constraints: readonly BoneConstraint[];

  constructor(options: IkChainOptions) {
    const { controller = null, replaceAuthoredRotation = false } = checkKeys(options, 'options', CHAIN_KEYS);
    this.name = checkName(options.name, 'name');
    this.links = Object.freeze(checkList(options.links, 'links').map(readLink));
    const names = chainNames(
      this.links.map(({ bone }) => bone),
      'links',
    );
    this.effector = boneName(options.effector ?? names[names.length - 1], 'effector');
    this.effectorOffset = readVec3(options.effectorOffset ?? Vec3.ZERO, 'effectorOffset');
    this.controller = controller === null ? null : boneName(controller, 'controller');
    this.method = checkChoice(options.method ?? 'fabrik', 'method', IK_METHODS);
    this.iterations = checkInteger(options.iterations ?? 32, 'iterations', 1, MAX_IK_ITERATIONS);
    this.tolerance = checkNumber(options.tolerance ?? 1e-4, 'tolerance', 0);
    this.maxRotationStep = checkNumber(options.maxRotationStep ?? Math.PI, 'maxRotationStep', 0);
    this.replaceAuthoredRotation = checkBoolean(replaceAuthoredRotation, 'replaceAuthoredRotation');
    this.targetMode = checkChoice(options.targetMode ?? 'POSITION', 'targetMode', TARGET_MODES);
    this.constraints = readConstraints(options.constraints ?? [], names);
    const hasOtherLimits = this.constraints.length > 0 || this.links.some((link) => link.directionLimit !== null);
    if (this.method === 'mmd' && hasOtherLimits) {
      throw invalidArgument('method', 'another for a chain with constraints or direction limits', this.method);
    }
  }
}

/** A closure: two named chains, from bases that coincide, whose tips are held together. */
export class DiamondConstraint {
  constructor(
    readonly name: string,
    readonly first: string,
    readonly second: string,
    readonly iterations = 32,
    readonly tolerance = 1e-4,
  ) {
    checkName(name, 'name');
    checkName(first, 'first');
    checkName(second, 'second');
    checkInteger(iterations, 'iterations', 1, MAX_IK_ITERATIONS);
    checkNumber(tolerance, 'tolerance', 0);
  }
}
