import type { Vec3 } from '../../base/vec3';
import type { SolverBody } from './solver-body';
import type { VehicleTuning } from './tuning';

/** What the parts of a car share during one fixed step. */
export interface Stride {
  readonly tuning: VehicleTuning;
  readonly chassis: SolverBody;
  /** The chassis's. */
  readonly up: Vec3;
  readonly seconds: number;
  readonly weight: number;
}
