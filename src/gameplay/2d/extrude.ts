/** Makes the solids that stand for flat shapes. Each is symmetric about z = 0, where its section is the flat shape. */
import { Vec3 } from '../../base/math/vec3';
import { BodyShape, type ConvexShape, volumeOf } from '../../physics/shapes/body-shape';
import { areaPropertiesOf } from './area-properties';
import { type Pixels, turnOf } from './pixels';
import { PARTED_THICKNESS, ribbonsFor } from './ribbons';
import { type Shape2D, type Solid2D, solidsOf } from './shapes';
import { distance, vec2, ZERO } from './vec2';
import type { WorldState2D } from './world-state';

/** From the shape's centre to its farthest point. */
function reachOf(shape: Solid2D): number {
  switch (shape.type) {
    case 'box':
      return distance(vec2(shape.width, shape.height), ZERO) / 2;
    case 'circle':
      return shape.radius;
    case 'capsule':
      return shape.height / 2;
    case 'polygon': {
      const { center } = areaPropertiesOf(shape);
      return Math.max(...shape.points.map((point) => distance(point, center)));
    }
  }
}

/** Prisms are as deep as they are long, so that the shortest way out of an overlap is never along z. */
function halfDepthOf(shapes: readonly Shape2D[], pixels: Pixels): number {
  return Math.max(0, ...solidsOf(shapes).map(reachOf)) / pixels.perMeter;
}

export function solidFor(shape: Solid2D, pixels: Pixels, halfDepth = halfDepthOf([shape], pixels)): ConvexShape {
  const { perMeter } = pixels;
  switch (shape.type) {
    case 'box': {
      const halfExtents = new Vec3(shape.width / 2 / perMeter, shape.height / 2 / perMeter, halfDepth);
      return new BodyShape.Box(pixels.toWorld(shape.center), turnOf(shape.angle), halfExtents);
    }
    case 'circle':
      return new BodyShape.Sphere(pixels.toWorld(shape.center), shape.radius / perMeter);
    case 'capsule': {
      const end = (shape.height / 2 - shape.radius) / perMeter;
      return new BodyShape.Capsule([0, -end, 0], [0, end, 0], shape.radius / perMeter);
    }
    case 'polygon':
      return new BodyShape.Hull(
        shape.points.flatMap((at) => [-halfDepth, halfDepth].map((z) => pixels.toWorld(at, z))),
      );
  }
}

/**
 * The engines spread mass by volume, and a round shape has less of that for its area than a prism. These two boxes make
 * up the difference, and so put a compound's centre of mass where the flat one's is. They lie within the shape's
 * outline, where nothing reaches them, and clear of the plane in which queries look.
 */
function ballastFor(shape: Solid2D, pixels: Pixels, halfDepth: number): ConvexShape[] {
  if (shape.type !== 'circle' && shape.type !== 'capsule') return [];
  const { area, center } = areaPropertiesOf(shape);
  const lack = (2 * halfDepth * area) / (pixels.perMeter * pixels.perMeter) - volumeOf(solidFor(shape, pixels));
  const halfWidth = shape.radius / pixels.perMeter / 2;
  const halfHeight = reachOf(shape) / pixels.perMeter / 2;
  const halfExtents = new Vec3(halfWidth, halfHeight, lack / (16 * halfWidth * halfHeight));
  const z = halfWidth + halfExtents.z;
  return [-z, z].map((each) => new BodyShape.Box(pixels.toWorld(center, each), halfExtents));
}

export function extrude(shapes: readonly Shape2D[], { core, pixels }: WorldState2D, hasMass: boolean): BodyShape[] {
  const thickness = core.native.engine.capabilities.includes('hiddenSeams') ? 0 : PARTED_THICKNESS;
  const halfDepth = halfDepthOf(shapes, pixels);
  const solids = shapes.flatMap((shape) =>
    shape.type === 'chain' ? ribbonsFor(shape, pixels, thickness) : solidFor(shape, pixels, halfDepth),
  );
  if (!hasMass || shapes.length === 1) return solids;
  return [...solids, ...solidsOf(shapes).flatMap((shape) => ballastFor(shape, pixels, halfDepth))];
}
