import { checkNumber } from '../../base/checks';
import { readVec3, Vec3, type Vec3Like } from '../../base/math/vec3';
import { MAX_COEFFICIENT, MAX_SPEED } from '../../physics/limits';
import { withDefaults } from '../common/arguments';

export interface FluidOptions {
  /** In kg/m³; by default 1,000. */
  readonly density?: number;
  /** Its velocity, which drag brings bodies to; by default zero. */
  readonly flow?: Vec3Like;
  /** A force of this x the displaced mass x the speed through the fluid; by default 2 per second. */
  readonly linearDrag?: number;
  /** The drag coefficient, for a force that grows with area and the square of speed; by default 1. */
  readonly quadraticDrag?: number;
  /** Slows the turning of a floating body at this rate; by default 2 per second. */
  readonly angularDrag?: number;
}

export interface Fluid extends Required<FluidOptions> {
  readonly flow: Readonly<Vec3>;
}

export const WATER: Fluid = Object.freeze({
  density: 1000,
  flow: Vec3.ZERO,
  linearDrag: 2,
  quadraticDrag: 1,
  angularDrag: 2,
});

export function readFluid(options: FluidOptions, base: Fluid, name = 'fluid'): Fluid {
  const given = withDefaults<Required<FluidOptions>>(options, base, name);
  return Object.freeze({
    density: checkNumber(given.density, 'density', 0, MAX_COEFFICIENT),
    flow: Object.freeze(readVec3(given.flow, 'flow', MAX_SPEED)),
    linearDrag: checkNumber(given.linearDrag, 'linearDrag', 0, MAX_COEFFICIENT),
    quadraticDrag: checkNumber(given.quadraticDrag, 'quadraticDrag', 0, MAX_COEFFICIENT),
    angularDrag: checkNumber(given.angularDrag, 'angularDrag', 0, MAX_COEFFICIENT),
  });
}
