/** The scenery of one take, as its report gives it. */
import { range } from '../../base/lists';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import { DEGREE } from '../../base/units';
import { BodyShape } from '../../physics/shapes/body-shape';
import type { Box } from '../../physics/shapes/primitives';

export type Feature =
  | { readonly type: 'slope'; readonly angle: number; readonly length: number }
  | { readonly type: 'stairs'; readonly steps: number; readonly rise: number; readonly run: number }
  | { readonly type: 'wall' | 'ledge'; readonly height: number };

export interface MeshScenery {
  readonly type: 'mesh';
  readonly file: string;
  readonly scale: number;
}

/**
 * Its own space is turned by `yaw` degrees about y and moved to `position`, in the model's space in metres. There a
 * feature begins at the origin, and runs along z.
 */
export type Scenery = ({ readonly type: 'ground' } | Feature | MeshScenery) & {
  readonly friction: number;
  readonly position: [x: number, y: number, z: number];
  readonly yaw: number;
};

/** In heights of the figure: how far a feature reaches to each side and behind, and how thick a wall is. */
const REACH = 4;
const THICKNESS = 0.25;

export function rotationOf({ yaw }: Pick<Scenery, 'yaw'>): Quat {
  return Quat.fromAxisAngle(Vec3.Y, yaw * DEGREE);
}

/** How far below the figure's feet the ground is, once the feature has ended. */
export function dropOf(feature: Feature): number {
  if (feature.type === 'slope') return feature.length * Math.sin(feature.angle * DEGREE);
  if (feature.type === 'stairs') return feature.steps * feature.rise;
  return feature.type === 'ledge' ? feature.height : 0;
}

/** They reach into the ground, which leaves no crack for a limb to be caught in. */
export function boxesOf(feature: Feature, figureHeight: number): Box[] {
  const reach = REACH * figureHeight;
  const thickness = THICKNESS * figureHeight;
  const bottom = -dropOf(feature) - thickness;
  const block = (near: number, far: number, top: number): Box =>
    new BodyShape.Box([0, (top + bottom) / 2, (near + far) / 2], [reach, (top - bottom) / 2, (far - near) / 2]);

  switch (feature.type) {
    case 'wall':
      return [block(0, thickness, feature.height)];
    case 'ledge':
      return [block(-reach, 0, 0)];
    case 'stairs': {
      const { steps, rise, run } = feature;
      return range(steps).map((step) => block(step === 0 ? -reach : (step - 1) * run, step * run, -step * rise));
    }
    case 'slope': {
      const tilt = Quat.fromAxisAngle(Vec3.X, feature.angle * DEGREE);
      const half = new Vec3(reach, Math.min(-bottom, reach) / 2, (feature.length + thickness) / 2);
      return [block(-reach, 0, 0), new BodyShape.Box(tilt.rotate(new Vec3(0, -half.y, half.z)), tilt, half)];
    }
  }
}
