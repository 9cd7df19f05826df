/** What there is to draw of a model in one pose. */
import { Frame } from '../../base/math/frame';
import { Vec3 } from '../../base/math/vec3';
import type { Mesh } from '../../model/meshes/mesh';
import { skinMesh } from '../../model/meshes/skinning';
import type { SkeletonPose } from '../../model/skeleton-pose';
import { isMirrored } from '../framing';
import type { PreviewScenery } from '../preview';
import type { Collider } from '../solids';
import { hexColour } from './colour';
import { Paint } from './paint';
import type { Drawable } from './rasteriser';

/** In model space. */
export interface Surface extends Drawable {
  readonly positions: Float32Array;
  /** Null for flat shading. */
  readonly normals: Float32Array | null;
  readonly paint: Paint;
}

/** A blended surface covers a share of each pixel's four samples, which needs no sorting. */
const DITHER = [0.125, 0.625, 0.875, 0.375];

const sampled = new Float64Array(4);

function coverageOf({ material }: Mesh, paint: Paint): Drawable['covers'] {
  if (!material || material.alphaMode === 'OPAQUE') return undefined;
  const cutoffs = material.alphaMode === 'BLEND' ? DITHER : DITHER.map(() => material.alphaCutoff);
  return (point, x, y) => {
    paint.sample(point, sampled);
    return sampled[3] >= cutoffs[(x & 1) + 2 * (y & 1)];
  };
}

export function meshSurface(mesh: Mesh, paint: Paint, pose: SkeletonPose): Surface {
  return {
    positions: skinMesh(mesh, pose),
    normals: skinMesh(mesh, pose, 'NORMAL'),
    triangles: mesh.triangles,
    paint,
    winding: (mesh.material?.doubleSided ?? true) ? 0 : isMirrored(mesh, pose) ? -1 : 1,
    covers: coverageOf(mesh, paint),
  };
}

const SCENERY_COLOUR = hexColour(0xc9bfae);

export function scenerySurface({ positions, triangles }: PreviewScenery): Surface {
  const paint = new Paint({ colour: [...SCENERY_COLOUR, 1], mapping: null });
  return { positions, normals: null, triangles, paint, winding: 0 };
}

function movePoints(points: Float32Array, frame: Frame): Float32Array {
  const moved = new Float32Array(points.length);
  for (let at = 0; at < points.length; at += 3) moved.set(frame.toWorld(Vec3.fromArray(points, at)).toArray(), at);
  return moved;
}

export function colliderSurface(
  { bone, positions, normals, triangles, colour }: Collider,
  pose: SkeletonPose,
): Surface {
  const frame = pose.frameInMetres(bone, 1);
  return {
    positions: movePoints(positions, frame),
    normals: movePoints(normals, new Frame(new Vec3(), frame.rotation)),
    triangles,
    paint: new Paint({ colour: [...colour, 1], mapping: null }),
    winding: 1,
  };
}
