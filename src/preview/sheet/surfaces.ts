/** What there is to draw of a model in one pose. */
import { Frame } from '../../base/frame';
import { determinant, MATRIX_SIZE } from '../../base/matrix';
import { Vec3 } from '../../base/vec3';
import { type Mesh, skinMatrices } from '../../model/mesh';
import type { SkeletonPose } from '../../model/skeleton-pose';
import { skinMesh } from '../../model/skinning';
import { type Collider, capsuleSolid } from '../solids';
import { jointsOf } from '../stage';
import { CLAY, Paint } from './paint';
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

function windingOf(mesh: Mesh, pose: SkeletonPose): number {
  if (mesh.material?.doubleSided ?? true) return 0;
  const carrier = mesh.skinning?.joints[0] ?? mesh.bone;
  return Math.sign(determinant(skinMatrices(mesh, pose), carrier * MATRIX_SIZE));
}

export function meshSurface(mesh: Mesh, paint: Paint, pose: SkeletonPose): Surface {
  return {
    positions: skinMesh(mesh, pose),
    normals: skinMesh(mesh, pose, 'NORMAL'),
    triangles: mesh.triangles,
    paint,
    winding: windingOf(mesh, pose),
    covers: coverageOf(mesh, paint),
  };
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
    paint: new Paint(colour),
    winding: 1,
  };
}

/** A rod from each joint to its parent. A root that only carries the figure gets none, as it would be a leash. */
export function boneSurfaces(pose: SkeletonPose, radius: number): Surface[] {
  const joints = new Set(jointsOf(pose));
  const paint = new Paint(CLAY);
  return [...joints].map((joint) => {
    const { parent } = joint;
    const isLinked = parent !== null && joints.has(parent) && (parent.parent !== null || parent.children.length > 1);
    const rod = capsuleSolid(pose.worldPosition(isLinked ? parent : joint), pose.worldPosition(joint), radius);
    return { ...rod, paint, winding: 1 };
  });
}
