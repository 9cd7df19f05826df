/** Pixels are no unit that mathjs could convert, so in a scenario they are plain numbers. */
import { listOf, numberIn } from '../../../base/json/json-type';
import { Vec3 } from '../../../base/math/vec3';
import type { Vec2 } from '../../../gameplay/2d/vec2';
import { type Quantity, vectorOf } from '../../quantity';
import { PLAIN } from '../../reading/dimensions';

export const pair = listOf(numberIn(), 2);
export const size = numberIn(0);
export const bits = numberIn(-(2 ** 31), 2 ** 32 - 1, 'integer');

/** Its z is zero. */
export function pairOf(read: () => Vec2): Quantity {
  return vectorOf(PLAIN, () => {
    const { x, y } = read();
    return new Vec3(x, y, 0);
  });
}
