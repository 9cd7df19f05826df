/** How a figure has come to lie, whatever its place and heading. */
import { best } from '../../base/lists';
import { clamp } from '../../base/math/scalar';
import { Vec3 } from '../../base/math/vec3';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { centerOf } from '../blow/unbalance';
import type { Figure } from '../fall/figure';
import type { Landing } from '../take';

export function landingOf({ left, spine, trunk, rotations }: Figure, bodies: readonly GenericRigidBody[]): Landing {
  const up = rotations[trunk].rotate(bodies[trunk].rotation().unrotate(Vec3.Y));
  const face = up.dot(left.cross(spine));
  const side = up.dot(left);
  const head = up.dot(spine);
  const scores: [Landing, number][] = [
    ['face-up', face],
    ['face-down', -face],
    ['left-side', -side],
    ['right-side', side],
    ['upright', head],
    ['head-down', -head],
  ];
  return (best(scores, ([, score]) => score) ?? scores[0])[0];
}

/** Rolling from back to front then counts as much as moving one limb by the figure's whole height. */
const ORIENTATION_WEIGHT = 0.5;
const STEPS_PER_HEIGHT = 127;

/**
 * In base 64, four signed bytes for each body, in 127ths of the figure's height: where it is as the first body sees it,
 * which is the pose, and how high it is above that body, which is the orientation. The first body's own give the up axis.
 */
export function signatureOf(figure: Figure, bodies: readonly GenericRigidBody[]): string {
  const [root, ...others] = bodies.map(centerOf);
  const axes = bodies[0].rotation().multiply(figure.axesOf(0));
  const places = others.flatMap((center) => {
    const offset = center.sub(root).scale(1 / figure.profile.height);
    return [...axes.unrotate(offset).toArray(), offset.y];
  });
  const values = [...axes.unrotate(Vec3.Y).scale(ORIENTATION_WEIGHT).toArray(), 0, ...places];
  const bytes = Int8Array.from(values, (value) => Math.round(clamp(value, -1, 1) * STEPS_PER_HEIGHT));
  return Buffer.from(bytes.buffer).toString('base64');
}
