import { type Dimension, dimension } from '../../base/units';

/** A count or a ratio. */
export const PLAIN = dimension('', '2', {});
export const FORCE = dimension('N', '100 or "2 kN"', { kN: 1000 });
export const ENERGY = dimension('J', '50 or "2 kJ"', { kJ: 1000 });
export const DENSITY = dimension('kg/m^3', '500 or "0.5 g/cm^3"', { 'kg/m³': 1 });
export const ANGULAR_IMPULSE = dimension('N m s', '5 or "5 N m s"', {});

export function isAngular({ unit }: Dimension): boolean {
  return unit.startsWith('rad');
}
