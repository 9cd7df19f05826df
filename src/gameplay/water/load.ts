/** The buoyancy and drag on an immersed body. */
import { STATE_ANGULAR_VELOCITY, STATE_LINEAR_VELOCITY } from '../../../binding/addon';
import { Quat } from '../../base/math/quat';
import { clamp } from '../../base/math/scalar';
import { Vec3 } from '../../base/math/vec3';
import type { BodyProperties } from '../../physics/bodies/body-definition';
import { MAX_PUSH } from '../../physics/limits';
import type { BodyLink } from '../../physics/world/native-world';
import type { Immersion } from './immersion';

/** A force, and a torque about the centre of mass. */
export const LOAD_SIZE = 6;

/** Buoyancy adds at most this in one step. A real balloon is held back by the water that it must move aside. */
const MAX_SPEED_GAIN = 4;
const ALL_UNDER = 0.999;

const centerOfMass = new Vec3();
const spin = new Vec3();
const momentum = new Vec3();
const inverse = new Quat();

/** Leaves the angular momentum in `momentum`, and the centre of mass in `centerOfMass`. */
function readMass(link: BodyLink, rotation: Quat): void {
  const { world, offset } = link;
  const m = link.massData();
  const at = offset + STATE_ANGULAR_VELOCITY;
  rotation.rotate(centerOfMass.set(m[0], m[1], m[2]), centerOfMass);
  spin.set(world.states[at], world.states[at + 1], world.states[at + 2]);
  const { x, y, z } = rotation.invert(inverse).rotate(spin, spin);
  momentum.set(m[3] * x + m[6] * y + m[7] * z, m[6] * x + m[4] * y + m[8] * z, m[7] * x + m[8] * y + m[5] * z);
  rotation.rotate(momentum, momentum);
}

/** Drag is implicit, so however light the body, a step can stop it but never send it back. */
export function writeLoad(
  immersion: Immersion,
  properties: BodyProperties,
  link: BodyLink,
  out: Float64Array,
  at: number,
): void {
  const { mass, gravityScale } = properties;
  const { states, settings } = link.world;
  const { gravity, hertz } = settings;
  const { mass: displaced, hulls, bounds, center, flow } = immersion;
  readMass(link, immersion.rotation);

  // Nor may one step's lift throw a thin body clear of the surface, or it would hop for ever.
  const share = immersion.volume / hulls.volume;
  const draught = share * (bounds[4] - bounds[1]);
  const pull = Math.abs(gravityScale * gravity.length());
  const maxGain = Math.min(MAX_SPEED_GAIN, (draught * hertz) / 2);
  const lifted = Math.min(displaced, mass * (1 + (maxGain * hertz) / pull));
  const liftX = -lifted * gravityScale * gravity.x;
  const liftY = -lifted * gravityScale * gravity.y;
  const liftZ = -lifted * gravityScale * gravity.z;
  const armX = center.x / displaced - centerOfMass.x;
  const armY = center.y / displaced - centerOfMass.y;
  const armZ = center.z / displaced - centerOfMass.z;

  const velocityAt = link.offset + STATE_LINEAR_VELOCITY;
  const vx = states[velocityAt] - flow.x / displaced;
  const vy = states[velocityAt + 1] - flow.y / displaced;
  const vz = states[velocityAt + 2] - flow.z / displaced;
  const speed = Math.sqrt(vx * vx + vy * vy + vz * vz);
  const resistance = immersion.linearDrag + (immersion.quadraticDrag * speed * hulls.frontalArea) / (2 * hulls.volume);
  // At the surface buoyancy is a spring, which gains energy when it is held for a step. This much damping takes it back.
  const settling = share < ALL_UNDER ? (displaced * pull) / (draught * hertz) : 0;
  const drag = resistance / (1 + resistance / (mass * hertz));
  const dragY = (resistance + settling) / (1 + (resistance + settling) / (mass * hertz));
  const braking = (immersion.angularDrag + settling) / (mass + (immersion.angularDrag + settling) / hertz);

  out[at] = liftX - drag * vx;
  out[at + 1] = liftY - dragY * vy;
  out[at + 2] = liftZ - drag * vz;
  out[at + 3] = armY * liftZ - armZ * liftY - braking * momentum.x;
  out[at + 4] = armZ * liftX - armX * liftZ - braking * momentum.y;
  out[at + 5] = armX * liftY - armY * liftX - braking * momentum.z;
  for (let i = at; i < at + LOAD_SIZE; i++) out[i] = clamp(out[i], -MAX_PUSH, MAX_PUSH) || 0;
}
