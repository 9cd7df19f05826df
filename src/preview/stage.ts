/** What a sheet and a page agree on: how large the figure is, where its ground lies, and whence it is seen. */
import { Vec3 } from '../base/vec3';
import type { Clip } from '../model/animation-library';
import { poseVertices } from '../model/mesh';
import type { Model } from '../model/model';
import type { Bone } from '../model/skeleton';
import { SkeletonPose } from '../model/skeleton-pose';
import { figureMeshes } from '../ragdoll/auto/flesh';
import { isBaked } from './clip-choice';

/** Degrees around the figure, from its front toward its left, and degrees above the horizon. */
export const VIEWS = {
  angle: [32, 20],
  front: [0, 0],
  side: [90, 0],
  back: [180, 0],
  top: [0, 89.9],
} as const;

export type PreviewView = keyof typeof VIEWS;

/** A unit vector from the figure toward the camera. */
export function viewDirection(model: Model, view: PreviewView): Vec3 {
  const [around, above] = VIEWS[view].map((degrees) => (degrees * Math.PI) / 180);
  const level = Math.cos(above) * (model.getData()?.facing ?? 1);
  return new Vec3(level * Math.sin(around), Math.sin(above), level * Math.cos(around));
}

export function jointsOf({ skeleton: { bones } }: SkeletonPose): readonly Bone[] {
  return bones.some((bone) => bone.isJoint) ? bones.filter((bone) => bone.isJoint) : bones;
}

/** The figure's vertices, or without a mesh its joints, as runs of x, y, z. */
export function figurePoints(model: Model, pose: SkeletonPose): ArrayLike<number>[] {
  const [figure, all] = [figureMeshes(model), model.getMeshes()];
  const meshes = (figure.length > 0 ? figure : all).filter(({ triangles }) => triangles.length > 0);
  if (meshes.length > 0) return meshes.map((mesh) => poseVertices(mesh, pose));
  return jointsOf(pose).map((joint) => pose.worldPosition(joint).toArray());
}

export type Span = readonly [low: number, high: number];

/** How far the points reach along a direction. Those that are not finite are passed over. */
export function spanAlong(clouds: readonly ArrayLike<number>[], { x, y, z }: Vec3): Span {
  let low = Infinity;
  let high = -Infinity;
  for (const points of clouds) {
    for (let at = 0; at < points.length; at += 3) {
      const reach = points[at] * x + points[at + 1] * y + points[at + 2] * z;
      if (!Number.isFinite(reach)) continue;
      low = Math.min(low, reach);
      high = Math.max(high, reach);
    }
  }
  return low <= high ? [low, high] : [0, 0];
}

/** As a share of its size. A figure that stands deeper than this was not modelled on a ground at all. */
const DEEPEST_SOLE = 0.05;

/** Lengths are in the model's units. */
export class Stage {
  /** The longest side of the figure's bounds, in the default pose. */
  readonly size: number;
  /** The side of the ground's squares: 1, 2 or 5 times a power of ten. */
  readonly gridStep: number;
  readonly #lowest: number;

  constructor(model: Model) {
    const points = figurePoints(model, new SkeletonPose(model));
    const spans = [Vec3.X, Vec3.Y, Vec3.Z].map((axis) => spanAlong(points, axis));
    this.size = Math.max(...spans.map(([low, high]) => high - low)) || 1;
    this.#lowest = spans[1][0];
    const decade = 10 ** Math.floor(Math.log10(this.size / 3));
    this.gridStep = decade * ([5, 2].find((step) => step * decade <= this.size / 3) ?? 1);
  }

  groundFor(clip: Clip | null): number {
    const standsOnZero = (clip !== null && isBaked(clip)) || this.#lowest > -DEEPEST_SOLE * this.size;
    return standsOnZero ? 0 : this.#lowest;
  }
}
