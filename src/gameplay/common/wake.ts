import { clamp } from '../../base/math/scalar';
import { Vec3 } from '../../base/math/vec3';
import { MAX_COORDINATE } from '../../physics/limits';
import { BodyShape } from '../../physics/shapes/body-shape';
import type { WorldCore } from '../../physics/world/world-core';

const MARGIN = 0.01;

/** Wakes the bodies that touch these bounds, which are in world space and may reach past the world's range. */
export function wakeWithin({ world, native }: WorldCore, bounds: ArrayLike<number>): void {
  const { point } = native.origin;
  const origin = point.toArray();
  const limit = MAX_COORDINATE - 1;
  const local = Array.from(bounds, (value, i) => clamp(value - origin[i % 3], -limit, limit));
  const low = Vec3.fromArray(local);
  const high = Vec3.fromArray(local, 3);
  const box = new BodyShape.Box(
    high
      .sub(low)
      .scale(0.5)
      .add(new Vec3(MARGIN, MARGIN, MARGIN)),
  );
  for (const { body } of world.overlapShape(box, { position: point.add(low.lerp(high, 0.5)) })) {
    if (body !== null) world.setAwake(body, true);
  }
}
