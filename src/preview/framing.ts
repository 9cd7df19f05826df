/** What a sheet and a page agree on: what is drawn, how large it is, where its ground lies, and whence it is seen. */
import { checkNumber, invalidArgument } from '../base/checks';
import { range, sum } from '../base/lists';
import { determinant, MATRIX_SIZE } from '../base/math/matrix';
import { clamp } from '../base/math/scalar';
import { Vec3 } from '../base/math/vec3';
import { type Mesh, poseVertices, skinMatrices, vertexCount } from '../model/meshes/mesh';
import type { Model } from '../model/model';
import { SkeletonPose } from '../model/skeleton-pose';
import { figureMeshes } from '../ragdoll/auto/flesh';
import { isBaked } from './clip-choice';
import type { Playback } from './playback';
import type { PreviewOptions, PreviewScenery } from './preview';
import { stickFigure } from './stick-figure';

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
export function viewDirection(model: Model, view: PreviewView = 'angle'): Vec3 {
  const [around, above] = VIEWS[view].map((degrees) => (degrees * Math.PI) / 180);
  const level = Math.cos(above) * (model.getData()?.facing ?? 1);
  return new Vec3(level * Math.sin(around), Math.sin(above), level * Math.cos(around));
}

/** A mirrored mesh has its triangles the other way round. */
export function isMirrored(mesh: Mesh, pose: SkeletonPose): boolean {
  const carrier = mesh.skinning?.joints[0] ?? mesh.bone;
  return determinant(skinMatrices(mesh, pose), carrier * MATRIX_SIZE) < 0;
}

export type Span = readonly [low: number, high: number];

/** A figure's reach along each of some axes. */
export type Outline = readonly Span[];

export const MODEL_AXES = [Vec3.X, Vec3.Y, Vec3.Z];

export function longestSide(outline: Outline): number {
  return Math.max(...outline.map(([low, high]) => high - low));
}

export function outlineOfAll(outlines: readonly Outline[]): Outline {
  return outlines.reduce((all, outline) =>
    all.map(([low, high], axis) => [Math.min(low, outline[axis][0]), Math.max(high, outline[axis][1])]),
  );
}

/** Where to look at each moment of a take: at its middle, or as near as keeps the figure within a cube of `room`. */
export function followFigure(outlines: readonly Outline[], room: number): number[][] {
  const middles = outlineOfAll(outlines).map(([low, high]) => (low + high) / 2);
  return outlines.map((outline) => outline.map(([low, high], i) => clamp(middles[i], high - room / 2, low + room / 2)));
}

/** Points that are not finite are passed over. */
function spanAlong(clouds: readonly Float64Array[], { x, y, z }: Vec3): Span {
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

/** A height in the model's units, or the lowest that each take reaches. */
export type GroundLevel = number | 'lowest';

/** As a share of its size. A figure that stands deeper than this was not modelled on a ground at all. */
const DEEPEST_SOLE = 0.05;

const GROUND_PROBES = 16;

/** Lengths are in the model's units. */
export class Framing {
  /** All that is drawn. */
  readonly meshes: readonly Mesh[];
  /** The longest side of the figure's bounds, in the default pose. */
  readonly size: number;
  /** The side of the ground's squares: 1, 2 or 5 times a power of ten. */
  readonly gridStep: number;
  /** The meshes without scenery, which the camera is to frame. */
  readonly #figure: readonly Mesh[];
  readonly #soles: number;

  constructor(model: Model) {
    const [solid, figure] = [model.getMeshes(), figureMeshes(model)].map((meshes) =>
      meshes.filter(({ triangles }) => triangles.length > 0),
    );
    this.meshes = solid.length > 0 ? solid : stickFigure(model.getSkeleton());
    this.#figure = figure.length > 0 ? figure : this.meshes;
    const outline = this.outline(new SkeletonPose(model), MODEL_AXES);
    this.size = longestSide(outline) || 1;
    this.#soles = outline[1][0];
    const decade = 10 ** Math.floor(Math.log10(this.size / 3));
    this.gridStep = decade * ([5, 2].find((step) => step * decade <= this.size / 3) ?? 1);
  }

  outline(pose: SkeletonPose, axes: readonly Vec3[], mostVertices = Infinity): Outline {
    const stride = Math.max(1, Math.ceil(sum(this.#figure.map(vertexCount)) / mostVertices));
    const clouds = this.#figure.map((mesh) => poseVertices(mesh, pose, stride));
    return axes.map((axis) => spanAlong(clouds, axis));
  }

  /** A clip that has no scenery gets a bare ground. */
  sceneryFor(playback: Playback, { sceneries, ground }: PreviewOptions): PreviewScenery {
    const scenery = playback.clip === null ? undefined : sceneries?.get(playback.clip.name);
    if (scenery === undefined)
      return {
        positions: new Float32Array(),
        triangles: new Uint32Array(),
        groundLevel: this.#groundFor(playback, ground),
      };
    if (!ArrayBuffer.isView(scenery?.positions) || !ArrayBuffer.isView(scenery.triangles))
      throw invalidArgument('each of sceneries', 'what TakeMaker.sceneryOf returns', scenery);
    checkNumber(scenery.groundLevel, 'groundLevel');
    return scenery;
  }

  #groundFor(playback: Playback, level: GroundLevel | undefined): number {
    if (level === 'lowest') {
      const times = range(playback.duration > 0 ? GROUND_PROBES + 1 : 1).map(
        (i) => (i / GROUND_PROBES) * playback.duration,
      );
      return Math.min(...times.map((seconds) => this.outline(playback.poseAt(seconds), [Vec3.Y])[0][0]));
    }
    const standsOnZero = (playback.clip !== null && isBaked(playback.clip)) || this.#soles > -DEEPEST_SOLE * this.size;
    return level ?? (standsOnZero ? 0 : this.#soles);
  }
}
