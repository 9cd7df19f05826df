import { checkMethod } from '../base/checks';
import { Vec3, type Vec3Like } from '../base/math/vec3';

/** Gives the height of the highest ground at (x, z) between `top` and `bottom`, in the world; null if there is none. */
export type GroundCallback = (x: number, z: number, top: number, bottom: number) => number | null;

/** Anything that casts rays, such as a `RigidBodyWorld`. */
export interface GroundProbe<Options = never> {
  raycast(
    origin: Vec3Like,
    direction: Vec3Like,
    maximumDistance: number,
    options?: Options,
  ): { readonly point: { readonly y: number } } | null;
}

export function groundOfProbe<Options>(probe: GroundProbe<Options>, options?: Options): GroundCallback {
  checkMethod(probe, 'ground', 'raycast');
  const origin = new Vec3();
  const down = new Vec3(0, -1, 0);
  return (x, z, top, bottom) => probe.raycast(origin.set(x, top, z), down, top - bottom, options)?.point.y ?? null;
}
