import type { BodyRole } from '../profile/profile';

/** What a body gets from its role alone. Angles are in degrees. All but the shares and bends are Kasuga's. */
export interface RoleDefaults {
  readonly swing: number;
  readonly twist: number;
  /** The thickest that its capsule may be, in metres. */
  readonly radius: number;
  /** Of the whole mass, for all the bodies of the role together. */
  readonly massShare: number;
  /** The roles of the children that its capsule would sooner run to. */
  readonly continuesInto?: readonly BodyRole[];
  /** For a role whose joint is a hinge: from straight. */
  readonly bend?: readonly [least: number, most: number];
}

export const ROLE_DEFAULTS: Readonly<Record<BodyRole, RoleDefaults>> = {
  pelvis: { swing: 30, twist: 35, radius: 0.09, massShare: 0.142, continuesInto: ['spine', 'chest'] },
  spine: { swing: 25, twist: 30, radius: 0.09, massShare: 0.139, continuesInto: ['spine', 'chest', 'neck'] },
  chest: { swing: 30, twist: 35, radius: 0.09, massShare: 0.186, continuesInto: ['neck', 'head'] },
  neck: { swing: 35, twist: 45, radius: 0.052, massShare: 0.019, continuesInto: ['head'] },
  head: { swing: 40, twist: 55, radius: 0.105, massShare: 0.062 },
  shoulder: { swing: 55, twist: 55, radius: 0.05, massShare: 0.03, continuesInto: ['upper_arm'] },
  upper_arm: { swing: 110, twist: 90, radius: 0.05, massShare: 0.056, continuesInto: ['lower_arm'] },
  lower_arm: { swing: 100, twist: 20, radius: 0.045, massShare: 0.032, continuesInto: ['hand'], bend: [3, 135] },
  hand: { swing: 45, twist: 45, radius: 0.048, massShare: 0.012 },
  upper_leg: { swing: 100, twist: 50, radius: 0.065, massShare: 0.2, continuesInto: ['lower_leg'] },
  lower_leg: { swing: 110, twist: 15, radius: 0.055, massShare: 0.093, continuesInto: ['foot'], bend: [3, 130] },
  foot: { swing: 40, twist: 35, radius: 0.05, massShare: 0.022, continuesInto: ['toe'] },
  toe: { swing: 20, twist: 7, radius: 0.035, massShare: 0.007 },
  tail: { swing: 35, twist: 15, radius: 0.04, massShare: 0.03, continuesInto: ['tail'] },
  wing: { swing: 60, twist: 20, radius: 0.04, massShare: 0.1, continuesInto: ['wing'] },
  segment: { swing: 40, twist: 20, radius: 0.09, massShare: 0.3, continuesInto: ['segment'] },
};
