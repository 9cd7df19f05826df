/** Rounds a profile to what a person would type, so that its file is easy to read and yet holds every bit of it. */
import { type Quat, readQuat } from '../../base/math/quat';
import { clamp } from '../../base/math/scalar';
import { Vec3 } from '../../base/math/vec3';
import { DEGREE } from '../../base/units';
import { MAX_TWIST, MIN_SIZE } from '../../physics/limits';
import { Box, Capsule, type PrimitiveShape, Sphere } from '../../physics/shapes/primitives';
import type { ProfileBody, ProfileJoint, RagdollProfile } from '../profile/profile';

/** Adding zero turns -0 into 0. */
const toDecimals = (value: number): number => Number(value.toFixed(4)) + 0;
const toFigures = (value: number): number => Number(value.toPrecision(4)) + 0;

const roundSize = (size: number): number => Math.max(toDecimals(size), MIN_SIZE);
const roundPoint = (point: Vec3): Vec3 => Vec3.fromArray(point.toArray().map(toDecimals));

const roundAngle = (radians: number): number => (Math.round((10 * radians) / DEGREE) / 10 + 0) * DEGREE;
const roundTwist = (radians: number): number => clamp(roundAngle(radians), -MAX_TWIST, MAX_TWIST);

/** The four-place numbers that become exactly this rotation when given unit length; null if there are none. */
export function shortRotation(rotation: Quat): number[] | null {
  const exact = rotation.toArray();
  const short = exact.map(toDecimals);
  const restored = readQuat(short, 'rotation').toArray();
  return restored.every((value, i) => value === exact[i]) ? short : null;
}

/** Normalising can carry a component over a rounding boundary, but then the next try starts nearer to unit length. */
function roundRotation(rotation: Quat): Quat {
  let rounded = rotation;
  for (let tries = 0; tries < 4; tries++) {
    const short = rounded.toArray().map(toDecimals);
    rounded = readQuat(short, 'rotation');
  }
  return rounded;
}

function roundShape(shape: PrimitiveShape): PrimitiveShape {
  switch (shape.type) {
    case 'sphere':
      return new Sphere(roundPoint(shape.center), roundSize(shape.radius));
    case 'capsule':
      return new Capsule(roundPoint(shape.centerA), roundPoint(shape.centerB), roundSize(shape.radius));
    case 'box':
      return new Box(
        roundPoint(shape.center),
        roundRotation(shape.rotation),
        shape.halfExtents.toArray().map(roundSize),
      );
  }
}

function roundJoint(joint: ProfileJoint): ProfileJoint {
  return {
    ...joint,
    parentFrame: roundRotation(joint.parentFrame),
    frame: roundRotation(joint.frame),
    maxSwing: roundAngle(joint.maxSwing),
    minTwist: roundTwist(joint.minTwist),
    maxTwist: roundTwist(joint.maxTwist),
    friction: toFigures(joint.friction),
  };
}

function roundBody(body: ProfileBody): ProfileBody {
  return {
    ...body,
    mass: toFigures(body.mass),
    shapes: body.shapes.map(roundShape),
    trims: body.trims.map(({ bone, shape }) => ({ bone, shape: roundShape(shape) })),
    joint: body.joint && roundJoint(body.joint),
  };
}

/** To a tenth of a millimetre, a tenth of a degree and four figures. The unit stays, since the shapes rest on it. */
export function roundProfile(profile: RagdollProfile): RagdollProfile {
  return { ...profile, height: toDecimals(profile.height), bodies: profile.bodies.map(roundBody) };
}
