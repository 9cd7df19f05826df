/** A figure 1.78 m tall, in a T-pose, facing +z. */
import { Vec3 } from 'tumblebone';

export interface JointPlan {
  readonly name: string;
  readonly parent: string | null;
  /** In model space. */
  readonly position: Vec3;
}

/** A cross-section of a body part: an ellipse about `center`, moved by one bone or shared between two. */
export interface Ring {
  readonly center: Vec3;
  readonly radii: readonly [number, number];
  readonly bones: readonly string[];
}

export interface Part {
  /** The directions of the rings' two radii; the part runs along their cross product. */
  readonly axes: readonly [Vec3, Vec3];
  readonly rings: readonly Ring[];
}

const SIDES = [
  ['L', 1],
  ['R', -1],
] as const;

function joint(name: string, parent: string | null, x: number, y: number, z: number): JointPlan {
  return { name, parent, position: new Vec3(x, y, z) };
}

function ring(center: [number, number, number], radii: [number, number], ...bones: string[]): Ring {
  return { center: new Vec3(...center), radii, bones };
}

export const JOINTS: readonly JointPlan[] = [
  joint('root', null, 0, 0, 0),
  joint('hips', 'root', 0, 0.97, 0),
  joint('spine', 'hips', 0, 1.07, 0),
  joint('chest', 'spine', 0, 1.24, 0),
  joint('neck', 'chest', 0, 1.49, 0),
  joint('head', 'neck', 0, 1.58, 0),
  ...SIDES.flatMap(([side, x]) => [
    joint(`clavicle.${side}`, 'chest', 0.03 * x, 1.44, 0),
    joint(`upper_arm.${side}`, `clavicle.${side}`, 0.19 * x, 1.43, 0),
    joint(`forearm.${side}`, `upper_arm.${side}`, 0.48 * x, 1.43, 0),
    joint(`hand.${side}`, `forearm.${side}`, 0.73 * x, 1.43, 0),
    joint(`thigh.${side}`, 'hips', 0.09 * x, 0.92, 0),
    joint(`shin.${side}`, `thigh.${side}`, 0.09 * x, 0.5, 0),
    joint(`foot.${side}`, `shin.${side}`, 0.09 * x, 0.08, 0),
    joint(`toe.${side}`, `foot.${side}`, 0.09 * x, 0.02, 0.12),
  ]),
];

const TORSO_AND_HEAD: Part = {
  axes: [Vec3.Z, Vec3.X],
  rings: [
    ring([0, 0.85, 0], [0.06, 0.1], 'hips'),
    ring([0, 0.93, -0.005], [0.11, 0.168], 'hips'),
    ring([0, 1.0, 0], [0.105, 0.158], 'hips'),
    ring([0, 1.07, 0], [0.095, 0.138], 'hips', 'spine'),
    ring([0, 1.15, 0], [0.097, 0.138], 'spine'),
    ring([0, 1.24, 0], [0.108, 0.152], 'spine', 'chest'),
    ring([0, 1.34, 0.005], [0.118, 0.168], 'chest'),
    ring([0, 1.45, 0], [0.085, 0.175], 'chest'),
    ring([0, 1.5, 0], [0.052, 0.055], 'chest', 'neck'),
    ring([0, 1.53, 0], [0.048, 0.048], 'neck'),
    ring([0, 1.56, 0.005], [0.055, 0.05], 'neck', 'head'),
    ring([0, 1.58, 0.022], [0.08, 0.062], 'head'),
    ring([0, 1.66, 0.012], [0.1, 0.08], 'head'),
    ring([0, 1.73, 0.005], [0.088, 0.072], 'head'),
    ring([0, 1.78, 0], [0.04, 0.035], 'head'),
  ],
};

function limbs(side: string, x: number): Part[] {
  const [clavicle, arm, forearm, hand] = ['clavicle', 'upper_arm', 'forearm', 'hand'].map((name) => `${name}.${side}`);
  const [thigh, shin, foot, toe] = ['thigh', 'shin', 'foot', 'toe'].map((name) => `${name}.${side}`);
  const armRings = [
    ring([0.13 * x, 1.42, 0], [0.05, 0.05], clavicle),
    ring([0.2 * x, 1.43, 0], [0.057, 0.057], clavicle, arm),
    ring([0.27 * x, 1.43, 0], [0.052, 0.05], arm),
    ring([0.43 * x, 1.43, 0], [0.042, 0.04], arm),
    ring([0.48 * x, 1.43, 0], [0.038, 0.038], arm, forearm),
    ring([0.54 * x, 1.43, 0], [0.041, 0.043], forearm),
    ring([0.7 * x, 1.43, 0], [0.024, 0.029], forearm),
    ring([0.73 * x, 1.43, 0], [0.021, 0.028], forearm, hand),
    ring([0.8 * x, 1.43, 0], [0.019, 0.047], hand),
    ring([0.91 * x, 1.425, 0], [0.009, 0.03], hand),
  ];
  const legRings = [
    ring([0.085 * x, 0.95, 0], [0.07, 0.08], 'hips', thigh),
    ring([0.09 * x, 0.82, 0], [0.082, 0.088], thigh),
    ring([0.09 * x, 0.56, 0], [0.057, 0.06], thigh),
    ring([0.09 * x, 0.5, 0], [0.052, 0.055], thigh, shin),
    ring([0.09 * x, 0.38, -0.008], [0.056, 0.06], shin),
    ring([0.09 * x, 0.13, 0], [0.031, 0.034], shin),
    ring([0.09 * x, 0.06, 0], [0.033, 0.038], shin, foot),
  ];
  const footRings = [
    ring([0.09 * x, 0.035, -0.06], [0.028, 0.03], foot),
    ring([0.09 * x, 0.048, 0], [0.04, 0.048], foot),
    ring([0.09 * x, 0.026, 0.12], [0.048, 0.026], foot, toe),
    ring([0.09 * x, 0.014, 0.19], [0.03, 0.014], toe),
  ];
  return [
    { axes: [Vec3.Y, Vec3.Z.scale(x)], rings: armRings },
    { axes: [Vec3.X, Vec3.Z], rings: legRings },
    { axes: [Vec3.X, Vec3.Y], rings: footRings },
  ];
}

export const PARTS: readonly Part[] = [TORSO_AND_HEAD, ...SIDES.flatMap(([side, x]) => limbs(side, x))];
