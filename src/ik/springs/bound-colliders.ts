import {
  copy,
  mix,
  normalize,
  perpendicularTo,
  subtract,
  transformPoint,
  type Weighted,
} from '../../base/math/in-place-vectors';
import { determinant } from '../../base/math/matrix';
import { Vec3 } from '../../base/math/vec3';
import type { SpringCollider } from '../../model/dynamics/spring-chain';
import type { Bone } from '../../model/skeleton';
import type { ModelSpace } from '../model-space';
import type { ModifierPose } from '../modifiers/modifier-pose';
import { MovingPoints } from './moving-points';

/** One segment of a spring chain, in the world. Collisions move its tail. */
export interface Strand {
  readonly head: Vec3;
  readonly tail: Vec3;
  readonly radius: number;
  /** Whether its whole length collides, or only its tail. */
  readonly isSolid: boolean;
}

/** Nearer the head than this share of the length, moving the tail does little to free a segment. */
const MIN_LEVER = 0.1;

const [start, end, axis, span, offset, contact] = Array.from({ length: 6 }, () => new Vec3());
const alongStrand = { weight: 0 };
const alongAxis = { weight: 0 };

/** Leaves in `offset` the vector to `point` from the nearest point between `start` and `end`. */
function offsetFromAxis(point: Vec3): Vec3 {
  const { x, y, z } = subtract(point, start, offset);
  const share = (x * axis.x + y * axis.y + z * axis.z) / (axis.x * axis.x + axis.y * axis.y + axis.z * axis.z);
  alongAxis.weight = share > 0 ? Math.min(share, 1) : 0;
  return subtract(point, mix(start, end, alongAxis, offset), offset);
}

/** Finds how far along the strand it comes nearest to the collider's axis. */
function findNearestAlong({ head, tail }: Strand): void {
  const { x, y, z } = subtract(tail, head, span);
  subtract(head, start, offset);
  const strandSquared = x * x + y * y + z * z;
  const axisSquared = axis.x * axis.x + axis.y * axis.y + axis.z * axis.z;
  const overlap = x * axis.x + y * axis.y + z * axis.z;
  const onStrand = x * offset.x + y * offset.y + z * offset.z;
  const onAxis = axis.x * offset.x + axis.y * offset.y + axis.z * offset.z;
  const free = (strandSquared * onAxis - overlap * onStrand) / (strandSquared * axisSquared - overlap * overlap);
  const share = ((free > 0 ? Math.min(free, 1) : 0) * overlap - onStrand) / strandSquared;
  alongStrand.weight = share > MIN_LEVER ? Math.min(share, 1) : 1;
}

function pushOffPlane({ tail, radius }: Strand): boolean {
  if (!normalize(axis)) return false;
  const { x, y, z } = subtract(tail, start, offset);
  const depth = radius - (x * axis.x + y * axis.y + z * axis.z);
  if (depth > 0) tail.set(tail.x + axis.x * depth, tail.y + axis.y * depth, tail.z + axis.z * depth);
  return depth > 0;
}

/** A chain's colliders on one instance, as they move through the world. */
export class BoundColliders {
  /** Two for each collider. */
  readonly points: MovingPoints;
  readonly #colliders: readonly { readonly shape: SpringCollider; readonly bone: Bone }[];
  readonly #radii: Float64Array;

  /** Passes over colliders whose bones the model lacks. */
  constructor(
    colliders: readonly SpringCollider[],
    private readonly pose: ModifierPose,
    private readonly space: ModelSpace,
  ) {
    this.#colliders = colliders.flatMap((shape) => {
      const bone = pose.skeleton.bone(shape.bone);
      return bone === null ? [] : { shape, bone };
    });
    this.points = new MovingPoints(2 * this.#colliders.length);
    this.#radii = new Float64Array(this.#colliders.length);
  }

  /** Moves them to where their bones are now. */
  follow(): void {
    const { space } = this;
    const { edits, placement, pose } = this.pose.context;
    for (let i = 0; i < this.#colliders.length; i++) {
      const { shape, bone } = this.#colliders[i];
      const at = edits.ensureWorld(bone);
      this.points.moveTo(2 * i, space.leave(placement, transformPoint(pose.world, at, copy(shape.start, start))));
      this.points.moveTo(2 * i + 1, space.leave(placement, transformPoint(pose.world, at, copy(shape.end, end))));
      const volumeScale = Math.abs(determinant(pose.world, at)) * space.width * space.width * space.height;
      this.#radii[i] = shape.radius * placement.scale * Math.cbrt(volumeScale);
    }
  }

  /** Meets the colliders where they are at a moment of the frame. Returns whether it touched any. */
  push(strand: Strand, moment: Weighted): boolean {
    let hasTouched = false;
    for (let i = 0; i < this.#colliders.length; i++) {
      subtract(this.points.between(2 * i + 1, moment, end), this.points.between(2 * i, moment, start), axis);
      if (this.#colliders[i].shape.shape === 'plane' ? pushOffPlane(strand) : this.#pushOffRound(strand, i)) {
        hasTouched = true;
      }
    }
    return hasTouched;
  }

  #pushOffRound(strand: Strand, index: number): boolean {
    const { head, tail, radius } = strand;
    const { inside } = this.#colliders[index].shape;
    if (strand.isSolid && !inside) findNearestAlong(strand);
    else alongStrand.weight = 1;
    const { x, y, z } = offsetFromAxis(mix(head, tail, alongStrand, contact));
    const surface = inside ? Math.max(this.#radii[index] - radius, 0) : this.#radii[index] + radius;
    const depth = surface - Math.sqrt(x * x + y * y + z * z);
    if (inside ? depth >= 0 : depth <= 0) return false;
    if (!normalize(offset)) perpendicularTo(subtract(tail, head, span), offset);
    const shift = depth / alongStrand.weight;
    tail.set(tail.x + offset.x * shift, tail.y + offset.y * shift, tail.z + offset.z * shift);
    return true;
  }
}
