import { clamp } from '../../../base/math/scalar';
import { Vec3 } from '../../../base/math/vec3';
import { warningAbout } from '../../../base/warnings';
import type {
  AuthoredBody,
  AuthoredJoint,
  AuthoredPhysics,
  AuthoredShape,
} from '../../../model/dynamics/authored-physics';
import type { Skeleton } from '../../../model/skeleton';
import type { MmdBody, MmdDocument, MmdJoint } from '../document';
import { type MmdSpace, mirrorAngles, type Range } from '../space';

const MODES = ['kinematic', 'dynamic', 'rotation'] as const;
const LOCKED: Range = { lower: Vec3.ZERO, upper: Vec3.ZERO };
const FREE: Range = { lower: new Vec3(1, 1, 1), upper: new Vec3(-1, -1, -1) };

function shapeOf({ shape, size }: MmdBody, space: MmdSpace): AuthoredShape {
  const { x, y, z } = space.size(new Vec3(Math.abs(size.x), Math.abs(size.y), Math.abs(size.z)));
  if (shape === 'box') return { type: shape, halfExtents: new Vec3(x, y, z) };
  return shape === 'sphere' ? { type: shape, radius: x } : { type: shape, radius: x, height: y };
}

function convertBody(body: MmdBody, skeleton: Skeleton, space: MmdSpace): AuthoredBody {
  return {
    name: body.name,
    bone: skeleton.boneAtSource(body.bone) ?? null,
    mode: MODES[body.mode],
    shape: shapeOf(body, space),
    frame: space.frame(body.position, body.rotation),
    mass: Math.max(0, body.mass),
    linearDamping: clamp(body.linearDamping, 0, 1),
    angularDamping: clamp(body.angularDamping, 0, 1),
    restitution: Math.max(0, body.restitution),
    friction: Math.max(0, body.friction),
    group: Math.min(body.group, 15),
    ignoredGroups: ~body.mask & 0xffff,
  };
}

function along(axis: 'x' | 'z', lower: number, upper: number): Range {
  const unit = axis === 'x' ? Vec3.X : Vec3.Z;
  return { lower: Vec3.ZERO.addScaled(unit, lower), upper: Vec3.ZERO.addScaled(unit, upper) };
}

/** PMX 2.1 keeps the settings of Bullet's other joints in the same fields. Their limits are put on six axes. */
function rangesOf(joint: MmdJoint): { linear: Range; angular: Range } {
  const { linearLower, linearUpper, angularLower, angularUpper } = joint;
  switch (joint.kind) {
    case 'point':
      return { linear: LOCKED, angular: FREE };
    case 'cone':
      return { linear: LOCKED, angular: { lower: Vec3.ZERO.sub(angularLower), upper: angularLower } };
    case 'slider':
      return { linear: along('x', linearLower.x, linearUpper.x), angular: along('x', angularLower.x, angularUpper.x) };
    case 'hinge':
      return { linear: LOCKED, angular: along('z', angularLower.x, angularUpper.x) };
    default:
      return {
        linear: { lower: linearLower, upper: linearUpper },
        angular: { lower: angularLower, upper: angularUpper },
      };
  }
}

function convertJoint(joint: MmdJoint, space: MmdSpace): AuthoredJoint {
  const { name, kind, bodyA, bodyB } = joint;
  const { linear, angular } = rangesOf(joint);
  return {
    name,
    bodyA,
    bodyB,
    frame: space.frame(joint.position, joint.rotation),
    linear: { ...space.linearRange(linear), stiffness: kind === 'spring' ? joint.linearSpring : Vec3.ZERO },
    angular: { ...mirrorAngles(angular), stiffness: kind === 'spring' ? joint.angularSpring : Vec3.ZERO },
  };
}

export function buildPhysics(
  { bodies, joints, softBodies }: MmdDocument,
  skeleton: Skeleton,
  space: MmdSpace,
  warnings: string[],
): AuthoredPhysics | undefined {
  const joinsTwoBodies = ({ bodyA, bodyB }: MmdJoint): boolean => bodyA !== bodyB && bodyA in bodies && bodyB in bodies;
  const namesOf = (items: readonly { name: string }[]): string[] => items.map(({ name }) => name);
  warnings.push(
    ...warningAbout(
      'Joints that do not join two bodies are left out',
      namesOf(joints.filter((joint) => !joinsTwoBodies(joint))),
    ),
    ...warningAbout('Soft bodies are not simulated', namesOf(softBodies)),
  );
  if (bodies.length === 0) return undefined;
  return {
    bodies: bodies.map((body) => convertBody(body, skeleton, space)),
    joints: joints.filter(joinsTwoBodies).map((joint) => convertJoint(joint, space)),
    tunedUnit: space.unit,
  };
}
