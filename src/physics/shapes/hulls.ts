import type { AddonGeometry } from '../../../binding/addon';
import { requireAddon } from '../../../binding/load';
import { Quat, type QuatLike, readQuat } from '../../base/math/quat';
import { Vec3, type Vec3Like } from '../../base/math/vec3';
import { WeakTable } from '../../base/weak-table';
import type { Model } from '../../model/model';
import { MAX_HULL_POINTS } from '../limits';
import { type PointList, readPoints } from './arrays';
import { type ModelShapeOptions, modelSurface } from './model-surface';
import { readPoint, readSize } from './primitives';

/** The convex hull of some points, with at most 64 corners. Points in a plane or on a line get a little thickness. */
export class Hull {
  readonly type = 'hull';
  /** @internal */
  readonly points: Float32Array;
  #native: AddonGeometry | undefined;

  constructor(points: PointList) {
    this.points = readPoints(points, 'points', MAX_HULL_POINTS);
    Object.freeze(this);
  }

  static fromModel(model: Model, options: ModelShapeOptions = {}): Hull {
    return new Hull(modelSurface(model, options)[0]);
  }

  /** @internal */
  native(): AddonGeometry {
    this.#native ??= new (requireAddon().Geometry)(this.points);
    return this.#native;
  }
}

/** The cosines of 0 to 8 32nds of a turn, written out because platforms round trigonometry differently. */
const COSINES = [
  1,
  0.9807852804032304,
  0.9238795325112867,
  0.8314696123025452,
  Math.SQRT1_2,
  0.5555702330196022,
  0.3826834323650898,
  0.19509032201612828,
  0,
];
const QUARTER = COSINES.slice(0, 8).map((cosine, i) => new Vec3(cosine, 0, COSINES[8 - i]));
const HALF = [...QUARTER, ...QUARTER.map(({ x, z }) => new Vec3(-z, 0, x))];
const CIRCLE = [...HALF, ...HALF.map((point) => point.scale(-1))];

const cylinderHulls = new WeakTable<string, Hull>();

/** A prism of 32 sides about its y axis, with its corners at the radius. The height is the whole height. */
export class Cylinder {
  readonly type = 'cylinder';
  readonly center: Readonly<Vec3>;
  readonly rotation: Readonly<Quat>;
  readonly radius: number;
  readonly height: number;
  readonly #hull: Hull;

  constructor(radius: number, height: number);
  constructor(center: Vec3Like, radius: number, height: number);
  constructor(center: Vec3Like, rotation: QuatLike, radius: number, height: number);
  constructor(...args: (Vec3Like | QuatLike | number)[]) {
    this.center = readPoint(args.length > 2 ? (args[0] as Vec3Like) : Vec3.ZERO, 'center');
    this.rotation = Object.freeze(readQuat(args.length > 3 ? (args[1] as QuatLike) : Quat.IDENTITY, 'rotation'));
    this.radius = readSize(args.at(-2), 'radius');
    this.height = readSize(args.at(-1), 'height');
    this.#hull = this.#sharedHull();
    Object.freeze(this);
  }

  /** @internal */
  native(): AddonGeometry {
    return this.#hull.native();
  }

  /** A thousand barrels of one size need only one hull. */
  #sharedHull(): Hull {
    const { center, rotation, radius, height } = this;
    const key = String([center.toArray(), rotation.toArray(), radius, height]);
    const [known] = cylinderHulls.get(key);
    if (known !== undefined) return known;
    const rim = (y: number): Vec3[] => CIRCLE.map(({ x, z }) => new Vec3(radius * x, y, radius * z));
    // Adding zero makes -0 and 0 one, as they are in the key.
    const place = (point: Vec3): Vec3 => rotation.rotate(point).add(center).add(Vec3.ZERO);
    const hull = new Hull([...rim(-height / 2), ...rim(height / 2)].map(place));
    cylinderHulls.add(key, hull);
    return hull;
  }
}
