import type { SolverBody } from './solver-body';
import type { VehicleSettings } from './tuning';

/** What the parts of a car share during one fixed step. */
export interface CarStep {
  readonly tuning: VehicleSettings;
  readonly chassis: SolverBody;
  readonly seconds: number;
  readonly weight: number;
  /** Forward, over the ground, at the start of the step. */
  readonly speed: number;
  readonly isOnGround: boolean;
}
