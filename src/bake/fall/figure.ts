import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import type { Model } from '../../model/model';
import { SkeletonPose } from '../../model/skeleton-pose';
import { type FigureKind, figureKindOf } from '../../ragdoll/auto/figure-kind';
import type { RagdollProfile, Side } from '../../ragdoll/profile/profile';
import { centroidOf } from '../../ragdoll/profile/shape-geometry';

/** What is the same of a character in every take. Directions are those of its default pose, in the model's space. */
export class Figure {
  readonly kind: FigureKind;
  readonly left: Vec3;
  /** Level. */
  readonly forward: Vec3;
  /** From the hips to the head: up for a person, and forward for a horse. */
  readonly spine: Vec3;
  /** The body whose orientation stands for the whole figure's. */
  readonly trunk: number;
  /** Of each body in the default pose. */
  readonly rotations: readonly Quat[];

  constructor(
    readonly model: Model,
    readonly profile: RagdollProfile,
  ) {
    const { bodies, metresPerUnit } = profile;
    const pose = new SkeletonPose(model.getSkeleton());
    const frames = bodies.map(({ bone }) => pose.frameInMetres(pose.skeleton.resolve(bone), metresPerUnit));
    const centers = frames.map((frame, i) => frame.toWorld(centroidOf(bodies[i].shapes)));
    const indexOf = (wanted: string): number => bodies.findIndex(({ role }) => role === wanted);
    this.kind = figureKindOf(profile);
    this.rotations = frames.map(({ rotation }) => rotation);
    this.trunk = Math.max(0, indexOf('chest'));

    const top = [indexOf('chest'), indexOf('head')].find((body) => body > 0);
    const along = top === undefined ? Vec3.Y : centers[top].sub(centers[0]).normalize(Vec3.Y);
    const facing = Vec3.Z.scale(model.getData()?.facing ?? 1);
    const middleOf = (side: Side): Vec3 | null => meanOf(centers.filter((_, i) => bodies[i].side === side));
    const onLeft = middleOf('left');
    const onRight = middleOf('right');
    const across = onLeft && onRight ? onLeft.sub(onRight) : Vec3.Y.cross(Math.abs(along.y) < 0.7 ? along : facing);
    this.left = across.reject(Vec3.Y).normalize(Vec3.Y.cross(facing));
    this.forward = this.left.cross(Vec3.Y);
    this.spine = along.reject(this.left).normalize(Vec3.Y);
  }

  /** The level direction that many radians to the left of forward. */
  toward(angle: number): Vec3 {
    return this.forward.scale(Math.cos(angle)).addScaled(this.left, Math.sin(angle));
  }

  /** Within a body, the axes that point left, up and forward in the default pose. */
  axesOf(body: number): Quat {
    return this.rotations[body].invert().multiply(Quat.fromAxes(this.left, Vec3.Y, this.forward));
  }
}

function meanOf(points: readonly Vec3[]): Vec3 | null {
  return points.length === 0
    ? null
    : points.reduce((total, point) => total.addScaled(point, 1 / points.length), new Vec3());
}
