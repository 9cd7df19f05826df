/** Makes and remakes the rigid bodies beneath flat ones. */
import { checkChoice } from '../../base/choices';
import { Vec3 } from '../../base/math/vec3';
import { type BodyType, checkDynamicMass, defineBody, readShapes } from '../../physics/bodies/body-definition';
import { GenericRigidBody } from '../../physics/generic-rigid-body';
import { MAX_PUSH } from '../../physics/limits';
import type { BodyLink } from '../../physics/world/native-world';
import { combinedAreaProperties } from './area-properties';
import { extrude } from './extrude';
import type { Pixels } from './pixels';
import type { Shape2D } from './shapes';
import type { WorldState2D } from './world-state';

const TYPES: readonly BodyType[] = ['dynamic', 'static', 'kinematic'];
/** Where the moment about z is in a body's mass data. */
const MOMENT_Z = 5;

interface MassProperties {
  readonly mass: number;
  /** In kg·m², about the centre of mass. */
  readonly inertia: number;
  readonly center: Vec3;
}

export function massPropertiesOf(shapes: readonly Shape2D[], density: number, pixels: Pixels): MassProperties {
  const { area, center, moment } = combinedAreaProperties(shapes);
  const squareMeter = pixels.perMeter * pixels.perMeter;
  const mass = checkDynamicMass((density * area) / squareMeter, 'density x area');
  return { mass, inertia: (mass * moment) / area / squareMeter, center: pixels.toWorld(center) };
}

/** A ball turns more easily than a disc, so it is given the inertia that it lacks. The body is in its world. */
export function setMassProperties(rigid: GenericRigidBody, { mass, inertia }: MassProperties): void {
  const massData = (rigid.mass(mass).link as BodyLink).massData();
  rigid.setArmature(Math.min(Math.max(0, inertia - massData[MOMENT_Z]), MAX_PUSH));
}

export function addRigid(state: WorldState2D, position: Vec3, shape: Shape2D, type: BodyType): GenericRigidBody {
  checkChoice(type, 'type', TYPES);
  const { core, pixels, defaults } = state;
  const massProperties = type === 'dynamic' ? massPropertiesOf([shape], defaults.density, pixels) : null;
  const solids = readShapes(extrude([shape], state, massProperties !== null), type);
  const rigid = new GenericRigidBody(defineBody('body', type, solids, massProperties?.mass));
  rigid.at(position).friction(defaults.friction).restitution(defaults.restitution).layer(0);
  if (massProperties !== null) rigid.lockPosition(false, false, true).lockRotation(true, true, false);
  core.world.add(rigid);
  if (massProperties !== null) setMassProperties(rigid, massProperties);
  return rigid;
}

/** The engines cannot change a body's shapes, so it and its joints leave, and come back under the same ids. */
export function reshapeRigid(
  state: WorldState2D,
  rigid: GenericRigidBody,
  [before, after]: readonly (readonly Shape2D[])[],
  density: number,
): void {
  const { pixels } = state;
  const { contents, native } = state.core;
  const type = rigid.type();
  const massProperties = type === 'dynamic' ? massPropertiesOf(after, density, pixels) : null;
  const shapes = readShapes(extrude(after, state, massProperties !== null), type);
  const id = rigid.id() as number;
  const { position, rotation } = rigid.frame();
  native.origin.readLocal(position, "the body's position");
  const velocity = rigid.linearVelocity();
  const spin = rigid.angularVelocity();
  const joints = rigid.joints.map((joint) => ({ joint, jointId: joint.id() as number }));

  for (const { joint } of joints) contents.destroyJoint(joint);
  contents.removeBody(rigid);
  contents.removedBodies.delete(id);
  rigid.definition = { ...rigid.definition, shapes };
  contents.addBody(rigid, id);
  rigid.teleport(position, rotation);
  if (massProperties !== null) setMassProperties(rigid, massProperties);
  // The velocity is that of the centre of mass, which has moved within the body.
  const shift = massProperties?.center.sub(pixels.toWorld(combinedAreaProperties(before).center)) ?? Vec3.ZERO;
  if (type !== 'static') {
    rigid.setLinearVelocity(velocity.add(spin.cross(rotation.rotate(shift)))).setAngularVelocity(spin);
  }
  for (const { joint, jointId } of joints) contents.addJoint(joint, jointId);
}
